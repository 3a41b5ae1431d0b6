/// @file
/// Checks every memory access of a block, and logs it for counting.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "common/emulator/checks/access.h"
#include "common/emulator/checks/scene.h"

namespace warpbook::emulator {

class Inspector {
 public:
  explicit Inspector(Block& block) : block_(block), image_(find_image()) {}

  void begin_block();
  void end_launch();

  /// Whether this is a lane's own bookkeeping, which needs no inspection.
  [[nodiscard]] bool is_private(const Lane& lane, std::uintptr_t address) const {
    return lane.fiber.stack().contains(address) || image_.thread_locals.contains(address);
  }

  /// Runs just before the access is made.
  void inspect(Lane& lane, Caller from, const Access& access);

  /// The same for the commonest access, a plain one to the word at `word * word_bytes`. With that
  /// much known, the compiler drops most of the branches and loops.
  template <bool IsStore>
  void inspect_word(Lane& lane, Caller from, std::uintptr_t word);

  /// A short cut for what a tiled kernel does most: loading a shared word that was stored whole
  /// before the last barrier, in a traced block. Nothing can be wrong with that, so it is only
  /// recorded. Returns false, having done nothing, for any other word.
  [[gnu::always_inline]] bool trace_settled_load(Lane& lane, Caller from, std::uintptr_t address) {
    const Array* const array = block_.shared.find(address);
    if (array == nullptr || array->history.data() == nullptr || !array->usable.contains(address))
      return false;
    WordHistory& word = history_of(*array, address);
    if (!block_.races.is_settled(word)) return false;

    ++traced_accesses_;
    const SiteId site = lane.calls.site_of(from, block_.sites, Event::shared_load, word_bytes);
    lane.log->emplace_back(address, site);
    lane.last_shared_access = site;
    block_.races.record_load(word, block_.races.stamp(lane.rank, site, whole_word, Manner::plain),
                             true);
    return true;
  }

  /// An asynchronous copy writes at some time between these two. Its start is inspected as a store.
  /// Until it lands its cells hold nothing, and then they count as stored once more.
  void copy_started(const PendingCopy& copy) const;
  void copy_landed(Lane& lane, const PendingCopy& copy);

  /// Some checks need the value that a store wrote. They wait until its lane next stores or stops.
  void settle_store() {
    if (watched_store_) settle_watched_store();
  }

  /// Notes that a lane holds a value that nobody wrote, which is NaN if it is floating-point.
  /// Reading such a value is harmless, so `finding` is reported only if it reaches memory.
  void suspect(Lane& lane, SiteId site, bool is_integer, const std::function<Finding()>& finding);

  /// Accesses in traced blocks so far.
  [[nodiscard]] std::uint64_t traced_accesses() const { return traced_accesses_; }

 private:
  struct WatchedStore {
    const Array* array;
    Access access;
    std::array<std::byte, 16> old_value;
    std::optional<Race> overwrites;  ///< A race, unless the value is the same.
  };

  struct Suspicion {
    SiteId site;
    Finding finding;
  };

  static WordHistory& history_of(const Array& array, std::uintptr_t address) {
    return reinterpret_cast<WordHistory*>(
        array.history.data())[address / word_bytes - array.allocated.start / word_bytes];
  }

  // These run for every access.
  [[gnu::always_inline]] inline void inspect_any(Lane& lane, Caller from, const Access& access);
  [[gnu::always_inline]] inline void check_written(Lane& lane, Caller from, const Array& array,
                                                   const Access& access);
  [[gnu::always_inline]] inline void trace(Lane& lane, Caller from, Array& array,
                                           const Access& access, int width);
  [[gnu::always_inline]] inline void find_races(Lane& lane, Array& array, const Access& access,
                                                SiteId site);

  // These are rare. They take copies of the access, so that the others can keep it in registers.
  using Describe = Finding (*)(const Scene&, const Array&, const Access&);
  void inspect_outside(Lane& lane, Caller from, Access access);
  void report(Lane& lane, Caller from, Describe describe, const Array& array, Access access);
  void read_unwritten(Lane& lane, Caller from, const Array& array, Access access);
  void weigh(const Race& found, const Array& array, Access access, std::uintptr_t address);
  WatchedStore& watch(const Array& array, Access access);
  void map_touch(Lane& lane, const Array& array, Access access) const;
  void first_touch(Lane& lane, Array& array);
  void begin_history(Array& array);
  void settle_watched_store();
  void confirm(std::optional<Suspicion>& suspicion);

  Block& block_;
  Image image_;
  std::uint64_t traced_accesses_ = 0;
  std::size_t shared_bytes_ = 0;
  std::vector<Array*> with_history_;
  std::optional<WatchedStore> watched_store_;
  std::optional<Suspicion> suspected_float_;
  std::optional<Suspicion> suspected_integer_;
};

}  // namespace warpbook::emulator
