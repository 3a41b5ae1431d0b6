/// @file
/// Several ways to solve one problem, and how each did.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/timing/measurement.h"
#include "common/verify/call.h"

namespace warpbook {

enum class Role {
  lesson,      ///< A kernel of the workbook's own.
  rival,       ///< The same, and it also takes turns with every other step.
  experiment,  ///< A kernel whose launch may be refused, and that is a result.
  mistake,     ///< A kernel that is wrong on purpose. It is never timed.
  baseline,    ///< A library's answer. It takes turns with every other step.
  ceiling,     ///< The same, but it does easier work, so its output is not checked.
  host,        ///< CPU code, which gets host pointers.
};

/// The compute capabilities that can run a step. The emulator counts as 8.0, unless it is named.
struct Needs {
  int capability = 0;
  bool exactly = false;  ///< Later cards lack its instructions too.
  bool or_emulator = false;
};

struct Step {
  std::string name;
  Call call;
  Role role = Role::lesson;
  Needs needs{};
  /// In place of `call`. It is not timed, and gives the call that is, which keeps whatever was set
  /// up for it: a plan, a graph, or the inputs in another format.
  std::function<Call(const Arguments&)> set_up{};
  Call reset{};  ///< Runs before every call, and is not timed.

  [[nodiscard]] Call ready_for(const Arguments& arguments) const {
    return set_up ? set_up(arguments) : call;
  }

  [[nodiscard]] bool is_yardstick() const {
    return role == Role::rival || role == Role::baseline || role == Role::ceiling;
  }
  [[nodiscard]] bool is_lesson() const { return role == Role::lesson || role == Role::rival; }
  [[nodiscard]] bool is_own_kernel() const {
    return is_lesson() || role == Role::experiment || role == Role::mistake;
  }
};

struct Study {
  std::string name;
  const Problem& problem;
  std::vector<Step> steps;
  /// The one input set to run on. By default, steps are verified on all, and timed on the first.
  std::string input_set{};
  /// Times by the host's clock, until the device is idle: where launches or streams are the
  /// subject.
  bool uses_wall_clock = false;

  /// The names of the lesson's own steps.
  [[nodiscard]] std::vector<std::string> lesson_steps() const {
    std::vector<std::string> names;
    for (const Step& step : steps) {
      if (step.is_lesson()) names.push_back(step.name);
    }
    return names;
  }
};

inline constexpr const char* verified = "ok";

struct StepResult {
  Step step;
  std::string verdict;  ///< `verified`, or what stood in the way.
  std::optional<Measurement> time{};
  std::optional<double> error{};  ///< The norm of the errors, over that of the expected output.

  [[nodiscard]] bool is_verified() const { return verdict == verified; }
  /// Whether CUDA would not launch it.
  [[nodiscard]] bool was_refused() const { return verdict == refused_verdict; }

  static constexpr const char* refused_verdict = "refused";
};

using Score = StepResult;  ///< Its name in older chapters.

}  // namespace warpbook
