#include "common/classroom/hand_ins.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <regex>
#include <set>

#include "common/base/error.h"
#include "common/base/text.h"
#include "common/classroom/layouts.h"
#include "common/workbook/numbering.h"

namespace warpbook {
namespace {

/// With its slash, if it is a folder.
std::string top_of(const std::string& path) {
  const std::size_t slash = path.find('/');
  return slash == std::string::npos ? path : path.substr(0, slash + 1);
}

std::set<std::string> top_folders(const std::vector<HandedFile>& files) {
  std::set<std::string> names;
  for (const HandedFile& file : files) {
    if (contains(file.path, "/")) names.insert(top_of(file.path));
  }
  return names;
}

/// The course system whose pattern most of the names fit, or else "folders".
std::string layout_of(const std::vector<HandedFile>& files) {
  // Canvas's pattern is the loosest, so it comes last. It has no folders, but a class's could fit
  // it.
  for (std::string layout : {"gradescope", "moodle", "blackboard", "canvas"}) {
    const Naming naming = naming_of(layout, files);
    std::set<std::string> all;
    std::set<std::string> fitting;
    bool has_file = layout != "canvas";
    for (const HandedFile& file : files) {
      const std::string top = top_of(file.path);
      if (!all.insert(top).second || !naming.label(file.path)) continue;
      fitting.insert(top);
      const std::string name = top.substr(0, top.find('/'));
      has_file |= name == top || without_archive_ending(name) != name;
    }
    if (has_file && 2 * fitting.size() >= std::max<std::size_t>(all.size(), 1)) return layout;
  }
  return "folders";
}

/// Whether it is a name that a student gives to a folder, and not a student's name.
bool is_work_folder(const std::string& folder) {
  static const std::regex usual(
      "(chapters?|exercises?|solutions?|answers?|src|code|tests?|common|docs|old|new|backup|final|"
      "upload|"
      "(re)?submissions?|hw|homework|assignment|week|lab|part|task|problem|try|attempt|v)\\d*");
  return std::regex_match(plain_text(without_archive_ending(folder.substr(0, folder.size() - 1))),
                          usual) ||
         std::ranges::count(chapter_folders(), folder, [](const fs::path& chapter) {
           return chapter.filename().string() + "/";
         }) > 0;
}

bool is_one_students(const std::vector<HandedFile>& files) {
  const std::set<std::string> folders = top_folders(files);
  const auto loose_sources = std::ranges::count_if(files, [](const HandedFile& file) {
    return !contains(file.path, "/") && contains(lower_case(file.path), ".cu");
  });
  return folders.contains("chapters/") || loose_sources >= std::max<long>(std::ssize(folders), 1) ||
         2 * std::ranges::count_if(folders, is_work_folder) > std::ssize(folders);
}

/// Whether most of the top folders hold a file of one name in several folders, as sections would.
bool is_several_classes(const std::vector<HandedFile>& files) {
  std::map<std::pair<std::string, fs::path>, std::set<std::string>> holders;
  std::set<std::string> classes;
  for (const HandedFile& file : files) {
    const std::string top = top_of(file.path);
    const std::string second = top_of(file.path.substr(top.size()));
    if (!file.path.ends_with(".cu") || !second.ends_with('/') || is_work_folder(second)) continue;
    std::set<std::string>& folders = holders[{top, fs::path(file.path).filename()}];
    if (folders.insert(second).second && folders.size() > 1) classes.insert(top);
  }
  return 2 * classes.size() > top_folders(files).size();
}

std::vector<HandedFile> inside(std::vector<HandedFile> files, const std::string& folder) {
  std::erase_if(files, [&](const HandedFile& file) { return !file.path.starts_with(folder); });
  for (HandedFile& file : files) file.path.erase(0, folder.size());
  return files;
}

/// The folders round the class, as unpacking or packing it leaves: "export/class/".
// NOLINTNEXTLINE(misc-no-recursion): a path has a limited length.
std::string wrapper_of(const std::vector<HandedFile>& files) {
  const std::set<std::string> folders = top_folders(files);
  if (folders.size() != 1 || layout_of(files) != "folders") return "";
  const std::vector<HandedFile> inner = inside(files, *folders.begin());
  const std::string deeper = wrapper_of(inner);
  const bool is_class = !deeper.empty() || layout_of(inner) != "folders" ||
                        (top_folders(inner).size() > 1 && !is_one_students(inner));
  return is_class ? *folders.begin() + deeper : "";
}

void add_file(HandIn& hand_in, const Label& label, HandedFile file) {
  hand_in.is_marked_late |= label.is_marked_late;
  if (label.own_path.empty()) return;
  std::vector<Attempt>& attempts = hand_in.attempts;
  auto attempt = std::ranges::lower_bound(attempts, label.time, std::greater(), &Attempt::time);
  if (attempt == attempts.end() || attempt->time != label.time)
    attempt = attempts.insert(attempt, {label.time});
  file.path = label.own_path;
  if (label.order != 0) file.modified = label.order;
  attempt->files.push_back(std::move(file));
}

}  // namespace

Delivery sort_out(const fs::path& download, std::vector<HandedFile> files,
                  const std::string& layout) {
  const std::string wrapper = layout == "folders" ? "" : wrapper_of(files);
  Delivery delivery;
  const auto leave_out = [&](const std::string& path) {
    delivery.notices.push_back(
        fmt::format("{} is not graded, since nothing says whose it is.", printable(path)));
  };
  for (const HandedFile& file : files) {
    if (!file.path.starts_with(wrapper)) leave_out(file.path);
  }
  files = inside(std::move(files), wrapper);

  const std::string chosen = layout.empty() ? layout_of(files) : layout;
  if (layout.empty() && chosen == "folders" && is_one_students(files)) {
    throw UsageError(fmt::format(
        "{} looks like one student's work. To grade it as that, add --student NAME. If each of its "
        "folders is a student's, add --layout folders.",
        download.string()));
  }
  if (layout.empty() && chosen == "folders" && is_several_classes(files)) {
    throw UsageError(fmt::format(
        "each folder of {} looks like a class. Grade them one by one, with the same --out. If each "
        "is a student's, add --layout folders.",
        download.string()));
  }
  const Naming naming = naming_of(chosen, files);
  delivery.marks_late_work = chosen == "canvas";
  delivery.layout = naming.title + (wrapper.empty() ? "" : ", inside " + printable(wrapper));

  std::map<std::pair<std::string, std::string>, HandIn> by_name;
  for (const HandedFile& file : files) {
    const std::optional<Label> label = naming.label(file.path);
    if (!label) {
      leave_out(wrapper + file.path);
      continue;
    }
    for (const Person& person : label->people) {
      HandIn& hand_in =
          by_name.try_emplace({plain_text(person.name), label->id}, HandIn{person}).first->second;
      if (chosen == "folders") hand_in.folder = download / wrapper / person.name;
      add_file(hand_in, *label, file);
    }
  }
  for (auto& [name, hand_in] : by_name) delivery.hand_ins.push_back(std::move(hand_in));
  if (delivery.hand_ins.empty()) {
    throw UsageError(
        fmt::format("{} holds no students' folders, and no files that a course system has named.",
                    download.string()));
  }
  return delivery;
}

}  // namespace warpbook
