/// @file
/// CUDA's qualifiers, and the macros that the rewrite puts in place of declarations.
#pragma once

#include "services.h"

#define __global__
#define __device__
#define __host__
#define __constant__
#define __managed__
#define __grid_constant__
#define __forceinline__ inline
#define __launch_bounds__(...)
#define __maxnreg__(...)
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __shared__ \
  _Pragma(         \
      "GCC error \"the emulator does not support __shared__ apart from its variable's \
name, or in a header included with <>\"")

namespace warpbook::emulator {

template <class T>
constexpr Declaration declaration_of(const char* name, Place place) {
  return {name,
          place,
          sizeof(T),
          element_type_of<T>(),
          {std::extent_v<T, 0>, std::extent_v<T, 1>, std::extent_v<T, 2>}};
}

template <class T>
T& static_shared(const char* name, Place place) {
  static_assert(sizeof(T) <= 48 * 1024,
                "static shared memory is limited to 48 KiB a block: use extern __shared__");
  return *static_cast<T*>(declare_static_shared(declaration_of<T>(name, place)));
}

/// `T` is the declared type with its empty brackets filled in.
template <class T, class Unbounded = std::remove_extent_t<T>[]>
Unbounded& dynamic_shared(const char* name, Place place) {
  return *static_cast<Unbounded*>(declare_dynamic_shared(declaration_of<T>(name, place)));
}

template <class T>
void name_parameter(const char* name, T* pointer) {
  if constexpr (!std::is_function_v<T>) introduce_parameter(name, pointer, element_type_of<T>());
}

constexpr void loop_head() {}

}  // namespace warpbook::emulator

#define WARPBOOK_HERE (::warpbook::emulator::Place{__FILE__, __LINE__})
#define WARPBOOK_PASTE(left, right) left##right
#define WARPBOOK_HOLDER(name) WARPBOOK_PASTE(WarpbookHolder_, name)

// One reference for each OS thread, which runs one block at a time.
#define WARPBOOK_SHARED(kind, holder, name)         \
  [[maybe_unused]] static thread_local auto& name = \
      ::warpbook::emulator::kind<decltype(WARPBOOK_HOLDER(holder)::name)>(#name, WARPBOOK_HERE)
#define WARPBOOK_STATIC_SHARED(holder, name) WARPBOOK_SHARED(static_shared, holder, name)
#define WARPBOOK_DYNAMIC_SHARED(holder, name) WARPBOOK_SHARED(dynamic_shared, holder, name)

#define WARPBOOK_VARIABLE(name, constant)                                                    \
  [[maybe_unused]] static const bool WARPBOOK_PASTE(warpbook_declared_, name) =              \
      ::warpbook::emulator::declare_variable(                                                \
          ::warpbook::emulator::declaration_of<decltype(name)>(#name, WARPBOOK_HERE), &name, \
          constant)

#define WARPBOOK_INTRODUCE(...) \
  if (::warpbook::emulator::introduce_kernel(__func__, WARPBOOK_HERE __VA_OPT__(, ) __VA_ARGS__))
#define WARPBOOK_PARAMETER(name) ::warpbook::emulator::name_parameter(#name, name)
#define WARPBOOK_LOOP_HEAD() ::warpbook::emulator::loop_head()
#define WARPBOOK_RETURN() ::warpbook::emulator::note_return()
