/// @file
/// Exit statuses, and the exception that carries one to `main`.
#pragma once

#include <functional>
#include <stdexcept>
#include <string>

namespace warpbook {

/// What every Warpbook program tells its caller.
enum class ExitStatus {
  success = 0,
  wrong = 1,     ///< A wrong result or a fault.
  bad_call = 2,  ///< A wrong call or an unreadable file.
  skipped = 77,
};

/// A failure whose message is ready for the user: it names the cause and what to do.
class Error : public std::runtime_error {
 public:
  explicit Error(const std::string& message, ExitStatus status = ExitStatus::wrong)
      : std::runtime_error(message), status_(status) {}

  [[nodiscard]] ExitStatus status() const { return status_; }

 private:
  ExitStatus status_;
};

/// The user asked for something that cannot be done.
class UsageError : public Error {
 public:
  explicit UsageError(const std::string& message) : Error(message, ExitStatus::bad_call) {}
};

/// Runs the body of a `main`, and turns what it throws into one message and an exit status.
int report_errors(const std::function<ExitStatus()>& body);

}  // namespace warpbook
