// CUDA's atomic functions. They are truly atomic, since untraced blocks run on several cores.
#include "common/emulator/include/emulated/atomics.h"

#include <atomic>

#include "common/emulator/runtime/observe.h"

using namespace warpbook::emulator;

namespace {

template <class T, class Update>
[[gnu::always_inline]] inline T update_atomically(T* address, Update update) {
  observe(address, sizeof(T), true, Manner::atomic);
  const InRuntime in_runtime;
  const std::atomic_ref cell(*address);
  T old = cell.load();
  while (!cell.compare_exchange_weak(old, update(old))) {
  }
  return old;
}

}  // namespace

// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is a type.
#define WARPBOOK_DEFINE_ATOMIC(T, name, update)                                             \
  T name(T* address, T value) {                                                             \
    return update_atomically(address, [=]([[maybe_unused]] T old) -> T { return update; }); \
  }
#define WARPBOOK_DEFINE_CAS(T)                                                               \
  T atomicCAS(T* address, T expected, T value) {                                             \
    return update_atomically(address, [=](T old) { return old == expected ? value : old; }); \
  }
// NOLINTEND(bugprone-macro-parentheses)

WARPBOOK_FOR_EACH_ATOMIC(WARPBOOK_DEFINE_ATOMIC)
WARPBOOK_DEFINE_CAS(int)
WARPBOOK_DEFINE_CAS(unsigned)
WARPBOOK_DEFINE_CAS(unsigned short)
WARPBOOK_DEFINE_CAS(unsigned long long)

void __threadfence() {
  const InRuntime in_runtime;
  in_runtime.lane().multiprocessor->block().races.fence();
  std::atomic_thread_fence(std::memory_order_seq_cst);
}
