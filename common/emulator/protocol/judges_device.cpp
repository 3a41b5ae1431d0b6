// The link to a device that is in the judge's process.
#include <sys/prctl.h>
#include <sys/socket.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <mutex>

#include "common/emulator/protocol/link.h"
#include "common/emulator/protocol/socket.h"

namespace warpbook::emulator::link {
namespace {

/// A program that `warpbook nvcc` has built may be started by hand.
void insist_on_judge() {
  ucred judge{};
  socklen_t bytes = sizeof judge;
  if (getsockopt(protocol::socket_descriptor, SOL_SOCKET, SO_PEERCRED, &judge, &bytes) == 0) return;
  std::fprintf(stderr,
               "error: this program was built for the emulator. Run it with: warpbook explain %s\n",
               program_invocation_name);
  std::_Exit(2);
}

}  // namespace

void start() {
  insist_on_judge();
  prctl(PR_SET_PDEATHSIG, SIGKILL);  // A judge that is killed outright cannot tidy up.
  // What it printed must get out even if it is then stopped.
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
}

protocol::Reply send(const protocol::Message& message) {
  static std::recursive_mutex mutex;  // A crash in here is reported through here.
  static auto* const socket = new protocol::Socket(protocol::socket_descriptor);
  const std::scoped_lock lock(mutex);
  std::optional<protocol::Reply> reply = socket->ask(message);
  if (reply) return std::move(*reply);
  insist_on_judge();
  std::fflush(nullptr);
  std::_Exit(EXIT_SUCCESS);  // The judge has seen enough.
}

int host_file() { return protocol::host_file_descriptor; }

void after_crash() {}

}  // namespace warpbook::emulator::link
