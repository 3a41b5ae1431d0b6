#include <fmt/format.h>

#include <array>
#include <nlohmann/json.hpp>

#include "common/cli/check_several.h"
#include "common/cli/commands.h"
#include "common/workbook/catalogue.h"
#include "common/workbook/marking.h"
#include "common/workbook/progress.h"

namespace warpbook {
namespace {

struct CheckRequest {
  std::string subject;
  std::string problem;
  std::string answer;
  bool anyway = false;
  bool all = false;
  bool as_json = false;
  CheckOptions options;
};

CheckResult check_file(const CheckRequest& request) {
  const Program program(request.subject, request.problem, Backend::emulator,
                        request.options.limits);
  CheckResult result = judge(program, request.subject, request.problem, request.options);
  fmt::print("{}", request.as_json ? json_text(result)
                                   : headline(result, request.subject) + details_text(result));
  return result;
}

CheckResult check_exercise(const CheckRequest& request) {
  const std::optional<Exercise> exercise =
      request.subject.empty() ? named_or_next_exercise("") : exercise_meant_by(request.subject);
  if (!exercise) {
    read_file(request.subject);
    throw UsageError(
        fmt::format("{} is no exercise, so say what it solves: --as transpose, --as matmul, or any "
                    "other problem.",
                    request.subject));
  }
  const bool is_own_work = request.answer.empty();
  const bool is_forced =
      !is_own_work || (request.anyway && ExerciseProgress(*exercise).stage() == Stage::not_started);
  CheckResult result =
      is_forced ? mark(*exercise, is_own_work ? exercise->file : fs::path(request.answer),
                       request.options)
                : mark_own_work(*exercise, request.options);
  if (request.as_json) {
    Json json = result;
    json["exercise"] = exercise->number;
    json["correct"] = result.is_correct;
    json["text"] = marking_text(*exercise, result);
    fmt::print("{}", json_text(json));
  } else {
    fmt::print("{}{}", marking_text(*exercise, result),
               is_own_work ? "\n" + follow_up_text(*exercise, result) : "");
  }
  return result;
}

}  // namespace

ExitStatus check_command(const Words& arguments) {
  CheckRequest request;
  CommandLine line("warpbook check", "Checks an exercise, or any file against a problem.");
  line.option("subject", "EXERCISE|FILE", request.subject,
              "A number, a name or a path, or a list of chapters and exercises, as in 2 or "
              "1-3,4.2. The default is the next exercise.");
  line.option("--as", "PROBLEM", request.problem,
              "What the file solves, such as transpose or matmul.");
  line.flag("--anyway", request.anyway, "Check an exercise even if it has not been started.");
  line.option("--answer", "FILE", request.answer, "Check this file in the exercise's place.");
  line.refuse_empty("--answer");
  line.flag("--all", request.all, "Check every exercise that has been started.");
  line.list("--also", "SIZE|PROBLEM", request.options.more_cases,
            "An exercise must pass at this size too, or as this problem.");
  line.choice("--backend", request.options.backend, {"gpu", "emulator"},
              "The emulator always runs. By default, so does a GPU if there is one.");
  line.flag("--json", request.as_json, "Print one JSON object, and nothing else.");
  const LimitFlags limits(line);
  if (!line.parse(arguments)) return ExitStatus::success;
  request.options.limits = limits.value();
  if (!request.problem.empty() && (request.subject.empty() || !request.answer.empty())) {
    throw UsageError("--as takes one file: warpbook check FILE.cu --as transpose.");
  }
  if (!request.problem.empty() && !request.options.more_cases.empty())
    throw UsageError("--also goes with an exercise, and not with --as.");

  constexpr std::array statuses{ExitStatus::success, ExitStatus::wrong, ExitStatus::skipped};
  if (request.all || (request.problem.empty() && names_several(request.subject))) {
    if (!request.answer.empty() || !request.problem.empty() || request.anyway)
      throw UsageError("--answer, --as and --anyway go with one exercise or file.");
    const Verdict verdict =
        check_several(chosen_exercises(request.subject), request.options, request.as_json);
    return statuses.at(static_cast<std::size_t>(verdict));
  }
  const CheckResult result =
      request.problem.empty() ? check_exercise(request) : check_file(request);
  return statuses.at(static_cast<std::size_t>(result.verdict));
}

}  // namespace warpbook
