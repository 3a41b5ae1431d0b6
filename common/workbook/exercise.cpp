#include "common/workbook/exercise.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "common/base/error.h"
#include "common/base/text.h"
#include "common/workbook/numbering.h"
#include "common/workbook/yaml_reader.h"

namespace warpbook {
namespace {

class ManifestReader : YamlReader {
 public:
  ManifestReader(fs::path file, std::vector<std::string> problems)
      : YamlReader(std::move(file), "exercise"),
        problems_(std::move(problems)),
        number_(chapter_number(path().parent_path())) {}

  [[nodiscard]] std::vector<Exercise> read() const {
    const YAML::Node entries = parse();
    if (!entries.IsSequence())
      refuse(entries.Mark(), "this must be a list, with a dash before each exercise.");
    std::vector<Exercise> exercises;
    std::set<std::string> names;
    long position = 0;
    for (const YAML::Node& entry : entries) {
      const Exercise& exercise = exercises.emplace_back(exercise_from(entry, position));
      if (!names.insert(exercise.name).second)
        refuse(entry.Mark(), fmt::format("{} is listed twice.", exercise.name));
    }
    return exercises;
  }

 private:
  [[nodiscard]] double limit_from(const YAML::Node& node) const {
    const auto limit = node.as<double>(-1);
    if (!(limit >= 0)) refuse(node.Mark(), "a budget must be a number, 0 or more.");
    return limit;
  }

  [[nodiscard]] std::vector<Budget> budgets_from(const YAML::Node& map) const {
    expect_keys(map, "budget", metric_names());
    std::vector<Budget> budgets;
    for (const auto& pair : map) {
      const Metric& metric = metric_called(pair.first.Scalar());
      const YAML::Node limits = pair.second;
      if (!limits.IsMap()) {
        budgets.push_back({metric.name, limit_from(limits), metric.unit == Metric::Unit::percent});
        continue;
      }
      expect_keys(limits, "limit", {"at_least", "at_most", "of"});
      if (!limits["at_least"] && !limits["at_most"])
        refuse(limits.Mark(), "give at_least or at_most.");
      if (limits["of"] && metric.source != Metric::Source::traffic)
        refuse(limits["of"].Mark(), "only loads and stores can be those of one operand.");
      if (limits["at_least"] && limits["at_most"] &&
          limit_from(limits["at_least"]) > limit_from(limits["at_most"]))
        refuse(limits.Mark(), "at_least is above at_most, so nothing could pass.");
      for (const bool is_floor : {true, false}) {
        if (const YAML::Node limit = limits[is_floor ? "at_least" : "at_most"])
          budgets.push_back(
              {metric.name, limit_from(limit), is_floor, limits["of"] ? text(limits["of"]) : ""});
      }
    }
    return budgets;
  }

  /// A word can be spelt in another way, or left in dead code. A count cannot.
  static void count_in_place_of_words(Exercise& exercise) {
    if (std::erase(exercise.forbidden, "double") > 0)
      exercise.rules.push_back({"fp64_operations", 0, false});
    if (std::erase(exercise.required, "mma_sync") +
            std::erase(exercise.required, "multiply_16x8x16") >
        0)
      exercise.rules.push_back({"tensor_operations", 1, true});
  }

  /// `position` is that of the exercise before, and becomes this one's. A dropped one leaves a gap.
  [[nodiscard]] Exercise exercise_from(const YAML::Node& entry, long& position) const {
    expect_keys(entry, "field",
                {"file", "title", "problem", "starter", "fails_with", "budgets", "rules",
                 "counted_at", "target", "forbidden", "required", "needs", "hints", "explanation"});
    const std::string file = text(field(entry, "file"));
    ++position;
    const long given = std::min(std::strtol(file.c_str(), nullptr, 10), 999L);
    const std::string next_name = fmt::format("{}_{}", position, file.substr(file.find('_') + 1));
    if (given > position && !fs::exists(path().parent_path() / "exercises" / next_name))
      position = given;
    const std::string prefix = fmt::format("{}_", position);
    if (!file.starts_with(prefix) || !file.ends_with(".cu")) {
      refuse(entry["file"].Mark(),
             fmt::format("exercise {} of a chapter must be called {}NAME.cu.", position, prefix));
    }
    Exercise exercise;
    exercise.chapter = path().parent_path().filename();
    exercise.number = fmt::format("{}.{}", number_, position);
    exercise.file = path().parent_path() / "exercises" / file;
    exercise.name = exercise.file.stem().string().substr(prefix.size());
    exercise.title = text(field(entry, "title"));
    expect_one_of(field(entry, "problem"), "built problem", problems_);
    exercise.problem = text(entry["problem"]);
    const std::string own_problem = exercise.chapter + "." + exercise.problem;
    if (std::count(problems_.begin(), problems_.end(), own_problem) > 0)
      exercise.problem = own_problem;
    exercise.starter = text(field(entry, "starter"));
    exercise.fails_with = text(field(entry, "fails_with"));
    if (entry["budgets"]) exercise.budgets = budgets_from(entry["budgets"]);
    if (entry["rules"]) exercise.rules = budgets_from(entry["rules"]);
    if (entry["counted_at"]) exercise.counted_at = text(entry["counted_at"]);
    if (needs_nvcc(exercise.limits())) {
      exercise.target = field(entry, "target").as<int>(0);
      if (exercise.target <= 0)
        refuse(entry["target"].Mark(), "a target is a number, such as 80 for sm_80.");
    }
    if (entry["forbidden"]) exercise.forbidden = texts(entry["forbidden"]);
    if (entry["required"]) exercise.required = texts(entry["required"]);
    count_in_place_of_words(exercise);
    if (entry["needs"] && (exercise.needs = entry["needs"].as<int>(0)) <= 0) {
      refuse(entry["needs"].Mark(), "a capability is a number, such as 80 for 8.0.");
    }
    exercise.hints = texts(field(entry, "hints"));
    exercise.explanation = text(field(entry, "explanation"));
    return exercise;
  }

  std::vector<std::string> problems_;
  std::string number_;
};

}  // namespace

std::vector<Exercise> read_manifest(const fs::path& manifest,
                                    const std::vector<std::string>& problems) {
  return ManifestReader(manifest, problems).read();
}

std::string fingerprint(std::string_view text) {
  // FNV-1a. It only has to notice an edit: nobody gains by passing their work off as the starter.
  std::uint64_t hash = 0xCBF29CE484222325;
  const std::string content = trim(without_bom(text));
  for (std::size_t index = 0; index < content.size(); ++index) {
    if (content[index] == '\r' && content[index + 1] == '\n') continue;
    hash = (hash ^ static_cast<unsigned char>(content[index] == '\r' ? '\n' : content[index])) *
           0x100000001B3;
  }
  return fmt::format("{:016x}", hash);
}

}  // namespace warpbook
