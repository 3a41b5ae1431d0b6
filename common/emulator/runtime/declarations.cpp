// What rewritten declarations tell the runtime.
#include <algorithm>

#include "common/emulator/checks/launch_faults.h"
#include "common/emulator/checks/memory_faults.h"
#include "common/emulator/runtime/device.h"
#include "common/emulator/runtime/multiprocessor.h"

namespace warpbook::emulator {

void* declare_static_shared(const Declaration& declaration) {
  const InRuntime in_runtime;
  return Multiprocessor::of_this_thread().block().shared.declare_static(declaration);
}

void* declare_dynamic_shared(const Declaration& declaration) {
  const InRuntime in_runtime;
  return Multiprocessor::of_this_thread().block().shared.declare_dynamic(declaration);
}

bool declare_variable(const Declaration& declaration, const volatile void* address, bool constant) {
  // A static variable inside a kernel comes here while blocks run, when the list must not change.
  if (running_lane != nullptr) return false;
  Device::manage([&](Device& device) {
    Array variable(constant ? Space::constant : Space::variable, declaration, address_of(address));
    variable.read_only = constant;
    device.memory.add_variable(std::move(variable));
  });
  return true;
}

bool introduce_kernel(const char* name, Place place, unsigned max_threads, unsigned /*min_blocks*/,
                      unsigned /*max_blocks*/) {
  const InRuntime in_runtime;
  const Block& block = in_runtime.lane().multiprocessor->block();
  RunningLaunch& launch = *block.launch;
  if (launch.introduced) return false;
  launch.introduced = true;
  launch.kernel = name;
  launch.kernel_place = place;
  if (max_threads != 0 && block.lanes.size() > max_threads) {
    block.abandon(in_runtime.lane(), beyond_launch_bounds(launch, max_threads),
                  cudaErrorInvalidValue);
  }
  return true;
}

void introduce_parameter(const char* name, const volatile void* pointer, ElementType element) {
  const InRuntime in_runtime;
  const Block& block = in_runtime.lane().multiprocessor->block();
  RunningLaunch& launch = *block.launch;
  const PointerParameter parameter{name, address_of(pointer), element};
  Array* const array = launch.memory.find(parameter.address);
  // Accesses to static memory go unchecked, since kernels have such variables of their own.
  static const AddressRange static_variables = find_image().variables;
  if (array == nullptr && static_variables.contains(parameter.address)) {
    block.abandon(in_runtime.lane(), host_pointer_argument(launch, parameter),
                  cudaErrorIllegalAddress);
  }
  const bool already_named =
      std::any_of(launch.pointers.begin(), launch.pointers.end(),
                  [&](const auto& other) { return launch.memory.find(other.address) == array; });
  launch.pointers.push_back(parameter);
  if (array == nullptr || already_named || array->declared_at.file != nullptr) return;
  array->name = name;
  // The rows of a described matrix are counted in its own elements.
  if (array->row_length == 0) array->element = element;
  if (launch.maps_touches && TouchRecorder::can_map(*array)) launch.touches.emplace_back(*array);
}

void note_return() {
  const Caller from = caller();
  const InRuntime in_runtime;
  Lane& lane = in_runtime.lane();
  lane.returned_at = lane.calls.site_of(from, lane.multiprocessor->block().sites);
}

}  // namespace warpbook::emulator
