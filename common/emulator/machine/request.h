/// @file
/// One memory instruction of one warp: finds the arrays that its lanes reach, and moves the bytes.
#pragma once

#include <cstring>

#include "common/emulator/machine/multiprocessor.h"

namespace warpbook::emulator {

/// Each lane's address is its 64 bits in two rows, plus an offset.
struct Addresses {
  const Row& low;
  const Row& high;
  std::uint64_t offset;

  Address operator[](int lane) const { return (Address{high[lane]} << 32 | low[lane]) + offset; }
};

/// The array that an address lies in or near, and where that starts.
struct Target {
  Array* array = nullptr;
  Address start = 0;
  std::size_t first_row = 0;
};

inline Target target_of(Warp& warp, Address address) {
  Code& code = warp.grid->code;
  Array* array = nullptr;
  if (shared_region.contains(address)) {
    const std::size_t slot = static_cast<std::uint32_t>(address) >> shared_slot_bits;
    if (slot < code.shared.size()) {
      array = &warp.block->shared[slot];
    } else if (slot - first_cluster_slot < warp.block->cluster.size()) {
      array = warp.block->cluster[slot - first_cluster_slot]->shared_near(address);
      return {array, shared_address(slot) + array->start % shared_window_bytes};
    }
  } else if (local_region.contains(address)) {
    const std::size_t number = (address >> local_number_shift) % local_numbers;
    const std::size_t depth = (address >> local_depth_shift) % call_depths;
    if (number >= code.locals.size() || depth > warp.depth) return {};
    array = &code.locals[number];
    return {array, array->start + (depth << local_depth_shift),
            depth * code.rows + code.first_local_row + array->first_row};
  } else if (parameter_region.contains(address)) {
    array = &warp.grid->launch.parameters;
  } else {
    array = warp.grid->launch.memory.find(address);
  }
  return {array, array == nullptr ? 0 : array->start};
}

/// One byte as a lane sees it, with no observer told. Nothing if it lies in no array.
std::optional<std::byte> peek(Warp& warp, int lane, Address address);

/// Tells of a lane whose address cannot be used. The kernel goes on if it only just missed.
[[gnu::noinline]] void refuse_lane(Warp& warp, const Access& access, int lane, Address address,
                                   const Target& target);

/// The shape of a request, whose first lane is `lead`.
inline Access::Shape shape_of(const Addresses& addresses, LaneMask lanes, int lead,
                              std::uint32_t width) {
  const std::uint32_t low = addresses.low[lead];
  const std::uint32_t high = addresses.high[lead];
  const std::uint32_t run_start = low - lead * width;
  LaneMask off_element = 0;
  LaneMask off_run = 0;
  for (int lane = 0; lane < warp_lanes; ++lane) {
    const std::uint32_t far = addresses.high[lane] ^ high;
    off_element |=
        lane_bits[lane] & (0U - static_cast<LaneMask>((far | (addresses.low[lane] ^ low)) != 0));
    off_run |=
        lane_bits[lane] &
        (0U - static_cast<LaneMask>(
                  (far | (addresses.low[lane] ^ (run_start + lane_numbers[lane] * width))) != 0));
  }
  const bool has_no_gaps = ((lanes >> lead) & ((lanes >> lead) + 1)) == 0;
  const bool wraps = low > ~std::uint32_t{0} - warp_lanes * width;
  if ((lanes & off_run) == 0 && has_no_gaps && !wraps) return Access::Shape::one_run;
  return (lanes & off_element) == 0 ? Access::Shape::one_element : Access::Shape::scattered;
}

/// Fills in the access for those of `lanes` that lie inside the target, as the first one does.
inline void aim(Access& access, const Addresses& addresses, LaneMask lanes, const Target& target) {
  const Address shift = addresses.offset - target.start;
  const auto shift_low = static_cast<std::uint32_t>(shift);
  const auto width = static_cast<std::uint32_t>(access.width);
  const int lead = first_lane(lanes);
  const Row offsets = row_of([&](int lane) { return addresses.low[lane] + shift_low; });
  access.first = addresses.low[lead] + shift_low;
  access.shape = shape_of(addresses, lanes, lead, width);
  access.span = access.shape == Access::Shape::one_run ? std::popcount(lanes) * width : width;
  if (access.shape == Access::Shape::scattered ||
      std::uint64_t{access.first} + access.span > target.array->bytes) {
    const auto shift_high = static_cast<std::uint32_t>(shift >> 32);
    const auto last = static_cast<std::uint32_t>(target.array->bytes - width);
    access.shape = Access::Shape::scattered;
    lanes &= lanes_where([&](int lane) {
      const std::uint32_t high = addresses.high[lane] + shift_high + (offsets[lane] < shift_low);
      return (high | (offsets[lane] > last) | (offsets[lane] & (width - 1))) == 0;
    });
  }
  if (lanes != all_lanes) assign(access.offsets, row_filled_with(access.first));
  assign(access.offsets, offsets, lanes);
  access.array = target.array;
  access.first_row = target.first_row;
  access.lanes = lanes;
}

/// The array's bytes for this access: its own, or the snapshot's.
inline std::byte* data_for(Grid& grid, const Access& access) {
  Array& array = *access.array;
  const bool is_second = grid.pass == Grid::Pass::second;
  const bool outlives_block = array.space < Space::static_shared;
  if (!outlives_block || grid.pass == Grid::Pass::only) return array.data;
  if (!access.writes() && !(is_second && grid.snapshot.holds(array))) return array.data;
  if (access.shape == Access::Shape::scattered) {
    for (const std::uint32_t offset : access.offsets) grid.snapshot.keep(array, offset);
  } else {
    grid.snapshot.keep(array, access.first);
    grid.snapshot.keep(array, access.first + access.span - 1);
  }
  return is_second ? array.copy.as() : array.data;
}

/// Splits a request by array. For each part it tells the observers, and then calls `transfer`.
/// Returns the lanes that had no usable address.
template <class Transfer>
LaneMask make_request(Warp& warp, Access& access, const Addresses& addresses, LaneMask lanes,
                      Transfer transfer) {
  LaneMask refused = 0;
  while (lanes != 0 && !warp.core->is_halted()) {
    const int lane = first_lane(lanes);
    const Address address = addresses[lane];
    const Target target = target_of(warp, address);
    const std::uint64_t offset = address - target.start;
    if (target.array == nullptr || offset >= target.array->bytes ||
        offset + access.width > target.array->bytes || (offset & (access.width - 1)) != 0) {
      refuse_lane(warp, access, lane, address, target);
      refused |= lane_bit(lane);
      lanes &= ~lane_bit(lane);
      continue;
    }
    aim(access, addresses, lanes, target);
    if (target.array->space != Space::local) {
      access.data = data_for(*warp.grid, access);
      warp.core->accesses += std::popcount(access.lanes);
      // A warp in a grid-stride loop leaps too far for the CPU to foresee. The next one will want
      // what follows.
      if (access.shape == Access::Shape::one_run) {
        __builtin_prefetch(access.data + access.first + access.span);
        __builtin_prefetch(access.data + access.first + access.span + 64);
      }
    }
    warp.core->tell(&Observer::access, warp, access);
    transfer();
    lanes &= ~access.lanes;
    access.is_first_part = false;
  }
  return refused;
}

/// Where a lane's word lies. A local array is kept as registers are, a row to each word.
inline std::byte* place_of(Warp& warp, const Access& access, int lane, int word = 0) {
  const std::uint32_t offset = access.offsets[lane] + word * word_bytes;
  if (access.array->space != Space::local) return access.data + offset;
  return reinterpret_cast<std::byte*>(&warp.frames[access.first_row + offset / word_bytes][lane]) +
         offset % word_bytes;
}

template <class Word>
std::uint32_t word_at(const std::byte* place) {
  Word word;
  std::memcpy(&word, place, sizeof word);
  return word;
}

/// Reads one word of each lane's value into `row`. A narrower value is padded with zeros.
inline void read_word(Warp& warp, const Access& access, int word, Row& row) {
  const auto put = [&](auto value_of) { assign(row, row_of(value_of), access.lanes); };
  const auto each = [&]<class Word>(Word) {
    put([&](int lane) { return word_at<Word>(place_of(warp, access, lane, word)); });
  };
  if (access.width == 1) return each(std::uint8_t{});
  if (access.width == 2) return each(std::uint16_t{});
  const bool is_one_element = access.shape == Access::Shape::one_element;
  if (access.array->space == Space::local) {
    return is_one_element
               ? assign(row, warp.frames[access.first_row + access.first / word_bytes + word],
                        access.lanes)
               : each(std::uint32_t{});
  }
  const std::byte* const data = access.data + word * word_bytes;
  if (is_one_element)
    return assign(row, row_filled_with(word_at<std::uint32_t>(data + access.first)), access.lanes);
  if (access.shape == Access::Shape::one_run && access.span == sizeof(Row) &&
      access.width == word_bytes) {
    const std::byte* const run = data + access.first;
    return put(
        [&](int lane) { return word_at<std::uint32_t>(run + std::ptrdiff_t{lane} * word_bytes); });
  }
  put([&](int lane) { return word_at<std::uint32_t>(data + access.offsets[lane]); });
}

/// Stores `access.values`.
inline void write_words(Warp& warp, const Access& access) {
  const bool is_local = access.array->space == Space::local;
  if (!is_local) ++warp.core->changes;
  for (int word = 0; word * word_bytes < access.width; ++word) {
    const Row& values = *access.values[word];
    const auto each = [&](auto bytes) {
      for (const int lane : LanesOf{access.lanes}) {
        std::memcpy(place_of(warp, access, lane, word), &values[lane], bytes);
      }
    };
    if (access.width < word_bytes) {
      each(access.width);
    } else if (is_local && access.shape == Access::Shape::one_element) {
      assign(warp.frames[access.first_row + access.first / word_bytes + word], values,
             access.lanes);
    } else if (!is_local && access.shape == Access::Shape::one_run && access.width == word_bytes) {
      std::memcpy(access.data + access.first, &values[first_lane(access.lanes)], access.span);
    } else {
      each(std::integral_constant<int, word_bytes>());
    }
  }
}

}  // namespace warpbook::emulator
