#include "common/cli/check_several.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "common/base/error.h"
#include "common/base/text.h"
#include "common/classroom/gradebook.h"
#include "common/workbook/catalogue.h"
#include "common/workbook/marking.h"

namespace warpbook {
namespace {

/// One empty or missing file should not hide the other marks.
CheckResult result_of(const Exercise& exercise, const CheckOptions& options) {
  try {
    return mark_own_work(exercise, options);
  } catch (const UsageError& error) {
    return {.faults = {{"bad_call", error.what()}}};
  }
}

Grade grade_of(const Exercise& exercise, const CheckResult& result) {
  using Status = Grade::Status;
  if (result.verdict == Verdict::pass) return {Status::pass};
  if (result.verdict == Verdict::skipped) return {Status::untouched};
  if (!result.is_correct) return {Status::fail};
  return {exercise.starts_correct() ? Status::still_slow : Status::over_budget};
}

}  // namespace

Verdict check_several(const std::vector<Exercise>& exercises, const CheckOptions& options,
                      bool as_json) {
  should_use_gpu(options.backend);
  Table table{{"exercise", "status", "points", "first fault"}};
  Json json{{"verdict", ""}, {"faults", Json::array()}, {"exercises", Json::array()}};
  Verdict verdict = Verdict::skipped;
  std::string first_failed;
  int points = 0;
  for (const Exercise& exercise : exercises) {
    const CheckResult result = result_of(exercise, options);
    const Grade grade = grade_of(exercise, result);
    points += grade.points();
    if (verdict != Verdict::fail && result.verdict != Verdict::skipped) verdict = result.verdict;
    if (result.verdict == Verdict::fail && first_failed.empty()) first_failed = exercise.number;
    table.rows.push_back({exercise.label(), grade.status_text(), std::to_string(grade.points()),
                          result.faults.empty() ? "" : replaced(result.faults[0].kind, "_", " ")});
    for (const Fault& fault : result.faults) json["faults"].push_back(fault);
    json["exercises"].push_back({{"exercise", exercise.number},
                                 {"verdict", name_of(result.verdict)},
                                 {"points", grade.points()}});
  }
  json["verdict"] = name_of(verdict);
  if (as_json) {
    fmt::print("{}", json_text(json));
    return verdict;
  }
  fmt::print("{}\n{} of {} points.\n", table.text(), points, Grade::full_points * exercises.size());
  if (!first_failed.empty())
    fmt::print("`{} check {}` says what is wrong with that one.\n", own_command(), first_failed);
  return verdict;
}

}  // namespace warpbook
