/// @file
/// The `warpbook` command's verbs. Each takes the arguments that follow its name.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/base/command_line.h"
#include "common/base/error.h"
#include "common/checker/program.h"

namespace warpbook {

using Words = std::vector<std::string>;

ExitStatus check_command(const Words& arguments);
ExitStatus explain_command(const Words& arguments);
ExitStatus nvcc_command(const Words& arguments);
ExitStatus list_command(const Words& arguments);
ExitStatus hint_command(const Words& arguments);
ExitStatus watch_command(const Words& arguments);
ExitStatus reset_command(const Words& arguments);
ExitStatus doctor_command(const Words& arguments);
ExitStatus fingerprint_command(const Words& arguments);
ExitStatus vet_command(const Words& arguments);
ExitStatus record_command(const Words& arguments);
ExitStatus compare_command(const Words& arguments);
ExitStatus handout_command(const Words& arguments);
ExitStatus autograder_command(const Words& arguments);
ExitStatus submit_command(const Words& arguments);
ExitStatus grade_command(const Words& arguments);

/// `--time-limit` and `--memory-limit`.
class LimitFlags {
 public:
  explicit LimitFlags(CommandLine& line, Limits defaults = {}) : defaults_(defaults) {
    line.option(
        "--time-limit", "SECONDS", seconds_,
        "Stop a run after this long. The default is " + std::to_string(defaults.seconds) + ".");
    line.option(
        "--memory-limit", "MIB", mebibytes_,
        "Stop it at this much memory. The default is " + std::to_string(defaults.mebibytes) + ".");
  }

  [[nodiscard]] Limits value() const {
    Limits limits = defaults_;
    if (seconds_) limits.seconds = whole_number(*seconds_, "--time-limit", 1, 86'400);
    if (mebibytes_) limits.mebibytes = whole_number(*mebibytes_, "--memory-limit", 16, 1'000'000);
    return limits;
  }

 private:
  Limits defaults_;
  std::optional<std::string> seconds_;
  std::optional<std::string> mebibytes_;
};

}  // namespace warpbook
