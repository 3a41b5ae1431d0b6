#include "common/emulator/checks/memory_faults.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>

namespace warpbook::emulator {
namespace {

constexpr const char* copy_to_device =
    "Allocate with cudaMalloc and copy the data over with cudaMemcpy, or use cudaMallocManaged.";

const char* verb(bool is_store) { return is_store ? "writes" : "reads"; }
const char* noun(bool is_store) { return is_store ? "the write" : "the read"; }

Mark origin_mark(const Array& array) {
  if (array.declared_at.file != nullptr) return {array.declared_at, "declared here"};
  return {array.allocated_at, "allocated here, with " + count_of(array.allocated.bytes, "byte")};
}

bool is_mapped(std::uintptr_t address) {
  const std::size_t page = sysconf(_SC_PAGESIZE);
  return msync(pointer_to(address / page * page), page, MS_ASYNC) == 0;
}

const PointerParameter* nearest_parameter(const RunningLaunch& launch, std::uintptr_t address) {
  const auto distance = [&](const PointerParameter& parameter) {
    const auto offset = static_cast<std::int64_t>(address - parameter.address);
    // An unsigned index that has gone below 0 lands 2^32 elements further on.
    const std::int64_t wrap = std::int64_t{parameter.element.bytes} << 32;
    return std::min(std::abs(offset), std::abs(offset - wrap));
  };
  const auto nearest = std::min_element(
      launch.pointers.begin(), launch.pointers.end(),
      [&](const auto& left, const auto& right) { return distance(left) < distance(right); });
  return nearest == launch.pointers.end() ? nullptr : &*nearest;
}

/// Whether the writer has gone round its loop, and refilled a tile that the reader is still using.
/// Its latest barrier then lies between the two lines.
bool refills_too_soon(const Block& block, const Stamp& write, const Stamp& read) {
  const SiteId barrier = block.lanes[write.thread].waiting_at;
  return barrier != root_site && block.sites.before(write.site, barrier) &&
         block.sites.before(barrier, read.site);
}

std::string race_advice(const Block& block, const Array& array, const Race& found) {
  const auto& [earlier, now, earlier_stores, now_stores] = found;
  if (earlier.turn != now.turn) {
    return "Blocks cannot wait for each other. Give each element to one thread, or add to it with "
           "atomicAdd, or do the second half of the work in a second launch.";
  }
  if (earlier_stores && now_stores) {
    return "Give each element to one thread: check the index. If the two are meant to take turns, "
           "put __syncthreads() between them.";
  }
  if (!array.is_shared()) {
    return "Give each element to one thread, or add to it with atomicAdd, or put __syncthreads() "
           "between the two accesses.";
  }
  if (earlier_stores ? refills_too_soon(block, earlier, now)
                     : refills_too_soon(block, now, earlier)) {
    return "The tile is overwritten for the next round while it is still being read. The loop "
           "needs "
           "a second __syncthreads(), after the reads.";
  }
  std::string advice = "Put __syncthreads() between the two.";
  if (earlier.thread / warp_lanes == now.thread / warp_lanes) {
    advice += " Lanes of one warp need it too, or __syncwarp(): they do not run in lockstep.";
  }
  return advice;
}

}  // namespace

Finding out_of_bounds(const Scene& scene, const Array& array, const Access& access) {
  const LaunchConfig& config = scene.block.launch->config;
  const std::uintptr_t end = array.usable.start + array.usable.bytes;
  const std::uintptr_t first_outside = array.usable.contains(access.address) ? end : access.address;
  const std::string what = fmt::format("{} {} {}", scene.who(), verb(access.is_store),
                                       array.element_text(first_outside));
  Finding finding{"out_of_bounds",
                  fmt::format("{}, but {} has only {}.", what, array.name, array.size_text()),
                  {scene.mark(noun(access.is_store))}};
  if (array.is_freed()) {
    finding.message = what + ", which has been freed.";
    finding.marks.emplace_back(array.freed_at, "freed here");
  } else if (array.space == Space::dynamic_shared) {
    finding.message = fmt::format("{}, but the launch gave it {} of dynamic shared memory.", what,
                                  count_of(config.shared_bytes, "byte"));
    finding.marks.emplace_back(config.place, "the launch whose shared size is too small");
    finding.advice =
        "The third value between the chevrons is the size of the extern __shared__ array, in "
        "bytes: <<<grid, block, count * sizeof(float)>>>.";
  } else if (array.is_shared()) {
    finding.marks.push_back(origin_mark(array));
    finding.advice = "Size the array for every index that the block uses, or correct the index.";
  } else {
    finding.marks.push_back(origin_mark(array));
    finding.advice =
        "Check the index: its row length, and for an off-by-one. Check that threads beyond the "
        "edge "
        "are stopped by a guard, and that allocations are sized in bytes.";
  }
  return finding;
}

Finding bad_subscript(const Scene& scene, const Array* array, std::string_view type,
                      std::int64_t index) {
  const std::size_t open = type.find('[');
  const std::string_view extent = type.substr(open + 1, type.find(']') - open - 1);
  const std::string name = array == nullptr
                               ? fmt::format("an array of type {}", type)
                               : fmt::format("{}, which has {}", array->name, array->size_text());
  Finding finding{"out_of_bounds",
                  fmt::format("{} uses index {} where the extent is {}, in {}.", scene.who(), index,
                              extent, name),
                  {scene.mark("the access")},
                  "Size the array for every index that the block uses, or correct the index."};
  if (array != nullptr) finding.marks.push_back(origin_mark(*array));
  return finding;
}

Finding misaligned(const Scene& scene, const Array& array, std::uintptr_t address,
                   std::size_t alignment) {
  return {"misaligned",
          fmt::format("{} makes a {}-byte access at {}, which lies {} past a multiple of {}.",
                      scene.who(), alignment, array.element_text(address),
                      count_of(address % alignment, "byte"), alignment),
          {scene.mark("the access")},
          "A vector must be aligned to its own size. Rows of a matrix all are only if the row "
          "length is a multiple of the vector's: check that, and fall back on single elements."};
}

Finding store_to_read_only(const Scene& scene, const Array& array, const Access& access) {
  return {"input_modified",
          fmt::format("{} writes {}, which belongs to an input.", scene.who(),
                      array.element_text(access.address)),
          {scene.mark("the write"), launch_mark(scene.block.launch->config)},
          "The caller still needs its input. Write to the output only."};
}

Finding unwritten_load(const Scene& scene, const Array& array, const Access& access) {
  Finding finding{"uninitialised",
                  fmt::format("{} reads {}, which nothing has written.", scene.who(),
                              array.element_text(access.address)),
                  {scene.mark("the read")}};
  if (!array.is_shared()) {
    finding.marks.push_back(origin_mark(array));
    finding.advice =
        "Device memory starts as garbage. To add into an output, clear it first, or better, sum "
        "in a local variable and store once. An input needs its cudaMemcpy.";
    finding.precedence = Precedence::race;
    return finding;
  }
  finding.precedence = Precedence::unwritten_shared;
  finding.advice =
      "Shared memory starts as garbage in every block. Fill each cell that is read, with zero if "
      "it lies beyond the matrix.";
  for (const Lane& lane : scene.block.lanes) {
    if (lane.returned_at == root_site) continue;
    finding.marks.push_back(Scene{scene.block, lane, lane.returned_at}.mark(
        thread_text(lane.index) + " returned here, before it could fill its part"));
    finding.advice += " A thread with no output of its own must still help to fill the tile.";
    return finding;
  }
  finding.marks.push_back(origin_mark(array));
  return finding;
}

Finding stray_access(const Scene& scene, const Access& access) {
  RunningLaunch& launch = *scene.block.launch;
  const std::string what = fmt::format("{} {}", scene.who(), verb(access.is_store));
  const std::vector<Mark> marks{scene.mark(noun(access.is_store)), launch_mark(launch.config)};
  const PointerParameter* parameter = nearest_parameter(launch, access.address);
  const Array* array = parameter == nullptr ? nullptr : launch.memory.find(parameter->address);
  const bool through_parameter = parameter != nullptr && array == nullptr;
  const std::string through = through_parameter ? fmt::format(", through {}", parameter->name) : "";

  constexpr std::uintptr_t near_null = 1 << 22;
  if (access.address < near_null) {
    return {"out_of_bounds", fmt::format("{} at a null pointer{}.", what, through), marks,
            "Check that cudaMalloc was called, and that it succeeded."};
  }
  // An index that has wrapped around reaches this far from its array.
  constexpr std::int64_t reach = std::int64_t{1} << 36;
  if (array != nullptr && std::abs(array->offset_of(access.address)) < reach) {
    Finding finding = out_of_bounds(scene, *array, access);
    finding.advice = "So large an index has usually overflowed, or is unsigned and went below 0.";
    return finding;
  }
  if (is_mapped(access.address)) {
    return {"host_pointer", fmt::format("{} host memory{}.", what, through), marks, copy_to_device};
  }
  return {
      "out_of_bounds",
      fmt::format("{} at address {:#x}{}, where there is nothing.", what, access.address, through),
      marks, "The pointer was never set, or the index is garbage."};
}

Finding host_pointer_argument(const RunningLaunch& launch, const PointerParameter& parameter) {
  return {
      "host_pointer",
      fmt::format("{} is given a host variable as its argument {}.", launch.kernel, parameter.name),
      {launch_mark(launch.config)},
      copy_to_device};
}

Finding race(const Block& block, const Array& array, std::uintptr_t address, const Race& found) {
  const auto& [earlier, now, earlier_stores, now_stores] = found;
  const RunningLaunch& launch = *block.launch;
  const auto thread = [&](const Stamp& stamp) {
    return thread_text(index_in(launch.config.block, stamp.thread), launch.block_of(stamp.turn));
  };
  const auto mark = [&](const Stamp& stamp, bool is_store) {
    return Mark(block.sites.backtrace(stamp.site),
                fmt::format("{}, by {}", noun(is_store), thread(stamp)));
  };
  return {"race",
          fmt::format("In {}, {} {} {} and {} {} it, with no barrier between them.", launch.kernel,
                      thread(earlier), verb(earlier_stores), array.element_text(address),
                      thread(now), verb(now_stores)),
          {mark(earlier, earlier_stores), mark(now, now_stores)},
          race_advice(block, array, found),
          Precedence::race};
}

Finding device_pointer_on_host(const Array& array, std::uintptr_t address, Backtrace where) {
  return {"device_pointer_on_host",
          fmt::format("Host code touches {}, which is device memory.", array.element_text(address)),
          {{std::move(where), "the access"}, origin_mark(array)},
          "Only kernels can follow a device pointer. From the host, use cudaMemcpy or cudaMemset."};
}

}  // namespace warpbook::emulator
