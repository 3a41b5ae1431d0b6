#pragma once

#include <gtest/gtest.h>

#include <span>
#include <vector>

#include "common/cuda/buffer.h"

namespace warpbook {

/// Skips its test if the program is meant for a GPU and has none.
class OnDevice : public testing::Test {
 protected:
  void SetUp() override;
};

/// Gives `launch` a zeroed array, and returns what it left there.
template <class T, class Launch>
std::vector<T> result_of(std::size_t size, Launch launch) {
  const std::vector<T> zeros(size);
  const DeviceBuffer<T> buffer{std::span(zeros)};
  launch(buffer.data());
  check_launch();
  return buffer.download();
}

}  // namespace warpbook
