/// @file
/// Follows a lane's calls and returns through its frame pointers, which unoptimised code keeps.
#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "common/emulator/trace/sites.h"

namespace warpbook::emulator {

/// The traced instruction that called into the runtime.
struct Caller {
  std::uintptr_t pc;
  /// Its function's frame record: the frame pointer above it, then its return address.
  const std::uintptr_t* frame;
};

/// Must be inlined into the very function that traced code calls.
[[gnu::always_inline]] inline Caller caller() {
  return {reinterpret_cast<std::uintptr_t>(__builtin_return_address(0)),
          *static_cast<const std::uintptr_t* const*>(__builtin_frame_address(0))};
}

class CallStack {
 public:
  struct Frame {
    std::uintptr_t base;
    std::uintptr_t return_address;
    std::uintptr_t last_pc;  ///< Of the latest event or call in this function.
    SiteId call;
  };

  void reset() { frames_.assign(1, {std::numeric_limits<std::uintptr_t>::max(), 0, 0, root_site}); }

  [[nodiscard]] const Frame& top() const { return frames_.back(); }

  /// Notes the step, if `from` is only further on in the same call.
  bool steps_forward(Caller from) {
    if (!is_top(from) || from.pc <= top().last_pc) return false;
    frames_.back().last_pc = from.pc;
    return true;
  }

  /// Catches up with whatever calls and returns have led to `from`.
  Frame& frame_of(Caller from, Sites& sites) {
    if (!is_top(from)) catch_up(from, sites);
    return frames_.back();
  }

  [[gnu::always_inline]] SiteId site_of(Caller from, Sites& sites, Event event = Event::other,
                                        int width = 0) {
    Frame& frame = frame_of(from, sites);
    frame.last_pc = from.pc;
    return sites.find(frame.call, from.pc, event, width);
  }

 private:
  [[nodiscard]] bool is_top(Caller from) const {
    return top().base == reinterpret_cast<std::uintptr_t>(from.frame) &&
           top().return_address == from.frame[1];
  }

  [[gnu::noinline]] void catch_up(Caller from, Sites& sites) {
    const auto base = reinterpret_cast<std::uintptr_t>(from.frame);
    while (top().base < base) frames_.pop_back();
    if (is_top(from)) return;

    // A new call. Every function starts with an event, so its caller is already on the stack.
    while (top().base == base || top().base < from.frame[0]) frames_.pop_back();
    frames_.back().last_pc = from.frame[1];
    // Deep recursion shares one site, or the sites would multiply without bound.
    constexpr std::size_t most_sites = 1 << 20;
    const bool has_room = frames_.size() < 64 && sites.size() < most_sites;
    const SiteId call = has_room ? sites.find(top().call, from.frame[1], Event::call) : top().call;
    frames_.push_back({base, from.frame[1], 0, call});
  }

  std::vector<Frame> frames_;
};

}  // namespace warpbook::emulator
