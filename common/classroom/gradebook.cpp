#include "common/classroom/gradebook.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <random>

#include "common/base/command_line.h"
#include "common/base/error.h"
#include "common/base/text.h"
#include "common/report/json.h"

namespace warpbook {
namespace {

constexpr const char* format_field = "warpbook_gradebook_format";
constexpr int largest_seed = 2'000'000'000;

/// In the order of Grade::Status.
const std::vector<std::string> status_names{"pass",      "over budget", "still slow", "fail",
                                            "untouched", "missing",     "skipped"};

Json json_of(const Grade& grade) {
  Json json{{"status", grade.status_text()},
            {"points", grade.points()},
            {"basis", grade.basis},
            {"feedback", grade.feedback}};
  if (!grade.mistake.empty()) json.update({{"mistake", grade.mistake}, {"message", grade.message}});
  if (grade.handed_in) json["handed_in"] = *grade.handed_in;
  if (grade.is_marked_late) json["marked_late"] = true;
  return json;
}

Grade grade_in(const Json& entry, const fs::path& file, const std::string& number) {
  const auto name = std::ranges::find(status_names, entry.at("status").get<std::string>());
  if (name == status_names.end()) {
    throw UsageError(fmt::format(
        "cannot use {}: the status of {} is none of {}. To change a mark, use adjustments.csv.",
        display_path(file), printable(number), join(status_names, ", ")));
  }
  return {
      static_cast<Grade::Status>(name - status_names.begin()),
      entry.at("feedback"),
      entry.at("basis"),
      entry.value("mistake", ""),
      entry.value("message", ""),
      entry.contains("handed_in") ? std::optional(entry["handed_in"].get<Time>()) : std::nullopt,
      entry.value("marked_late", false)};
}

}  // namespace

void make_private_folder(const fs::path& folder) {
  const bool is_new = entries_of(folder).empty();
  if (!fs::exists(folder / ".gitignore")) write_file(folder / ".gitignore", "*\n");
  if (is_new) fs::permissions(folder, fs::perms::owner_all);
}

const std::string& Grade::status_text() const {
  return status_names.at(static_cast<std::size_t>(status));
}

Gradebook::Gradebook(fs::path folder, const std::optional<std::string>& seed)
    : folder_(std::move(folder)) {
  const fs::path file = folder_ / "seed.txt";
  if (seed) seed_ = std::to_string(whole_number(*seed, "--seed", 0, largest_seed));
  if (fs::exists(file)) {
    const std::string kept = std::to_string(
        whole_number(trim(without_bom(read_file(file))), display_path(file), 0, largest_seed));
    if (seed && seed_ != kept)
      throw UsageError(
          fmt::format("{} was graded with another seed. Choose another --out.", folder_.string()));
    seed_ = kept;
    make_private_folder(folder_);
    return;
  }
  if (!entries_of(folder_).empty()) {
    throw UsageError(fmt::format("{} holds other files, and no seed.txt. Choose another --out.",
                                 folder_.string()));
  }
  if (!seed) seed_ = std::to_string(std::random_device()() % largest_seed);
  make_private_folder(folder_);
  write_file(file, seed_ + "\n");
}

Record Gradebook::read(const std::string& key) const {
  const fs::path file = folder_ / "results" / (key + ".json");
  Record record{key, {printable(key)}};
  if (!fs::exists(file)) return record;
  try {
    const Json json = Json::parse(read_file(file));
    if (json.at(format_field).get<int>() > gradebook_format) {
      throw UsageError(fmt::format("cannot use {}: it is from a newer Warpbook. Update this one.",
                                   display_path(file)));
    }
    record.person = {json.at("student"), json.value("ids", std::vector<std::string>())};
    for (const auto& [number, entry] : json.at("exercises").items())
      record.grades[number] = grade_in(entry, file, number);
    for (const Json& change : json.value("changes", Json::array()))
      record.changes.push_back(
          {change.at("time"), change.at("exercise"), change.at("before"), change.at("after")});
  } catch (const Json::exception& error) {
    throw UsageError(
        fmt::format("cannot use {}: it is damaged ({}). Remove it to grade that student again.",
                    display_path(file), error.what()));
  }
  return record;
}

std::vector<Record> Gradebook::read_all() const {
  std::vector<Record> records;
  for (const fs::path& file : entries_of(folder_ / "results")) {
    if (file.extension() == ".json") records.push_back(read(file.stem()));
  }
  std::ranges::sort(records, {}, &Record::key);
  return records;
}

void Gradebook::write(const Record& record) const {
  Json json{{format_field, gradebook_format},
            {"student", printable(record.person.name)},
            {"exercises", Json::object()}};
  if (!record.person.ids.empty()) json["ids"] = record.person.ids;
  for (const auto& [number, grade] : record.grades) json["exercises"][number] = json_of(grade);
  for (const auto& [time, exercise, before, after] : record.changes)
    json["changes"].push_back(
        {{"time", time}, {"exercise", exercise}, {"before", before}, {"after", after}});
  write_file(folder_ / "results" / (record.key + ".json"), json_text(json));
}

void Gradebook::rename(const std::string& key, const std::string& new_key) const {
  for (const auto& [folder, ending] : {std::pair{"results", ".json"}, {"feedback", ".txt"}}) {
    const fs::path file = folder_ / folder / (key + ending);
    if (fs::exists(file)) fs::rename(file, folder_ / folder / (new_key + ending));
  }
}

std::optional<Grade> Gradebook::recall(const std::string& check) const {
  const fs::path file = folder_ / "checks" / (check + ".json");
  if (!fs::exists(file)) return std::nullopt;
  try {
    return grade_in(Json::parse(read_file(file)), file, "this check");
  } catch (const Json::exception&) {
    return std::nullopt;  // It costs only the time to check again.
  }
}

void Gradebook::remember(const std::string& check, const Grade& grade) const {
  write_file(folder_ / "checks" / (check + ".json"), json_text(json_of(grade)));
}

}  // namespace warpbook
