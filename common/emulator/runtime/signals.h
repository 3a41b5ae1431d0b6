/// @file
/// Turns crashes and hangs into faults with a source line.
#pragma once

#include "common/emulator/memory/pages.h"

namespace warpbook::emulator {

/// With `catch_termination`, SIGTERM saves the report so far before it ends the process.
void install_signal_handlers(bool catch_termination);

/// Gives this OS thread's handlers a stack, so that they work when its own has overflowed.
Pages install_signal_stack();

/// While one lives, a lane that spins with no hook in its loop, as in `while (true) {}`, is
/// stopped. It counts CPU time, so waiting at a debugger's breakpoint does not set it off.
class Watchdog {
 public:
  Watchdog();
  ~Watchdog();
  Watchdog(const Watchdog&) = delete;
  Watchdog& operator=(const Watchdog&) = delete;
};

}  // namespace warpbook::emulator
