#include "common/emulator/runtime/signals.h"

#include <sys/time.h>
#include <ucontext.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstring>

#include "common/emulator/checks/control_faults.h"
#include "common/emulator/checks/memory_faults.h"
#include "common/emulator/runtime/device.h"
#include "common/emulator/runtime/multiprocessor.h"

// These handlers allocate, which is safe only because of where they interrupt: in a kernel's own
// code, which holds no lock, or on the way out of the process, where a parent's time limit remains.

namespace warpbook::emulator {
namespace {

constexpr int tick_microseconds = 250'000;
constexpr int ticks_until_stuck = 4;

/// The interrupted instruction, plus one, so that it reads like a return address.
std::uintptr_t interrupted_at(void* context) {
  const mcontext_t& registers = static_cast<ucontext_t*>(context)->uc_mcontext;
#ifdef __aarch64__
  return registers.pc + 1;
#else
  return registers.gregs[REG_RIP] + 1;
#endif
}

Backtrace lane_backtrace(const Lane& lane, void* context) {
  const CallStack::Frame& frame = lane.calls.top();
  Backtrace where = lane.multiprocessor->block().sites.backtrace(frame.call);
  where.insert(where.begin(), {interrupted_at(context), frame.last_pc});
  return where;
}

/// Ends the process as `signal` would have, had there been no handler.
void die_of(int signal) {
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void crash_on_host(int signal, std::uintptr_t address, void* context) {
  static volatile std::sig_atomic_t crashing = 0;
  if (crashing != 0) return die_of(signal);
  crashing = 1;

  Backtrace where = host_backtrace();
  std::replace(where.begin(), where.end(), interrupted_at(context) - 1, interrupted_at(context));
  Device& device = Device::get();
  const Array* array = signal == SIGSEGV ? device.memory.find(address) : nullptr;
  device.report({array != nullptr && array->space == Space::device
                     ? device_pointer_on_host(*array, address, where)
                     : Finding{"crash",
                               fmt::format("Host code crashed: {}.", strsignal(signal)),
                               {{where, "here"}}}});
  if (device.crash_handler) device.crash_handler();
  device.save_report();
  std::fflush(nullptr);
  std::_Exit(static_cast<int>(ExitStatus::wrong));
}

void on_crash_signal(int signal, siginfo_t* info, void* context) {
  Lane* const lane = running_lane;
  if (lane == nullptr) return crash_on_host(signal, address_of(info->si_addr), context);
  observed_lane = nullptr;
  const Block& block = lane->multiprocessor->block();
  block.abandon(*lane, crashed_thread(block, *lane, signal, lane_backtrace(*lane, context)),
                signal == SIGABRT ? cudaErrorAssert : cudaErrorLaunchFailure);
}

void on_tick(int /*signal*/, siginfo_t* /*info*/, void* context) {
  static thread_local std::uint64_t last_switches = 0;
  static thread_local int idle_ticks = 0;
  static const AddressRange program = find_image().whole;
  Lane* const lane = observed_lane;
  if (lane == nullptr) return;
  const std::uint64_t switches = lane->multiprocessor->switches();
  idle_ticks = std::exchange(last_switches, switches) == switches ? idle_ticks + 1 : 0;
  if (idle_ticks < ticks_until_stuck || !program.contains(interrupted_at(context))) return;

  observed_lane = nullptr;
  const Block& block = lane->multiprocessor->block();
  block.abandon(*lane, stuck_thread(block, *lane, lane_backtrace(*lane, context)),
                cudaErrorLaunchTimeout);
}

void on_termination(int signal, siginfo_t* /*info*/, void* /*context*/) {
  observed_lane = nullptr;
  Device::get().save_report();
  die_of(signal);
}

void handle(int signal, void (*handler)(int, siginfo_t*, void*)) {
  struct sigaction action {};
  action.sa_sigaction = handler;
  // A handler that abandons a lane never returns, so its signal must not stay blocked.
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER | SA_RESTART;
  sigaction(signal, &action, nullptr);
}

void set_ticks(int microseconds) {
  const itimerval timer{{0, microseconds}, {0, microseconds}};
  setitimer(ITIMER_VIRTUAL, &timer, nullptr);
}

}  // namespace

void install_signal_handlers(bool catch_termination) {
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT}) {
    handle(signal, on_crash_signal);
  }
  handle(SIGVTALRM, on_tick);
  if (catch_termination) handle(SIGTERM, on_termination);
}

Pages install_signal_stack() {
  stack_t stack{};
  sigaltstack(nullptr, &stack);
  if ((stack.ss_flags & SS_DISABLE) == 0) return {};
  Pages pages(std::size_t{1} << 20);
  stack = {.ss_sp = pages.data(), .ss_flags = 0, .ss_size = pages.range().bytes};
  sigaltstack(&stack, nullptr);
  return pages;
}

Watchdog::Watchdog() { set_ticks(tick_microseconds); }
Watchdog::~Watchdog() { set_ticks(0); }

}  // namespace warpbook::emulator
