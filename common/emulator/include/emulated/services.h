/// @file
/// What rewritten code asks of the emulator's runtime.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "../driver_types.h"
#include "../vector_types.h"

namespace warpbook::emulator {

/// A line of source.
struct Place {
  const char* file;
  int line;
};

/// What an array holds. All zero if that is not known.
struct ElementType {
  unsigned bytes = 0;
  unsigned alignment = 0;
  bool is_struct = false;
  bool is_integer = false;
};

template <class Array>
constexpr ElementType element_type_of() {
  using T = std::remove_all_extents_t<Array>;
  if constexpr (requires { sizeof(T); } && std::is_object_v<T>) {
    return {sizeof(T), alignof(T), std::is_class_v<T>, std::is_integral_v<T>};
  } else {
    return {};
  }
}

/// A `__shared__`, `__device__` or `__constant__` variable.
struct Declaration {
  const char* name;
  Place place;
  std::size_t bytes;
  ElementType element;
  std::size_t extents[3];  ///< Of an array, outermost first. The rest are 0.
};

/// What stands between the chevrons.
struct LaunchConfig {
  dim3 grid;
  dim3 block;
  std::size_t shared_bytes;
  cudaStream_t stream;
  Place place;
};

/// A kernel with its arguments bound.
struct KernelCall {
  void (*run)(const void* arguments);
  const void* arguments;
  std::size_t argument_bytes;
  const void* function;  ///< Null if the kernel's template arguments were deduced.
};

void launch(const LaunchConfig& config, const KernelCall& call);

void* declare_static_shared(const Declaration& declaration);
void* declare_dynamic_shared(const Declaration& declaration);
bool declare_variable(const Declaration& declaration, const volatile void* address, bool constant);

/// True for the first thread of a launch only, which then introduces its kernel.
bool introduce_kernel(const char* name, Place place, unsigned max_threads = 0,
                      unsigned min_blocks = 0, unsigned max_blocks = 0);
void introduce_parameter(const char* name, const volatile void* pointer, ElementType element);
void note_return();

/// Copies the first `source_bytes` of `bytes`, and fills the rest with zeros. It lands at the wait.
void start_copy(void* to_shared, const void* from_global, std::size_t bytes,
                std::size_t source_bytes);
void commit_copies();
void wait_for_copies(std::size_t groups_left);

enum class Shuffle { from_lane, up, down, butterfly };
enum class Reduction { add, min, max, bit_and, bit_or, bit_xor };

/// Waits for the whole block, and returns how many of its threads came with a true predicate.
struct BarrierVotes {
  int in_favour;
  int present;
};
BarrierVotes block_barrier(bool predicate);

std::uint64_t shuffle(Shuffle kind, unsigned mask, std::uint64_t bits, int operand, int width,
                      bool is_integer);
unsigned lanes_matching(unsigned mask, std::uint64_t bits);
long long reduce_across(Reduction kind, unsigned mask, long long value);

}  // namespace warpbook::emulator
