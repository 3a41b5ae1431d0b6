#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "common/base/error.h"
#include "common/base/files.h"
#include "common/base/process.h"

namespace warpbook {

using testing::HasSubstr;
using testing::Not;

fs::path source_path(const fs::path& relative);
fs::path program_path(const std::string& name);

/// Runs one of the built programs. Line breaks and indentation in its output stay as they are.
Finished run_program(const std::string& name, const std::vector<std::string>& arguments,
                     const std::vector<std::string>& environment = {});

/// The text with every run of white space made one space, so that wrapping does not matter.
std::string flowed(std::string_view text);

/// Whether there is a GPU, and the build can use it.
bool has_gpu();

/// Passes if the program exited with `status`, and said `words`.
testing::AssertionResult ended(const Finished& finished, int status, std::string_view words = "");

/// The message of the Error that `work` throws, or nothing.
template <class Work>
std::string error_from(Work work) {
  try {
    work();
  } catch (const Error& error) {
    return error.what();
  }
  return "";
}

}  // namespace warpbook
