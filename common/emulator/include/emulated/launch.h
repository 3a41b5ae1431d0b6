/// @file
/// What the rewrite turns `kernel<<<grid, block>>>(arguments)` into.
#pragma once

#include "declarations.h"
#include "services.h"

namespace warpbook::emulator {

/// Copies the arguments, as a real launch does, and runs the grid.
template <class Kernel, class... Arguments>
void launch_with(const LaunchConfig& config, Kernel kernel, const void* function,
                 Arguments... arguments) {
  const auto bound = [kernel, arguments...] { kernel(arguments...); };
  const auto run = [](const void* call) { (*static_cast<decltype(&bound)>(call))(); };
  launch(config, {run, &bound, sizeof bound, function});
}

/// A launch of one known function. Its arguments convert as in any call, `NULL` and braces too.
template <class... Parameters>
struct FunctionLaunch {
  void (*kernel)(Parameters...);
  LaunchConfig config;

  void operator()(Parameters... arguments) const {
    launch_with(config, kernel, reinterpret_cast<const void*>(kernel), arguments...);
  }
};

/// A launch of a template or an overloaded name, which only the arguments can resolve.
template <class Call>
struct DeducedLaunch {
  Call call;
  LaunchConfig config;

  template <class... Arguments>
  void operator()(Arguments... arguments) const {
    launch_with(config, call, nullptr, arguments...);
  }
};

/// Accepts a name only if it stands for exactly one function.
struct AsFunction {
  template <class... Parameters>
  FunctionLaunch<Parameters...> operator()(void (*kernel)(Parameters...)) const {
    return {kernel, {}};
  }
};

/// A kernel's name, wrapped twice: `call` calls it, and `probe` shows it to AsFunction.
template <class Call, class Probe>
struct NamedKernel {
  Call call;
  Probe probe;
  Place place;

  auto with(dim3 grid, dim3 block, std::size_t shared_bytes = 0, cudaStream_t stream = nullptr) {
    const LaunchConfig config{grid, block, shared_bytes, stream, place};
    if constexpr (std::is_invocable_v<Probe, AsFunction>) {
      auto function_launch = probe(AsFunction{});
      function_launch.config = config;
      return function_launch;
    } else {
      return DeducedLaunch<Call>{call, config};
    }
  }
};

template <class Call, class Probe>
NamedKernel<Call, Probe> named_kernel(Call call, Probe probe, Place place) {
  return {call, probe, place};
}

/// Chevrons that stand alone in a macro, as in `kernel CONFIG(grid, block)(arguments)`. They bind
/// the arguments first, and `->*` then brings in the kernel from their left.
template <class Launch>
struct AwaitingKernel {
  Launch launch;

  template <class... Parameters>
  friend void operator->*(void (*kernel)(Parameters...), const AwaitingKernel& awaiting) {
    awaiting.launch(kernel);
  }
};

inline auto chevrons(Place place, dim3 grid, dim3 block, std::size_t shared_bytes = 0,
                     cudaStream_t stream = nullptr) {
  return [config = LaunchConfig{grid, block, shared_bytes, stream, place}](auto... arguments) {
    const auto launch = [=]<class... Parameters>(void (*kernel)(Parameters...)) {
      FunctionLaunch<Parameters...>{kernel, config}(arguments...);
    };
    return AwaitingKernel<decltype(launch)>{launch};
  };
}

}  // namespace warpbook::emulator

#define WARPBOOK_KERNEL(...)                                                    \
  ::warpbook::emulator::named_kernel(                                           \
      [&](auto&... warpbook_arguments) { __VA_ARGS__(warpbook_arguments...); }, \
      [&](auto warpbook_probe) -> decltype(warpbook_probe(__VA_ARGS__)) {       \
        return warpbook_probe(__VA_ARGS__);                                     \
      },                                                                        \
      WARPBOOK_HERE)
#define WARPBOOK_CHEVRONS(...) ->*::warpbook::emulator::chevrons(WARPBOOK_HERE, __VA_ARGS__)
