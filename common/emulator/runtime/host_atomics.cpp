// ThreadSanitizer's instrumentation turns C++'s own atomics, such as those in std::shared_ptr and
// in the guards of static variables, into these calls. They only have to work.
#include <cstdint>

// The compiler chooses these names and signatures, and the macros' arguments are types.
// NOLINTBEGIN(bugprone-reserved-identifier)
// NOLINTBEGIN(bugprone-macro-parentheses, readability-non-const-parameter)

#define WARPBOOK_UPDATE(T, bits, name, builtin)                        \
  T __tsan_atomic##bits##_##name(T* address, T value, int /*order*/) { \
    return builtin(address, value, __ATOMIC_SEQ_CST);                  \
  }

#define WARPBOOK_COMPARE(T, bits, name)                                                   \
  int __tsan_atomic##bits##_##name(T* address, T* expected, T value, int /*order*/,       \
                                   int /*failure_order*/) {                               \
    return __atomic_compare_exchange_n(address, expected, value, false, __ATOMIC_SEQ_CST, \
                                       __ATOMIC_SEQ_CST);                                 \
  }

#define WARPBOOK_ATOMICS(T, bits)                                                              \
  T __tsan_atomic##bits##_load(const T* address, int /*order*/) {                              \
    return __atomic_load_n(address, __ATOMIC_SEQ_CST);                                         \
  }                                                                                            \
  void __tsan_atomic##bits##_store(T* address, T value, int /*order*/) {                       \
    __atomic_store_n(address, value, __ATOMIC_SEQ_CST);                                        \
  }                                                                                            \
  T __tsan_atomic##bits##_compare_exchange_val(T* address, T expected, T value, int /*order*/, \
                                               int /*failure_order*/) {                        \
    return __sync_val_compare_and_swap(address, expected, value);                              \
  }                                                                                            \
  WARPBOOK_COMPARE(T, bits, compare_exchange_strong)                                           \
  WARPBOOK_COMPARE(T, bits, compare_exchange_weak)                                             \
  WARPBOOK_UPDATE(T, bits, exchange, __atomic_exchange_n)                                      \
  WARPBOOK_UPDATE(T, bits, fetch_add, __atomic_fetch_add)                                      \
  WARPBOOK_UPDATE(T, bits, fetch_sub, __atomic_fetch_sub)                                      \
  WARPBOOK_UPDATE(T, bits, fetch_and, __atomic_fetch_and)                                      \
  WARPBOOK_UPDATE(T, bits, fetch_or, __atomic_fetch_or)                                        \
  WARPBOOK_UPDATE(T, bits, fetch_xor, __atomic_fetch_xor)

extern "C" {
WARPBOOK_ATOMICS(std::uint8_t, 8)
WARPBOOK_ATOMICS(std::uint16_t, 16)
WARPBOOK_ATOMICS(std::uint32_t, 32)
WARPBOOK_ATOMICS(std::uint64_t, 64)

void __tsan_atomic_thread_fence(int /*order*/) { __atomic_thread_fence(__ATOMIC_SEQ_CST); }
void __tsan_atomic_signal_fence(int /*order*/) {}
}

// NOLINTEND(bugprone-macro-parentheses, readability-non-const-parameter)
// NOLINTEND(bugprone-reserved-identifier)
