/// @file
/// A stack of its own for each CUDA thread, so that it can stop at a barrier and go on later.
#pragma once

#include <unistd.h>

#include <boost/context/detail/fcontext.hpp>
#include <utility>
#include <vector>

#include "common/emulator/memory/pages.h"

namespace warpbook::emulator {

namespace context = boost::context::detail;

/// Hands out stacks, the most recently used first: threads that meet no barrier all share one.
class StackPool {
 public:
  static constexpr std::size_t stack_bytes = std::size_t{640} << 10;

  AddressRange take() {
    if (free_.empty()) {
      const std::size_t guard = sysconf(_SC_PAGESIZE);
      const AddressRange whole = all_.emplace_back(guard + stack_bytes).range();
      Pages::protect({whole.start, guard}, PROT_NONE);
      // Tops that all lay at the same offset in a page would fight over a few cache sets.
      const std::size_t stagger = all_.size() % 61 * 192;
      return {whole.start + guard, stack_bytes - stagger};
    }
    const AddressRange stack = free_.back();
    free_.pop_back();
    return stack;
  }

  void give_back(AddressRange stack) { free_.push_back(stack); }

 private:
  std::vector<Pages> all_;
  std::vector<AddressRange> free_;
};

/// Uses Boost.Context's bare switch. Its `fiber` class unwinds an unfinished stack by throwing,
/// and a faulty kernel's stack must simply be dropped.
class Fiber {
 public:
  /// `entry` must not return: it ends with a last suspend().
  void prepare(AddressRange stack, void (*entry)()) {
    stack_ = stack;
    entry_ = entry;
    other_side_ = context::make_fcontext(pointer_to(stack.start + stack.bytes), stack.bytes, start);
  }

  [[nodiscard]] bool has_stack() const { return stack_.bytes != 0; }
  [[nodiscard]] AddressRange stack() const { return stack_; }
  AddressRange release_stack() { return std::exchange(stack_, {}); }

  /// From the scheduler into the fiber.
  void resume() { switch_sides(); }
  /// From the fiber, or from a signal handler that interrupted it, back to the scheduler.
  void suspend() { switch_sides(); }

 private:
  static void start(context::transfer_t from) {
    auto* fiber = static_cast<Fiber*>(from.data);
    fiber->other_side_ = from.fctx;
    fiber->entry_();
  }

  void switch_sides() { other_side_ = context::jump_fcontext(other_side_, this).fctx; }

  AddressRange stack_;
  void (*entry_)() = nullptr;
  context::fcontext_t other_side_ = nullptr;
};

}  // namespace warpbook::emulator
