/// @file
/// The parts of the rewrite. The macros that they insert are in `include/emulated/`.
#pragma once

#include "common/emulator/rewrite/edits.h"
#include "common/emulator/rewrite/tokens.h"

namespace warpbook::emulator {

/// `kernel<<<grid, block>>>(...)` becomes a call of the emulator's launcher.
void rewrite_launches(const Tokens& tokens, Edits& edits);

/// Each `__shared__` variable becomes a reference into the running block's memory, and each
/// `__device__` or `__constant__` variable is made known to the emulator.
void rewrite_variables(const Tokens& tokens, Edits& edits);

/// Each kernel tells the emulator its name, its pointers' names and where it returns early.
void rewrite_kernels(const Tokens& tokens, Edits& edits);

/// A block that begins with a loop gets a statement before it. If the block is a loop's body, the
/// two loops would otherwise jump back to one address, and could not be told apart.
void mark_loop_heads(const Tokens& tokens, Edits& edits);

/// CUDA that the emulator lacks becomes a compile error that names the feature. It is left to the
/// compiler to raise, so that code under a false `#if` does no harm.
void refuse_unsupported(const Tokens& tokens, Edits& edits);

/// Whether the word at `index` takes brackets that only decorate a declaration.
inline bool is_attribute(const Tokens& tokens, int index) {
  return tokens.is_any(index, {"alignas", "__align__", "__attribute__", "__launch_bounds__",
                               "__maxnreg__", "decltype", "noexcept"});
}

}  // namespace warpbook::emulator
