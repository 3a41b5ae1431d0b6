#include "common/base/error.h"

#include <cstdio>
#include <new>

namespace warpbook {
namespace {

int complain(const char* message, ExitStatus status) {
  std::fflush(stdout);
  std::fprintf(stderr, "error: %s\n", message);
  return static_cast<int>(status);
}

}  // namespace

int report_errors(const std::function<ExitStatus()>& body) {
  try {
    return static_cast<int>(body());
  } catch (const Error& error) {
    return complain(error.what(), error.status());
  } catch (const std::bad_alloc&) {
    return complain("this machine ran out of memory. Try a smaller size.", ExitStatus::bad_call);
  } catch (const std::exception& error) {
    return complain(error.what(), ExitStatus::bad_call);
  }
}

}  // namespace warpbook
