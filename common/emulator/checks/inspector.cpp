#include "common/emulator/checks/inspector.h"

#include <algorithm>
#include <cstring>

#include "common/emulator/checks/copy_faults.h"
#include "common/emulator/checks/launch_faults.h"
#include "common/emulator/checks/memory_faults.h"

namespace warpbook::emulator {
namespace {

constexpr std::size_t widest_access = 16;

/// The largest power of two that divides `number`, up to `limit`.
std::size_t alignment_of(std::size_t number, std::size_t limit) {
  return std::size_t{1} << std::countr_zero(number | limit);
}

/// The bytes that each of a GPU's instructions would move for this access.
int instruction_width(const Array& array, const Access& access) {
  std::size_t width = alignment_of(access.bytes, widest_access);
  if (access.form == Form::whole && access.bytes <= word_bytes) return static_cast<int>(width);
  if (access.form == Form::vector) return static_cast<int>(width);
  // An access larger than a struct, such as eight __halfs at once, has a type of its own.
  if (array.element.is_struct && access.bytes <= array.element.bytes) {
    width = std::min<std::size_t>(width, array.element.alignment);
  }
  // Where the type is not known to be a vector, nvcc would not assume that it is aligned.
  const bool is_vector = access.form == Form::whole && array.element.bytes != 0 &&
                         (array.element.is_struct || access.bytes <= widest_access);
  if (!is_vector) width = alignment_of(access.address, width);
  if (access.form != Form::whole) width = std::min(width, word_bytes);
  return static_cast<int>(width);
}

bool holds_nan(const Access& access) {
  const std::size_t step = std::min(access.bytes, word_bytes);
  for (std::size_t offset = 0; offset + step <= access.bytes; offset += step) {
    std::uint32_t bits = 0;
    std::memcpy(&bits, pointer_to(access.address + offset), step);
    if (step == 2 ? (bits & 0x7FFF) > 0x7F80 : (bits & 0x7FFFFFFF) > 0x7F800000) return true;
  }
  return false;
}

}  // namespace

void Inspector::begin_block() {
  shared_bytes_ = block_.launch->config.shared_bytes;
  suspected_float_.reset();
  suspected_integer_.reset();
}

void Inspector::end_launch() {
  for (Array* array : std::exchange(with_history_, {})) array->history = {};
}

void Inspector::inspect(Lane& lane, Caller from, const Access& access) {
  inspect_any(lane, from, access);
}

template <bool IsStore>
void Inspector::inspect_word(Lane& lane, Caller from, std::uintptr_t word) {
  inspect_any(lane, from, {word * word_bytes, word_bytes, IsStore});
}
template void Inspector::inspect_word<false>(Lane& lane, Caller from, std::uintptr_t word);
template void Inspector::inspect_word<true>(Lane& lane, Caller from, std::uintptr_t word);

inline void Inspector::inspect_any(Lane& lane, Caller from, const Access& access) {
  if (access.is_store) settle_store();
  Array* array = block_.shared.find(access.address);
  if (array == nullptr) {
    array = block_.launch->memory.find(access.address);
    if (array == nullptr) return inspect_outside(lane, from, access);
  } else if (array->last_block != block_.serial) {
    first_touch(lane, *array);
  }

  if (!covers(array->usable, access.address, access.bytes)) {
    // It lands in the gap around the array, so the kernel can go on and show its other faults.
    return report(lane, from, out_of_bounds, *array, access);
  }
  const int width = instruction_width(*array, access);
  if ((access.address & (width - 1)) != 0) {
    const Scene scene{block_, lane, lane.calls.site_of(from, block_.sites)};
    block_.abandon(lane, misaligned(scene, *array, access.address, width),
                   cudaErrorMisalignedAddress);
  }
  if (access.is_store && array->read_only) {
    report(lane, from, store_to_read_only, *array, access);
  }
  check_written(lane, from, *array, access);
  if (block_.launch->maps_touches && !array->is_shared()) map_touch(lane, *array, access);
  if (access.is_store && !array->is_shared() && suspected_float_) watch(*array, access);
  if (access.is_store && lane.read_unwritten_integer) confirm(suspected_integer_);
  if (block_.traced && array->space != Space::constant) trace(lane, from, *array, access, width);
}

/// An address in no array is fine if it is a constant, a static variable or a kernel argument.
void Inspector::inspect_outside(Lane& lane, Caller from, Access access) {
  const KernelCall& call = block_.launch->call;
  const AddressRange arguments{address_of(call.arguments), call.argument_bytes};
  if (image_.whole.contains(access.address) || arguments.contains(access.address)) return;
  const Scene scene{block_, lane, lane.calls.site_of(from, block_.sites)};
  block_.abandon(lane, stray_access(scene, access), cudaErrorIllegalAddress);
}

void Inspector::map_touch(Lane& lane, const Array& array, Access access) const {
  RunningLaunch& launch = *block_.launch;
  if (!std::exchange(lane.is_busy, true)) ++launch.busy_threads;
  const dim3 grid = launch.config.grid;
  const std::uint64_t block =
      (std::uint64_t{block_.index.z} * grid.y + block_.index.y) * grid.x + block_.index.x;
  for (TouchRecorder& recorder : launch.touches) {
    if (&recorder.array() != &array) continue;
    recorder.note(access.address, access.bytes, access.is_store,
                  block * block_.lanes.size() + lane.rank);
  }
}

void Inspector::first_touch(Lane& lane, Array& array) {
  array.last_block = block_.serial;
  SharedMemory::scramble(array);
  if (array.space == Space::dynamic_shared) {
    block_.shared.name_dynamic(block_.launch->kernel_place);
  } else if ((shared_bytes_ += array.allocated.bytes) > block_.launch->shared_limit) {
    block_.abandon(lane, too_much_shared(*block_.launch, shared_bytes_), cudaErrorInvalidValue);
  }
}

void Inspector::report(Lane& lane, Caller from, Describe describe, const Array& array,
                       Access access) {
  const SiteId site = lane.calls.site_of(from, block_.sites);
  if (block_.is_news(site)) block_.launch->add(describe({block_, lane, site}, array, access));
}

inline void Inspector::check_written(Lane& lane, Caller from, const Array& array,
                                     const Access& access) {
  std::byte* const flags = array.written_flags(access.address);
  if (flags == nullptr) return;
  if (!access.is_store || access.manner == Manner::atomic) {
    // A larger struct may well have padding, or fields that nobody uses.
    const std::size_t checked = access.bytes <= widest_access ? access.bytes : 1;
    std::size_t offset = 0;
    while (offset < checked && flags[offset] == Array::has_value) offset += word_bytes;
    if (offset < checked)
      read_unwritten(lane, from, array, {access.address + offset, 1, access.is_store});
  }
  if (access.is_store) std::fill_n(flags, access.bytes, Array::has_value);
}

void Inspector::read_unwritten(Lane& lane, Caller from, const Array& array, Access access) {
  if (!array.is_shared() || access.is_store)
    return report(lane, from, unwritten_load, array, access);
  const Scene scene{block_, lane, lane.calls.site_of(from, block_.sites)};
  if (*array.written_flags(access.address) == Array::in_flight) {
    return report(lane, from, read_before_wait, array, access);
  }
  suspect(lane, scene.site, array.element.is_integer && array.element.bytes > 1,
          [&] { return unwritten_load(scene, array, access); });
}

void Inspector::suspect(Lane& lane, SiteId site, bool is_integer,
                        const std::function<Finding()>& finding) {
  lane.read_unwritten_integer |= is_integer;
  std::optional<Suspicion>& suspicion = is_integer ? suspected_integer_ : suspected_float_;
  if (!suspicion) suspicion = {site, finding()};
}

void Inspector::confirm(std::optional<Suspicion>& suspicion) {
  if (suspicion && block_.is_news(suspicion->site)) block_.launch->add(suspicion->finding);
}

inline void Inspector::trace(Lane& lane, Caller from, Array& array, const Access& access,
                             int width) {
  ++traced_accesses_;
  const bool is_atomic = access.manner == Manner::atomic;
  const Event load = array.is_shared() ? Event::shared_load : Event::global_load;
  const Event store = array.is_shared() ? Event::shared_store : Event::global_store;
  const Event plain_event = access.is_store ? store : load;
  // The hardware counts atomics apart from loads and stores.
  if (is_atomic) block_.launch->uses_atomics = true;
  const SiteId site =
      lane.calls.site_of(from, block_.sites, is_atomic ? Event::other : plain_event, width);
  for (std::size_t offset = 0; offset < access.bytes; offset += width) {
    lane.log->emplace_back(access.address + offset, site);
  }
  if (array.is_shared()) lane.last_shared_access = site;
  if (access.manner != Manner::plain) block_.races.acquire();
  if (!array.read_only) find_races(lane, array, access, site);
}

void Inspector::begin_history(Array& array) {
  array.history = Pages((array.allocated.bytes / word_bytes + 2) * sizeof(WordHistory));
  with_history_.push_back(&array);
}

inline void Inspector::find_races(Lane& lane, Array& array, const Access& access, SiteId site) {
  if (array.history.data() == nullptr) begin_history(array);
  const std::uintptr_t end = access.address + access.bytes;
  for (std::uintptr_t address = access.address; address < end;) {
    const std::size_t count = std::min(end - address, word_bytes - address % word_bytes);
    const unsigned bytes = ((1U << count) - 1) << address % word_bytes;
    block_.races.record(history_of(array, address),
                        block_.races.stamp(lane.rank, site, bytes, access.manner), access.is_store,
                        array.is_shared(),
                        [&](const Race& found) { weigh(found, array, access, address); });
    address += count;
  }
}

void Inspector::copy_started(const PendingCopy& copy) const {
  const Array& array = *block_.shared.find(copy.to.start);
  std::memset(pointer_to(copy.to.start), 0xFF, copy.to.bytes);
  std::fill_n(array.written_flags(copy.to.start), copy.to.bytes, Array::in_flight);
  if (array.history.data() == nullptr) return;
  // A load must not take the short cut for a settled word.
  for (std::size_t offset = 0; offset < copy.to.bytes; offset += word_bytes) {
    history_of(array, copy.to.start + offset).store.bytes = 0;
  }
}

void Inspector::copy_landed(Lane& lane, const PendingCopy& copy) {
  settle_store();
  Array& array = *block_.shared.find(copy.to.start);
  if (block_.traced) find_races(lane, array, {copy.to.start, copy.to.bytes, true}, copy.site);
  std::copy_n(copy.value.begin(), copy.to.bytes, pointer_to(copy.to.start));
  std::fill_n(array.written_flags(copy.to.start), copy.to.bytes, Array::has_value);
}

void Inspector::weigh(const Race& found, const Array& array, Access access,
                      std::uintptr_t address) {
  if (found.earlier_stores && found.now_stores && access.manner != Manner::atomic &&
      access.bytes <= widest_access) {
    watch(array, access).overwrites = found;
  } else if (block_.is_news(found.now.site, found.earlier.site)) {
    block_.launch->add(race(block_, array, address, found));
  }
}

Inspector::WatchedStore& Inspector::watch(const Array& array, Access access) {
  if (!watched_store_) {
    watched_store_ = {&array, access, {}, std::nullopt};
    std::copy_n(pointer_to(access.address), std::min(access.bytes, widest_access),
                watched_store_->old_value.begin());
  }
  return *watched_store_;
}

void Inspector::settle_watched_store() {
  const WatchedStore store = *std::exchange(watched_store_, std::nullopt);
  const Access& access = store.access;
  if (!store.array->is_shared() && holds_nan(access)) confirm(suspected_float_);
  if (!store.overwrites) return;
  // Threads that all store the same value, as in `*found = true`, leave no doubt about the result.
  const Race& found = *store.overwrites;
  if (std::memcmp(store.old_value.data(), pointer_to(access.address), access.bytes) != 0 &&
      block_.is_news(found.now.site, found.earlier.site)) {
    block_.launch->add(race(block_, *store.array, access.address, found));
  }
}

}  // namespace warpbook::emulator
