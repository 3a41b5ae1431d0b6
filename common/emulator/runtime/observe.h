/// @file
/// The way from a hook to the checks.
#pragma once

#include "common/emulator/runtime/multiprocessor.h"

namespace warpbook::emulator {

/// Shows an access to the inspector, if a kernel is making it. Like caller(), it must be inlined
/// into the very function that traced code calls.
[[gnu::always_inline]] inline void observe(const volatile void* address, std::size_t bytes,
                                           bool is_store, Manner manner = Manner::plain,
                                           Form form = Form::whole) {
  Lane* const lane = observed_lane;
  if (lane == nullptr || bytes == 0) return;
  Inspector& inspector = lane->multiprocessor->inspector();
  if (inspector.is_private(*lane, address_of(address))) return;
  const Caller from = caller();
  const InRuntime in_runtime;
  if (bytes != word_bytes || manner != Manner::plain || form != Form::whole ||
      address_of(address) % word_bytes != 0) {
    inspector.inspect(*lane, from, {address_of(address), bytes, is_store, manner, form});
  } else if (is_store) {
    inspector.inspect_word<true>(*lane, from, address_of(address) / word_bytes);
  } else if (!inspector.trace_settled_load(*lane, from, address_of(address))) {
    inspector.inspect_word<false>(*lane, from, address_of(address) / word_bytes);
  }
}

}  // namespace warpbook::emulator
