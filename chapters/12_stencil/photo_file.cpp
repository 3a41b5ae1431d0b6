#include "chapters/12_stencil/photo_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <memory>

#include "common/base/error.h"
#include "common/base/text.h"

using namespace warpbook;

#ifdef WARPBOOK_HAS_STB

#define STBI_ONLY_JPEG
#define STBI_ONLY_PNG
#ifndef __clang_analyzer__  // Another's code is not ours to lint.
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#include <stb_image.h>
#include <stb_image_write.h>

constexpr int channels = 3;

Photo read_photo(const fs::path& file, std::size_t most_pixels) {
  const std::string bytes = read_file(file);
  const auto* const start = reinterpret_cast<const stbi_uc*>(bytes.data());
  const auto size = static_cast<int>(std::min<std::size_t>(bytes.size(), INT32_MAX));
  Photo photo;
  if (stbi_info_from_memory(start, size, &photo.cols, &photo.rows, nullptr) == 0)
    throw UsageError(fmt::format("{} is not a PNG or a JPEG. Save it as one.", display_path(file)));
  const std::size_t count = static_cast<std::size_t>(photo.rows) * photo.cols;
  if (count > most_pixels) {
    throw UsageError(fmt::format("{} has {} pixels, and the limit here is {}. Scale it down.",
                                 display_path(file), with_commas(count), with_commas(most_pixels)));
  }
  const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
      stbi_load_from_memory(start, size, &photo.cols, &photo.rows, nullptr, channels),
      stbi_image_free);
  if (!pixels) {
    throw UsageError(fmt::format("{} is damaged, or cut short: {}.", display_path(file),
                                 printable(stbi_failure_reason())));
  }
  for (std::size_t index = 0; index < channels * count; ++index)
    photo.colours.at(index % channels).push_back(pixels.get()[index]);
  return photo;
}

void write_png(const fs::path& file, const Photo& photo) {
  std::vector<std::uint8_t> pixels(channels * photo.colours[0].size());
  for (std::size_t index = 0; index < pixels.size(); ++index)
    pixels[index] =
        std::lround(std::clamp(photo.colours.at(index % channels)[index / channels], 0.0F, 255.0F));
  std::string bytes;
  const auto append = [](void* all, void* more, int size) {
    static_cast<std::string*>(all)->append(static_cast<const char*>(more), size);
  };
  if (stbi_write_png_to_func(append, &bytes, photo.cols, photo.rows, channels, pixels.data(), 0) ==
      0)
    throw Error("there is no memory to make " + display_path(file) + ".");
  write_file(file, bytes);
}

#else

constexpr const char* lack =
    "this build cannot read or write pictures. Install stb's headers (libstb-dev), and build "
    "again.";

Photo read_photo(const fs::path& /*file*/, std::size_t /*most_pixels*/) { throw UsageError(lack); }
void write_png(const fs::path& /*file*/, const Photo& /*photo*/) { throw UsageError(lack); }

#endif
