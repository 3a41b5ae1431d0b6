/// @file
/// Finds pairs of accesses that nothing puts in order, whatever order they happened to run in.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "common/emulator/trace/lane_mask.h"
#include "common/emulator/trace/sites.h"

namespace warpbook::emulator {

inline constexpr int max_block_threads = 1024;

/// How an access was made.
enum class Manner : std::uint8_t { plain, is_volatile, atomic };

/// Who made an access, when and where. A time of 0 means that there was none.
/// It has no bit-fields: they are slow to put together, and one of these is made for every access.
struct Stamp {
  std::uint32_t time;
  std::uint32_t turn;  ///< Its block's place in the order of running.
  SiteId site;
  std::uint16_t thread;  ///< Its rank in its block.
  std::uint8_t bytes;    ///< A bit for each byte of the word.
  Manner manner;
};

inline constexpr unsigned whole_word = 0b1111;

/// An earlier access and a later one, with nothing to put them in order.
struct Race {
  Stamp earlier;
  Stamp now;
  bool earlier_stores;
  bool now_stores;
};

/// What is remembered of each 4-byte word.
struct WordHistory {
  Stamp store;
  Stamp load;
};

/// Keeps a clock that ticks at each synchronisation. Blocks must run one after another.
class RaceDetector {
 public:
  /// The most blocks that may be traced, which keeps the clock from wrapping around.
  static constexpr std::uint64_t max_turns = 1 << 22;

  void begin_launch(int threads) {
    time_ = released_ = 0;
    std::fill_n(meetings_.begin(), threads, LaneMeetings{});
  }

  void begin_block(std::uint64_t turn) {
    turn_ = turn;
    acquired_ = 0;
    block_start_ = last_barrier_ = ++time_;
  }

  void block_barrier() { last_barrier_ = ++time_; }

  void warp_barrier(int warp, LaneMask lanes) {
    ++time_;
    for (const int lane : LanesOf{lanes}) {
      LaneMeetings& meetings = meetings_[warp * warp_lanes + lane];
      if (lanes == ~LaneMask{0}) {
        meetings.with_all = time_;
      } else {
        for (const int other : LanesOf{lanes}) meetings.with[other] = time_;
      }
    }
  }

  /// A fence, and later an atomic or volatile access, is how threads hand data over. Whatever
  /// came before the one counts as ordered for the block that makes the other.
  void fence() { released_ = ++time_; }
  void acquire() { acquired_ = released_; }

  [[nodiscard]] Stamp stamp(int thread, SiteId site, unsigned bytes, Manner manner) const {
    return {
        time_, turn_, site, static_cast<std::uint16_t>(thread), static_cast<std::uint8_t>(bytes),
        manner};
  }

  /// Records an access to a word, and hands any race that it is part of to `report`.
  template <class Report>
  [[gnu::always_inline]] void record(WordHistory& word, Stamp now, bool is_store, bool is_shared,
                                     Report report) const {
    if (is_store && word.load.time >= oldest(is_shared) && races(word.load, now)) {
      report(Race{word.load, now, false, true});
    } else if (word.store.time >= oldest(is_shared) && races(word.store, now)) {
      report(Race{word.store, now, true, is_store});
    }
    if (is_store) {
      word.store = now;
    } else {
      record_load(word, now, is_shared);
    }
  }

  /// One unordered load is enough to convict a later store, so the first is kept.
  [[gnu::always_inline]] void record_load(WordHistory& word, Stamp now, bool is_shared) const {
    if (word.load.time < oldest(is_shared) || ordered(word.load, now)) word.load = now;
  }

  /// Whether this block stored the whole word, and has met at a barrier since.
  [[nodiscard]] bool is_settled(const WordHistory& word) const {
    return word.store.time >= block_start_ && word.store.time < last_barrier_ &&
           word.store.bytes == whole_word;
  }

 private:
  /// When a lane last met the others of its warp.
  struct LaneMeetings {
    std::uint32_t with_all;
    std::array<std::uint32_t, warp_lanes> with;
  };

  /// Each block has shared memory of its own, so older stamps there mean nothing.
  [[nodiscard]] std::uint32_t oldest(bool is_shared) const { return is_shared ? block_start_ : 1; }

  static bool same_warp(const Stamp& earlier, const Stamp& now) {
    return earlier.turn == now.turn && earlier.thread / warp_lanes == now.thread / warp_lanes;
  }

  [[nodiscard]] bool ordered(const Stamp& earlier, const Stamp& now) const {
    if (earlier.time < acquired_) return true;
    if (earlier.time < block_start_) return false;
    if (earlier.time < last_barrier_ || earlier.thread == now.thread) return true;
    const LaneMeetings& meetings = meetings_[now.thread];
    return same_warp(earlier, now) && (earlier.time < meetings.with_all ||
                                       earlier.time < meetings.with[earlier.thread % warp_lanes]);
  }

  [[nodiscard]] bool races(const Stamp& earlier, const Stamp& now) const {
    if ((earlier.bytes & now.bytes) == 0 || ordered(earlier, now)) return false;
    if (earlier.manner == Manner::plain || now.manner == Manner::plain) return true;
    // A volatile flag may signal to another warp. Within a warp, volatile code counts on lanes
    // running in lockstep, which no GPU since Volta promises.
    return earlier.manner == Manner::is_volatile && now.manner == Manner::is_volatile &&
           same_warp(earlier, now);
  }

  std::uint32_t time_ = 0;
  std::uint32_t turn_ = 0;
  std::uint32_t block_start_ = 0;
  std::uint32_t last_barrier_ = 0;
  std::uint32_t released_ = 0;
  std::uint32_t acquired_ = 0;
  std::array<LaneMeetings, max_block_threads> meetings_{};
};

}  // namespace warpbook::emulator
