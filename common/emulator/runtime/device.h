/// @file
/// The one emulated device.
#pragma once

#include <functional>
#include <map>
#include <mutex>

#include "common/emulator/emulator.h"
#include "common/emulator/memory/global_memory.h"
#include "common/emulator/runtime/journal.h"

namespace warpbook::emulator {

class Device {
 public:
  static Device& get();

  GlobalMemory memory;
  Journal journal;
  Options options;
  std::uint64_t traced_accesses = 0;                  ///< Since the last report.
  std::map<const void*, std::size_t> shared_opt_ins;  ///< By kernel.
  cudaError_t sticky_error = cudaSuccess;  ///< A dead kernel's error, which every call returns.
  std::function<void()> crash_handler;

  /// The body of every API call: runs `work` unless the device is dead, and remembers its error.
  static cudaError_t call(const std::function<cudaError_t(Device&)>& work);

  /// Runs `work` even if the device is dead.
  static void manage(const std::function<void(Device&)>& work);

  static cudaError_t& last_error();

  void report(const std::vector<Finding>& findings);
  void note(const std::string& note);

  /// Reports a misuse of the API by the calling host code, and returns the error for it.
  cudaError_t refuse(std::string message, std::string advice,
                     cudaError_t error = cudaErrorInvalidValue);

  /// Writes the report to the file that the environment names, if it names one.
  void save_report();

 private:
  Device();

  std::recursive_mutex mutex_;
  Pages signal_stack_;
};

}  // namespace warpbook::emulator
