#include "common/classroom/layouts.h"

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <map>
#include <regex>

#include "common/base/error.h"
#include "common/base/text.h"

namespace warpbook {
namespace {

/// The groups of a pattern that fits the whole text. None if it does not.
std::vector<std::string> groups_of(const std::regex& pattern, const std::string& text) {
  std::smatch match;
  if (!std::regex_match(text, match, pattern)) return {};
  return {match.begin(), match.end()};
}

std::string shared_start(const std::string& one, const std::string& other) {
  return {one.begin(), std::ranges::mismatch(one, other).in1};
}

/// smithjo_LATE_1234_98765_hw.zip, or LATE_anon_x7Yq2_98765_hw.zip, or smithjo_1234_text.html.
std::optional<Label> canvas_label(const std::string& path) {
  static const std::regex anonymous(
      R"(()(LATE_)?(anon_[^_/]+)_(?:(\d{1,18})_|(?=\w+\.html$))(.+))");
  static const std::regex named(
      R"(([^/ ]*?)_(LATE_|late_)?(\d+)_(?:(\d{1,18})_|(?=\w+\.html$))(.+))");
  std::vector<std::string> groups = groups_of(anonymous, path);
  if (groups.empty()) groups = groups_of(named, path);
  if (groups.empty()) return std::nullopt;
  return Label{.id = groups[3],
               .people = {{groups[1].empty() ? groups[3] : groups[1],
                           {groups[3], canvas_number + groups[3]}}},
               .own_path = groups[5],
               .is_marked_late = !groups[2].empty(),
               .order = std::strtol(groups[4].c_str(), nullptr, 10)};
}

/// Jo Smith_1234_assignsubmission_file_/hw.zip, or the same with no folder.
std::optional<Label> moodle_label(const std::string& path) {
  static const std::regex pattern(R"(([^/]*)_(\d+)_assignsubmission_[a-z]+_?/?(.*))");
  const std::vector<std::string> groups = groups_of(pattern, path);
  if (groups.empty()) return std::nullopt;
  const std::string id = moodle_number + groups[2];
  return Label{id, {{groups[1] == "Participant" ? id : groups[1], {id}}}, groups[3]};
}

/// Homework 1_jsmith_attempt_2027-01-22-16-59-03_hw.zip, and a .txt that has the student's name.
Naming blackboard_naming(const std::vector<HandedFile>& files) {
  static const std::regex pattern(R"(([^/]+)_attempt_(\d{4}(?:-\d\d){5})(?:_(.+)|\.txt))");
  static const std::regex name_line(R"([^:]*: *(.*) \((.+)\) *)");
  std::map<std::string, Person> people;
  std::optional<std::string> shared;
  for (const HandedFile& file : files) {
    const std::vector<std::string> groups = groups_of(pattern, file.path);
    if (groups.empty()) continue;
    const std::string& whose = groups[1];
    shared = shared_start(shared.value_or(whose), whose);
    if (!groups[3].empty() || !file.obstacle.empty()) continue;
    const std::vector<std::string> named =
        groups_of(name_line, split(as_typed(file.text().substr(0, 500)), '\n')[0]);
    if (!named.empty()) people[whose] = {named[1], {named[2]}};
  }
  // Both the assignment's name and a user's may hold underscores, but only the first is everyone's.
  const std::size_t user_start = shared.value_or("").rfind('_') + 1;
  return {"Blackboard's layout", [=](const std::string& path) -> std::optional<Label> {
            const std::vector<std::string> groups = groups_of(pattern, path);
            if (groups.empty()) return std::nullopt;
            const std::string user = groups[1].substr(user_start);
            const Person person =
                people.contains(groups[1]) ? people.at(groups[1]) : Person{user, {user}};
            return Label{groups[1], {person}, groups[3], parse_time(groups[2], "%F-%H-%M-%S")};
          }};
}

/// By each submission's folder. Its keys are Ruby's symbols, and so start with a colon.
std::map<std::string, Label> gradescope_metadata(const HandedFile& file) {
  std::map<std::string, Label> labels;
  try {
    for (const auto& pair : YAML::Load(file.text())) {
      Label& label = labels[pair.first.Scalar()];
      label.time = parse_time(pair.second[":created_at"].as<std::string>(""));
      for (const YAML::Node& submitter : pair.second[":submitters"]) {
        Person& person = label.people.emplace_back(Person{submitter[":name"].as<std::string>("")});
        for (const char* key : {":sid", ":email"}) {
          if (submitter[key] && submitter[key].IsScalar())
            person.ids.push_back(submitter[key].Scalar());
        }
      }
    }
  } catch (const YAML::Exception& error) {
    throw UsageError(fmt::format("cannot read {}: {}.", file.path, printable(error.what())));
  }
  return labels;
}

/// submission_1234/hw.zip, and one file that says whose each is.
Naming gradescope_naming(const std::vector<HandedFile>& files) {
  static const std::regex pattern(R"((submission_\d+)/(.*))");
  static constexpr const char* metadata = "submission_metadata.yml";
  const auto found = std::ranges::find(files, metadata, &HandedFile::path);
  const auto labels =
      found == files.end() ? std::map<std::string, Label>() : gradescope_metadata(*found);
  return {"Gradescope's layout", [=](const std::string& path) -> std::optional<Label> {
            if (path == metadata) return Label{};
            const std::vector<std::string> groups = groups_of(pattern, path);
            if (groups.empty()) return std::nullopt;
            Label label = labels.contains(groups[1]) ? labels.at(groups[1]) : Label{};
            if (label.people.empty()) label.people = {{groups[1]}};
            label.id = groups[1];
            label.own_path = groups[2];
            return label;
          }};
}

/// Jo Smith/hw.zip, or Jo Smith (1).zip. GitHub Classroom's are hw1-jsmith, all with the same
/// start.
Naming folder_naming(const std::vector<HandedFile>& files) {
  static const std::regex copy_number(R"( \(\d+\)$)");
  std::optional<std::string> shared;
  for (const HandedFile& file : files) {
    const std::string top = file.path.substr(0, file.path.find('/'));
    if (top != file.path) shared = shared_start(shared.value_or(top), top);
  }
  const std::size_t user_start = shared.value_or("").rfind('-') + 1;
  return {"a folder for each student", [=](const std::string& path) -> std::optional<Label> {
            const std::size_t slash = path.find('/');
            if (slash == std::string::npos) return std::nullopt;
            const std::string top = path.substr(0, slash);
            const std::string stem = without_archive_ending(top);
            Person person{stem == top ? top : std::regex_replace(stem, copy_number, "")};
            if (user_start > 0 && user_start < person.name.size())
              person.ids = {person.name.substr(user_start)};
            return Label{person.name,
                         {person},
                         stem == top && slash + 1 < path.size() ? path.substr(slash + 1) : path};
          }};
}

}  // namespace

Naming naming_of(const std::string& layout, const std::vector<HandedFile>& files) {
  if (layout == "canvas") return {"Canvas's layout", canvas_label};
  if (layout == "moodle") return {"Moodle's layout", moodle_label};
  if (layout == "blackboard") return blackboard_naming(files);
  if (layout == "gradescope") return gradescope_naming(files);
  return folder_naming(files);
}

}  // namespace warpbook
