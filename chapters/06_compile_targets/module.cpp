#include "chapters/06_compile_targets/module.h"

#include "common/base/error.h"
#include "common/cuda/driver.h"

using namespace warpbook;

namespace {

void check_driver(int error) {
  if (error != 0) throw Error(driver_error_text(error) + ". " + advice_for_error(error, {}));
}

}  // namespace

// The runtime has already made a context, and the two APIs share it.
Module::Module(const std::string& image)
    : error_(call_driver("cuModuleLoadData", &module_, image.c_str())) {}

Module::~Module() {
  if (error_ == 0) call_driver("cuModuleUnload", module_);
}

Module::Kernel Module::kernel(const char* name) const {
  check_driver(error_);
  Kernel kernel;
  check_driver(call_driver("cuModuleGetFunction", &kernel.function_, module_, name));
  return kernel;
}

void Module::Kernel::launch(unsigned blocks, unsigned threads, void** arguments) const {
  // Looked up once, since this chapter times the call.
  static const auto launch_kernel =
      driver_function<void*, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned,
                      void*, void**, void**>("cuLaunchKernel");
  check_driver(
      launch_kernel(function_, blocks, 1, 1, threads, 1, 1, 0, nullptr, arguments, nullptr));
}

std::string driver_error_text(int error) {
  const char* description = "unknown error";
  call_driver("cuGetErrorString", error, &description);
  return "error " + std::to_string(error) + ": " + description;
}
