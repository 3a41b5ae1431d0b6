/// @file
/// Places in a kernel's machine code, and the order in which a warp reaches them.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <vector>

#include "common/emulator/report/report.h"

namespace warpbook::emulator {

/// Return addresses, innermost first.
using Backtrace = std::vector<std::uintptr_t>;

/// What happens at a site. The first four are those of Traffic.
enum class Event : std::uint8_t {
  global_load,
  global_store,
  shared_load,
  shared_store,
  call,
  back_jump,  ///< A lane has jumped back to the head of a loop.
  other,
};

using SiteId = std::uint32_t;

/// The site above all calls. It also stands for "none".
inline constexpr SiteId root_site = 0;

/// An instruction, reached through one chain of calls.
struct Site {
  std::uintptr_t pc = 0;
  SiteId call = root_site;  ///< The call that leads to this function.
  Event event = Event::call;
  std::uint8_t width = 0;  ///< Of an access, in bytes.
  std::uint16_t depth = 0;
  std::uintptr_t loop_end = 0;  ///< Of a back jump: the last address known to be in its loop.

  [[nodiscard]] bool is_access() const { return event <= Event::shared_store; }
};

/// Numbers the sites that one OS thread has seen.
class Sites {
 public:
  Sites();

  const Site& operator[](SiteId id) const { return sites_[id]; }
  [[nodiscard]] std::size_t size() const { return sites_.size(); }

  /// Finds a site, or adds it. This runs for every event of every lane.
  SiteId find(SiteId call, std::uintptr_t pc, Event event, int width = 0) {
    const std::uint64_t key = std::uint64_t{call} << 40 | std::uint64_t(event) << 37 |
                              std::uint64_t(width) << 32 | static_cast<std::uint32_t>(pc);
    const Recent& recent = recent_[slot_of(key)];
    return recent.key == key ? recent.id : find_slowly(key, call, pc, event, width);
  }

  /// The site of a jump from `from` back to `head`.
  SiteId find_back_jump(SiteId call, std::uintptr_t head, std::uintptr_t from) {
    const SiteId id = find(call, head, Event::back_jump);
    if (from > sites_[id].loop_end) extend_loop(id, from);
    return id;
  }

  /// Whether a lane at `left` moves before one at `right`. Unoptimised code lies in source order,
  /// so lanes reconverge if the one at the lowest address always goes first. A lane that has
  /// jumped back ranks at the end of its loop, where it waits for the others.
  [[nodiscard]] bool before(SiteId left, SiteId right) const;

  [[nodiscard]] Backtrace backtrace(SiteId id) const;

 private:
  struct Recent {
    std::uint64_t key = 0;
    SiteId id = root_site;
  };
  static constexpr int recent_bits = 12;

  static std::size_t slot_of(std::uint64_t key) {
    return key * 0x9E3779B97F4A7C15 >> (64 - recent_bits);
  }

  SiteId find_slowly(std::uint64_t key, SiteId call, std::uintptr_t pc, Event event, int width);
  void extend_loop(SiteId id, std::uintptr_t end);

  std::vector<Site> sites_;
  std::map<std::uint64_t, SiteId> ids_;
  std::array<Recent, 1 << recent_bits> recent_{};  ///< A cache in front of `ids_`.
  std::map<SiteId, std::vector<SiteId>> loops_;    ///< The back jumps under each call.
};

}  // namespace warpbook::emulator
