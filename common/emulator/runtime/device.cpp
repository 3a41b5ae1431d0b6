#include "common/emulator/runtime/device.h"

#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "common/base/files.h"
#include "common/emulator/report/fault_text.h"
#include "common/emulator/report/json.h"
#include "common/emulator/runtime/signals.h"

namespace warpbook::emulator {
namespace {

void override_from(const char* variable, std::uint64_t& option) {
  if (const char* text = std::getenv(variable)) option = std::strtoull(text, nullptr, 10);
}

Options with_environment(Options options) {
  override_from(traced_accesses_variable, options.traced_accesses);
  override_from(loop_iterations_variable, options.loop_iterations);
  override_from(mapped_launches_variable, options.mapped_launches);
  return options;
}

/// Starts the device before `main`, so that even a crash before the first CUDA call is reported.
[[gnu::constructor]] void start_device() {
  const int status = report_errors([] {
    Device::get();
    return ExitStatus::success;
  });
  if (status != 0) std::_Exit(status);
}

}  // namespace

Device::Device() : signal_stack_(install_signal_stack()) {
  const bool reports_to_file = std::getenv(report_variable) != nullptr;
  options = with_environment({.print_faults = !reports_to_file});
  install_signal_handlers(reports_to_file);
  if (reports_to_file) {
    // What the program printed must get out even if it then crashes.
    std::setvbuf(stdout, nullptr, _IOLBF, 0);
    std::atexit([] { get().save_report(); });
  }
}

Device& Device::get() {
  // Never destroyed: the destructors of a program's static objects may still free buffers.
  static auto* const device = new Device;
  return *device;
}

cudaError_t& Device::last_error() {
  static thread_local cudaError_t error = cudaSuccess;
  return error;
}

void Device::manage(const std::function<void(Device&)>& work) {
  Device& device = get();
  const std::lock_guard lock(device.mutex_);
  work(device);
}

cudaError_t Device::call(const std::function<cudaError_t(Device&)>& work) {
  cudaError_t error = cudaSuccess;
  manage([&](Device& device) {
    error = device.sticky_error != cudaSuccess ? device.sticky_error : work(device);
  });
  if (error != cudaSuccess) last_error() = error;
  return error;
}

void Device::report(const std::vector<Finding>& findings) {
  if (findings.empty()) return;
  for (const Fault& fault : journal.add_findings(findings)) {
    if (options.print_faults) fmt::print(stderr, "{}\n", to_text(fault));
  }
}

void Device::note(const std::string& note) {
  if (journal.add_note(note) && options.print_faults) fmt::print(stderr, "note: {}\n", note);
}

cudaError_t Device::refuse(std::string message, std::string advice, cudaError_t error) {
  report(
      {{"invalid_call", std::move(message), {{host_backtrace(), "the call"}}, std::move(advice)}});
  return error;
}

void Device::save_report() {
  const char* const path = std::getenv(report_variable);
  if (path == nullptr) return;
  report_errors([&] {
    write_file(path, report_json(journal.take()));
    return ExitStatus::success;
  });
}

bool is_present() { return true; }

void configure(const Options& options) {
  Device::manage([&](Device& device) { device.options = with_environment(options); });
}

Report take_report() {
  Report report;
  Device::manage([&](Device& device) {
    report = device.journal.take();
    device.traced_accesses = 0;
  });
  return report;
}

void on_crash(const std::function<void()>& handler) {
  Device::manage([&](Device& device) { device.crash_handler = handler; });
}

void describe_buffer(const BufferUse& use) {
  Device::manage([&](Device& device) {
    Array* const array = device.memory.find(address_of(use.start));
    if (array == nullptr || array->space != Space::device) {
      throw Error("describe_buffer needs memory from cudaMalloc.");
    }
    const auto element_bytes = static_cast<unsigned>(use.element_bytes);
    array->usable = {address_of(use.start), use.bytes};
    array->name = array->operand = use.name;
    array->element = {element_bytes, element_bytes};
    array->row_length = use.row_length;
    array->holds_columns = use.holds_columns;
    array->read_only = !use.is_output;
    array->allocated_at.clear();  // The harness's own lines would only distract.
    if (use.is_output) std::memset(array->written_flags(array->usable.start), 0, use.bytes);
  });
}

}  // namespace warpbook::emulator
