/// @file
/// One memory access by one lane.
#pragma once

#include "common/emulator/trace/call_stack.h"
#include "common/emulator/trace/races.h"

namespace warpbook::emulator {

inline constexpr std::size_t word_bytes = 4;

/// What the compiler knew of an access's type.
enum class Form : std::uint8_t {
  whole,         ///< A scalar, or a copy of something that may be a vector type.
  vector,        ///< One instruction, whatever the array holds.
  word_by_word,  ///< A copy of something that is not aligned as a vector is.
  bytes,         ///< A call of memcpy or memset, which may have any alignment.
};

struct Access {
  std::uintptr_t address;
  std::size_t bytes;
  bool is_store;
  Manner manner = Manner::plain;
  Form form = Form::whole;
};

}  // namespace warpbook::emulator
