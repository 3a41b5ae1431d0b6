/// @file
/// The driver API, loaded at run time. A program that linked it would not start with no driver.
#pragma once

#include <dlfcn.h>

#include "common/cuda/advice.h"

namespace warpbook {

/// One of the driver's functions, or null. The caller vouches for the parameters' types.
template <class... Parameters>
auto driver_function(const char* name) {
  static void* const driver = dlopen("libcuda.so.1", RTLD_NOW);
  return reinterpret_cast<int (*)(Parameters...)>(driver == nullptr ? nullptr
                                                                    : dlsym(driver, name));
}

/// Returns the driver's error code, which for the common errors is the runtime's too.
template <class... Arguments>
int call_driver(const char* name, Arguments... arguments) {
  const auto function = driver_function<Arguments...>(name);
  return function == nullptr ? error_code::insufficient_driver : function(arguments...);
}

}  // namespace warpbook
