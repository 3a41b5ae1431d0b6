// Traced code is compiled with ThreadSanitizer's and SanitizerCoverage's instrumentation, but not
// linked with their runtimes. The calls that the compiler inserts come here instead.
#include "common/emulator/runtime/observe.h"

using namespace warpbook::emulator;

namespace {
constexpr bool load = false;
constexpr bool store = true;
}  // namespace

// The compiler and the linker choose these names.
// NOLINTBEGIN(bugprone-reserved-identifier, bugprone-macro-parentheses,
// readability-identifier-naming)
extern "C" {

void* __real_memmove(void* to, const void* from, std::size_t bytes);
void* __real_memset(void* to, int value, std::size_t bytes);

void __sanitizer_cov_trace_pc() {
  Lane* const lane = observed_lane;
  if (lane == nullptr) return;
  const Caller from = caller();
  if (lane->calls.steps_forward(from)) return;
  const InRuntime in_runtime;
  lane->multiprocessor->enter_basic_block(*lane, from);
}

#define WARPBOOK_HOOK_PAIR(prefix, bytes, manner, form)         \
  void prefix##read##bytes(void* address) {                     \
    observe(address, bytes, load, Manner::manner, Form::form);  \
  }                                                             \
  void prefix##write##bytes(void* address) {                    \
    observe(address, bytes, store, Manner::manner, Form::form); \
  }
#define WARPBOOK_HOOKS(bytes)                                       \
  WARPBOOK_HOOK_PAIR(__tsan_, bytes, plain, whole)                  \
  WARPBOOK_HOOK_PAIR(__tsan_volatile_, bytes, is_volatile, whole)   \
  WARPBOOK_HOOK_PAIR(__tsan_unaligned_, bytes, plain, word_by_word) \
  WARPBOOK_HOOK_PAIR(__tsan_unaligned_volatile_, bytes, is_volatile, word_by_word)
WARPBOOK_HOOKS(1)
WARPBOOK_HOOKS(2)
WARPBOOK_HOOKS(4)
WARPBOOK_HOOKS(8)
WARPBOOK_HOOKS(16)

void __tsan_read_range(void* address, std::size_t bytes) {
  observe(address, bytes, load, Manner::plain, Form::word_by_word);
}
void __tsan_write_range(void* address, std::size_t bytes) {
  observe(address, bytes, store, Manner::plain, Form::word_by_word);
}

#define WARPBOOK_COPY_HOOK(name, form)                        \
  void* name(void* to, const void* from, std::size_t bytes) { \
    observe(from, bytes, load, Manner::plain, Form::form);    \
    observe(to, bytes, store, Manner::plain, Form::form);     \
    return __real_memmove(to, from, bytes);                   \
  }
#define WARPBOOK_FILL_HOOK(name)                           \
  void* name(void* to, int value, std::size_t bytes) {     \
    observe(to, bytes, store, Manner::plain, Form::bytes); \
    return __real_memset(to, value, bytes);                \
  }
// clang copies structs with memcpy, or in later versions with __tsan_memcpy.
WARPBOOK_COPY_HOOK(__wrap_memcpy, whole)
WARPBOOK_COPY_HOOK(__tsan_memcpy, whole)
WARPBOOK_COPY_HOOK(__wrap_memmove, bytes)
WARPBOOK_COPY_HOOK(__tsan_memmove, bytes)
WARPBOOK_COPY_HOOK(warpbook_copy_bytes, bytes)
WARPBOOK_FILL_HOOK(__wrap_memset)
WARPBOOK_FILL_HOOK(__tsan_memset)

// Nothing in these concerns a kernel's memory traffic.
void __tsan_init() {}
void __tsan_func_entry(void* /*caller*/) {}
void __tsan_func_exit() {}
void __tsan_vptr_read(void** /*address*/) {}
void __tsan_vptr_update(void** /*address*/, void* /*value*/) {}

}  // extern "C"
// NOLINTEND(bugprone-reserved-identifier, bugprone-macro-parentheses,
// readability-identifier-naming)
