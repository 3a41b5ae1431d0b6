// Pictures in files.
#pragma once

#include <array>
#include <vector>

#include "common/base/files.h"

struct Photo {
  int rows = 0;
  int cols = 0;
  std::array<std::vector<float>, 3> colours{};  // Red, green and blue, from 0 to 255.
};

// Takes a PNG or a JPEG. Throws UsageError if it is neither, or has more pixels than that.
Photo read_photo(const warpbook::fs::path& file, std::size_t most_pixels);

void write_png(const warpbook::fs::path& file, const Photo& photo);
