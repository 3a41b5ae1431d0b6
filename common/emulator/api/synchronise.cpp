// Barriers and warp functions. Each lane brings a Part to a meeting, and leaves with its result.
#include "common/emulator/include/emulated/synchronise.h"

#include <algorithm>

#include "common/emulator/checks/control_faults.h"
#include "common/emulator/runtime/multiprocessor.h"

namespace warpbook::emulator {
namespace {

struct Part {
  std::uint64_t value = 0;
  int operand = 0;  ///< The lane to read from, or the kind of reduction.
  std::uint64_t result = 0;
  LaneMask present = 0;
};

/// Gives each lane the result that `Rule` computes from its own part and everyone's.
template <std::uint64_t (*Rule)(const Part& own, const LaneParts& parts)>
void finish(const LaneParts& parts, LaneMask present) {
  for (const int lane : LanesOf{present}) {
    Part& own = *static_cast<Part*>(parts[lane]);
    own.present = present;
    own.result = Rule(own, parts);
  }
}

std::uint64_t value_of(const LaneParts& parts, int lane) {
  return static_cast<const Part*>(parts[lane])->value;
}

std::uint64_t read_source(const Part& own, const LaneParts& parts) {
  return parts[own.operand] == nullptr ? 0 : value_of(parts, own.operand);
}

std::uint64_t find_equal(const Part& own, const LaneParts& parts) {
  LaneMask equal = 0;
  for (const int lane : LanesOf{own.present}) {
    if (value_of(parts, lane) == own.value) equal |= lane_bit(lane);
  }
  return equal;
}

long long combine(Reduction kind, long long left, long long right) {
  switch (kind) {
    case Reduction::add: return left + right;
    case Reduction::min: return std::min(left, right);
    case Reduction::max: return std::max(left, right);
    case Reduction::bit_and: return left & right;
    case Reduction::bit_or: return left | right;
    case Reduction::bit_xor: return left ^ right;
  }
  return left;
}

std::uint64_t reduce(const Part& own, const LaneParts& parts) {
  const int first = std::countr_zero(own.present);
  auto result = static_cast<long long>(value_of(parts, first));
  for (const int lane : LanesOf{own.present & ~lane_bit(first)}) {
    result = combine(static_cast<Reduction>(own.operand), result,
                     static_cast<long long>(value_of(parts, lane)));
  }
  return result;
}

/// A lane whose source would lie outside its group of `width` lanes reads its own value.
int source_lane(Shuffle kind, int lane, int operand, int width) {
  width = std::clamp(width, 1, warp_lanes);
  operand &= warp_lanes - 1;
  const int first = lane / width * width;
  const int end = std::min(first + width, warp_lanes);
  switch (kind) {
    case Shuffle::from_lane: return std::min(first + operand % width, end - 1);
    case Shuffle::up: return lane - operand >= first ? lane - operand : lane;
    case Shuffle::down: return lane + operand < end ? lane + operand : lane;
    case Shuffle::butterfly: return (lane ^ operand) < end ? lane ^ operand : lane;
  }
  return lane;
}

template <std::uint64_t (*Rule)(const Part&, const LaneParts&)>
[[gnu::always_inline]] inline Part take_part(LaneMask mask, Part part) {
  const Caller from = caller();
  const InRuntime in_runtime;
  Lane& lane = in_runtime.lane();
  lane.multiprocessor->meet(lane, from, {mask, &part, finish<Rule>});
  return part;
}

}  // namespace

BarrierVotes block_barrier(bool predicate) {
  const Caller from = caller();
  const InRuntime in_runtime;
  return in_runtime.lane().multiprocessor->wait_at_barrier(in_runtime.lane(), from, predicate);
}

std::uint64_t shuffle(Shuffle kind, unsigned mask, std::uint64_t bits, int operand, int width,
                      bool is_integer) {
  const int source = source_lane(kind, InRuntime().lane().rank % warp_lanes, operand, width);
  const Part part = take_part<read_source>(mask, {bits, source});
  // The value is undefined. A NaN shows whether it is ever used, but no integer can.
  if ((part.present & lane_bit(source)) != 0 || is_integer) return part.result;
  const InRuntime in_runtime;
  Lane& lane = in_runtime.lane();
  lane.multiprocessor->inspector().suspect(lane, lane.waiting_at, false, [&] {
    return shuffle_from_absent_lane({lane.multiprocessor->block(), lane, lane.waiting_at}, source);
  });
  return ~std::uint64_t{0};
}

unsigned lanes_matching(unsigned mask, std::uint64_t bits) {
  return take_part<find_equal>(mask, {bits}).result;
}

long long reduce_across(Reduction kind, unsigned mask, long long value) {
  const Part part{static_cast<std::uint64_t>(value), static_cast<int>(kind)};
  return static_cast<long long>(take_part<reduce>(mask, part).result);
}

}  // namespace warpbook::emulator

unsigned __ballot_sync(unsigned mask, int predicate) {
  using namespace warpbook::emulator;
  const Part part = take_part<find_equal>(mask, {predicate != 0 ? 1U : 0U});
  return predicate != 0 ? part.result : part.present & ~part.result;
}

unsigned __activemask() {
  using namespace warpbook::emulator;
  return take_part<read_source>(0, {}).present;
}
