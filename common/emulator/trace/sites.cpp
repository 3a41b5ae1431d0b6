#include "common/emulator/trace/sites.h"

#include <tuple>

namespace warpbook::emulator {
namespace {

/// Orders the sites of one function. Of two loops that end together, the inner one goes first.
auto rank(const Site& site) {
  const bool waits = site.event == Event::back_jump;
  return std::tuple(waits ? site.loop_end : site.pc, waits, ~site.pc, site.event, site.width);
}

}  // namespace

Sites::Sites() : sites_(1) {}

SiteId Sites::find_slowly(std::uint64_t key, SiteId call, std::uintptr_t pc, Event event,
                          int width) {
  const auto [entry, is_new] = ids_.emplace(key, sites_.size());
  if (is_new) {
    sites_.push_back({pc, call, event, static_cast<std::uint8_t>(width),
                      static_cast<std::uint16_t>(sites_[call].depth + 1)});
    if (event == Event::back_jump) loops_[call].push_back(entry->second);
  }
  recent_[slot_of(key)] = {key, entry->second};
  return entry->second;
}

void Sites::extend_loop(SiteId id, std::uintptr_t end) {
  sites_[id].loop_end = end;
  // A loop also covers every loop whose head lies inside it.
  const std::vector<SiteId>& loops = loops_[sites_[id].call];
  for (bool grew = true; grew;) {
    grew = false;
    for (const SiteId outer_id : loops) {
      for (const SiteId inner_id : loops) {
        Site& outer = sites_[outer_id];
        const Site& inner = sites_[inner_id];
        if (outer.pc < inner.pc && inner.pc <= outer.loop_end && outer.loop_end < inner.loop_end) {
          outer.loop_end = inner.loop_end;
          grew = true;
        }
      }
    }
  }
}

bool Sites::before(SiteId left, SiteId right) const {
  const Site* first = &sites_[left];
  const Site* second = &sites_[right];
  while (first->call != second->call) {
    const Site*& deeper = first->depth >= second->depth ? first : second;
    deeper = &sites_[deeper->call];
  }
  return rank(*first) < rank(*second);
}

Backtrace Sites::backtrace(SiteId id) const {
  Backtrace addresses;
  for (; id != root_site; id = sites_[id].call) addresses.push_back(sites_[id].pc);
  return addresses;
}

}  // namespace warpbook::emulator
