/// @file
/// The words for who did something, and where.
#pragma once

#include <fmt/format.h>

#include <string>

#include "common/emulator/report/fault_text.h"
#include "common/emulator/runtime/lane.h"

namespace warpbook::emulator {

inline std::string thread_text(uint3 thread) { return "thread " + to_text(extent_of(thread)); }

inline std::string thread_text(uint3 thread, uint3 block) {
  return thread_text(thread) + " of block " + to_text(extent_of(block));
}

/// Points at the launch, and gives its sizes.
inline Mark launch_mark(const LaunchConfig& config) {
  return {config.place,
          fmt::format("launched with grid {} and block {}", to_text(extent_of(config.grid)),
                      to_text(extent_of(config.block)))};
}

/// A lane at a site.
struct Scene {
  const Block& block;
  const Lane& lane;
  SiteId site;

  /// "In scale, thread (1, 0, 0) of block (0, 0, 0)".
  [[nodiscard]] std::string who() const {
    return fmt::format("In {}, {}", block.launch->kernel, thread_text(lane.index, block.index));
  }

  [[nodiscard]] Mark mark(std::string note) const {
    return {block.sites.backtrace(site), std::move(note)};
  }
};

}  // namespace warpbook::emulator
