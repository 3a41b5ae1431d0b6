// A GPU may finish an asynchronous copy at any time before its wait. Here it takes as long as it
// may, so a kernel that counts on anything quicker fails.
#include <algorithm>

#include "common/emulator/checks/copy_faults.h"
#include "common/emulator/runtime/multiprocessor.h"

namespace warpbook::emulator {

void start_copy(void* to_shared, const void* from_global, std::size_t bytes,
                std::size_t source_bytes) {
  const Caller from = caller();
  const InRuntime in_runtime;
  Lane& lane = in_runtime.lane();
  Block& block = lane.multiprocessor->block();
  Inspector& inspector = lane.multiprocessor->inspector();
  const Access source{address_of(from_global), source_bytes, false, Manner::plain, Form::vector};
  const Access target{address_of(to_shared), bytes, true, Manner::plain, Form::vector};
  const SiteId site = lane.calls.site_of(from, block.sites);
  if (auto finding = impossible_copy({block, lane, site}, source, target)) {
    block.abandon(lane, *std::move(finding), cudaErrorMisalignedAddress);
  }

  PendingCopy copy{{target.address, bytes}, {}, lane.copy_groups, site};
  if (source_bytes > 0) inspector.inspect(lane, from, source);
  std::copy_n(pointer_to(source.address), source_bytes, copy.value.begin());
  inspector.inspect(lane, from, target);
  if (!covers(block.shared.find(target.address)->usable, target.address, bytes)) return;
  inspector.copy_started(copy);
  lane.copies.push_back(copy);
}

void commit_copies() { ++InRuntime().lane().copy_groups; }

void wait_for_copies(std::size_t groups_left) {
  const InRuntime in_runtime;
  Lane& lane = in_runtime.lane();
  auto copy = lane.copies.begin();
  for (; copy != lane.copies.end() && std::size_t(lane.copy_groups - copy->group) > groups_left;
       ++copy) {
    lane.multiprocessor->inspector().copy_landed(lane, *copy);
  }
  lane.copies.erase(lane.copies.begin(), copy);
}

}  // namespace warpbook::emulator
