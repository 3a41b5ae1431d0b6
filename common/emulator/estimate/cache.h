/// @file
/// A cache that gives up the line which has gone unused for longest.
#pragma once

#include <list>
#include <optional>
#include <unordered_map>

namespace warpbook::emulator {

template <class Contents>
class LineCache {
 public:
  explicit LineCache(double lines) : room_(lines < 1 ? 1 : static_cast<std::size_t>(lines)) {}

  /// A line that was not there starts empty. `evict` gets the one that makes room for it.
  template <class Evict>
  Contents& use(std::uint64_t line, Evict evict) {
    if (const auto known = places_.find(line); known != places_.end()) {
      order_.splice(order_.begin(), order_, known->second);
      return order_.front().second;
    }
    if (order_.size() < room_) {
      order_.emplace_front(line, Contents{});
      places_.emplace(line, order_.begin());
      return order_.front().second;
    }
    evict(order_.back().second);
    auto entry = places_.extract(order_.back().first);
    entry.key() = line;
    places_.insert(std::move(entry));
    order_.splice(order_.begin(), order_, std::prev(order_.end()));
    return (order_.front() = {line, Contents{}}).second;
  }

  template <class Visit>
  void for_each(Visit visit) const {
    for (const auto& [line, contents] : order_) visit(contents);
  }

 private:
  using Order = std::list<std::pair<std::uint64_t, Contents>>;

  std::size_t room_;
  Order order_;  ///< The latest comes first.
  std::unordered_map<std::uint64_t, typename Order::iterator> places_;
};

}  // namespace warpbook::emulator
