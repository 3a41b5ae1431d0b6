/// @file
/// The latest accesses to each cell of one array.
#pragma once

#include <cstring>

#include "common/emulator/checks/ordering.h"

namespace warpbook::emulator {

/// Which cell each lane of a request touches.
struct Cells {
  Row numbers;
  LaneMask lanes;
  bool is_one_row;  ///< All 32 lanes, at 32 cells in a row.
};

/// A Stamp for each lane.
struct Stamps {
  Row time;
  Row who;

  Stamp operator[](int lane) const { return {time[lane], who[lane]}; }
};

/// A Stamp for each cell. It takes no memory until one is written.
class StampTable {
 public:
  [[nodiscard]] bool is_empty() const { return !times_; }

  void allocate(std::size_t cells, bool will_be_filled) {
    times_ = Pages(cells * word_bytes, will_be_filled);
    whos_ = Pages(cells * word_bytes, will_be_filled);
  }

  [[nodiscard]] Stamps read(const Cells& cells) const {
    return {gather(times_, cells), gather(whos_, cells)};
  }

  void write(const Cells& cells, const Stamps& stamps, LaneMask lanes) {
    if (cells.is_one_row && lanes == all_lanes) {
      std::memcpy(times_.as<std::uint32_t>() + cells.numbers[0], &stamps.time, sizeof(Row));
      std::memcpy(whos_.as<std::uint32_t>() + cells.numbers[0], &stamps.who, sizeof(Row));
      return;
    }
    for (const int lane : LanesOf{lanes}) set(cells.numbers[lane], stamps[lane]);
  }

  /// The same stamps, for cells that are each cut into `parts`.
  [[nodiscard]] StampTable refined(std::size_t cells, std::size_t parts) const {
    StampTable finer;
    if (is_empty()) return finer;
    finer.allocate(cells * parts, false);
    for (std::size_t cell = 0; cell < cells; ++cell) {
      const std::uint32_t time = times_.as<std::uint32_t>()[cell];
      for (std::size_t part = 0; time != 0 && part < parts; ++part)
        finer.set(cell * parts + part, {time, whos_.as<std::uint32_t>()[cell]});
    }
    return finer;
  }

 private:
  static Row gather(const Pages& pages, const Cells& cells) {
    const std::uint32_t* const words = pages.as<std::uint32_t>();
    if (!cells.is_one_row) return row_of([&](int lane) { return words[cells.numbers[lane]]; });
    Row row;
    std::memcpy(&row, words + cells.numbers[0], sizeof row);
    return row;
  }

  void set(std::size_t cell, Stamp stamp) {
    times_.as<std::uint32_t>()[cell] = stamp.time;
    whos_.as<std::uint32_t>()[cell] = stamp.who;
  }

  Pages times_;
  Pages whos_;
};

struct History {
  /// Loads and atomics need two tables each. Of two that different threads made, at least one is
  /// another thread's, whichever thread stores next.
  enum Table { stores, loads, other_loads, atomics, other_atomics };

  /// A load that nothing has raced with yet, and that a barrier will most likely make irrelevant.
  struct PutOff {
    const Warp* warp;
    Stamp first_lane;
    int width;
    LaneMask lanes;
    int lane_step;  ///< 0 if one thread makes all of it.
    Row offsets;

    PutOff(const Warp& by, Stamp stamp, const Access& access)
        : warp(&by),
          first_lane(stamp),
          width(access.width),
          lanes(access.lanes),
          lane_step(access.async == nullptr ? 1 : 0) {
      assign(offsets, access.offsets);
    }
  };

  int cell_shift = 2;  ///< A cell is a word, until a narrower access comes.
  std::array<StampTable, 5> tables;
  std::uint32_t last_write = 0;
  std::vector<PutOff> put_off;

  [[nodiscard]] std::size_t cells_in(const Array& array) const {
    return (array.bytes >> cell_shift) + 1;
  }

  [[gnu::noinline]] void refine(const Array& array, int width) {
    const int shift = std::countr_zero(static_cast<unsigned>(width));
    for (StampTable& table : tables)
      table = table.refined(cells_in(array), std::size_t{1} << (cell_shift - shift));
    cell_shift = shift;
  }
};

}  // namespace warpbook::emulator
