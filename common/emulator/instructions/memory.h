/// @file
/// What loads, stores and atomics have in common.
#pragma once

#include "common/emulator/instructions/statement.h"
#include "common/emulator/machine/request.h"

namespace warpbook::emulator {

/// The addresses that an operation has as its first inputs.
inline Addresses addresses_of(const Warp& warp, const Op& op) {
  return {warp.row(op.in[0]), warp.row(op.in[1]), op.immediate};
}

/// How an instruction orders itself against other threads.
struct Ordering {
  Manner manner = Manner::plain;
  bool releases = false;
  Scope scope = Scope::device;
  std::optional<Acquires> acquires{};  ///< If the instruction says.
};

/// Takes the modifiers for ordering, scope and caching. The emulator has no caches.
Ordering take_ordering(Statement& statement);

/// Emits an access to the address in operand `address`, after a fence if it releases.
Op& emit_access(Statement& statement, Role role, Handler run, std::size_t address,
                ptx::StateSpace space, Ordering ordering, Rows out, const Rows& values);

void emit_fence(Builder& builder);

/// Stops the kernel with a fault of this kind. `words` say what the thread does.
void misuse(Warp& warp, const Op& op, int lane, const char* fault, std::string words,
            const char* advice);

/// Loads words into these rows. A lane with no usable address gets zeros.
inline void load_words(Warp& warp, Access& access, const Addresses& addresses, LaneMask lanes,
                       const std::array<Row*, 4>& words) {
  const LaneMask refused = make_request(warp, access, addresses, lanes, [&] {
    for (int word = 0; word * word_bytes < access.width; ++word) {
      read_word(warp, access, word, *words[word]);
    }
  });
  for (int word = 0; refused != 0 && word * word_bytes < access.width; ++word) {
    assign(*words[word], Row{}, refused);
  }
}

}  // namespace warpbook::emulator
