#include "common/classroom/mistakes_page.h"

#include <fmt/format.h>

#include <algorithm>

#include "common/base/text.h"
#include "common/draw/svg.h"

namespace warpbook {
namespace {

constexpr const char* mistakes_style = R"(
:root { color-scheme: light dark; }
body { font: 16px/1.5 system-ui, sans-serif; max-width: 62rem; margin: 2rem auto; padding: 0 1rem; }
h2 { margin: 2rem 0 0; font-size: 1.2rem; }
p { margin: 0.3rem 0; }
li { display: grid; grid-template-columns: 11rem 9rem 1fr; gap: 0 1rem; padding: 0.4rem 0; border-top: 1px solid #8884; }
ol { padding: 0; }
li span { overflow-wrap: anywhere; }
meter { width: 6rem; }
@media (max-width: 40rem) { li { grid-template-columns: 1fr auto; } li span:last-child { grid-column: 1 / -1; } }
)";

std::string section_for(const Exercise& exercise, const std::vector<Mark>& marks) {
  std::map<std::string, std::vector<std::string>> by_kind;
  int attempted = 0;
  int passed = 0;
  for (const Mark& mark : marks) {
    const Grade grade = mark.grade_of(exercise);
    attempted += int{grade.is_attempted()};
    passed += int{grade.status == Grade::Status::pass};
    if (grade.is_attempted() && grade.status != Grade::Status::pass)
      by_kind[grade.mistake.empty() ? grade.status_text() : grade.mistake].push_back(grade.message);
  }
  std::vector<std::pair<std::string, std::vector<std::string>>> kinds(by_kind.begin(),
                                                                      by_kind.end());
  std::ranges::stable_sort(kinds, std::greater(),
                           [](const auto& kind) { return kind.second.size(); });

  std::string items;
  for (const auto& kind : kinds) {
    const std::vector<std::string>& messages = kind.second;
    const std::string usual = std::ranges::max(messages, {}, [&](const std::string& message) {
      return std::ranges::count(messages, message);
    });
    items += fmt::format(
        "<li><b>{0}</b> <span><meter value=\"{1}\" max=\"{2}\"></meter> {1}</span> "
        "<span>{3}</span></li>\n",
        escape_markup(replaced(kind.first, "_", " ")), messages.size(), attempted,
        escape_markup(usual));
  }
  return fmt::format("<h2>{}: {}</h2>\n<p>Of {}, {} tried it, and {} passed.</p>\n<ol>\n{}</ol>\n",
                     escape_markup(exercise.label()), escape_markup(exercise.title),
                     count_of(marks.size(), "student"), attempted, passed, items);
}

}  // namespace

std::string mistakes_page(const std::vector<Mark>& marks, const Assignment& assignment) {
  std::string html =
      fmt::format(R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{0}</title>
<style>{1}</style>
<h1>{0}</h1>
<p>Each answer counts once, under its first fault. Beside each kind stand its number of answers, and its commonest message.</p>
)",
                  escape_markup("The commonest mistakes" +
                                (assignment.title.empty() ? "" : ": " + assignment.title)),
                  mistakes_style);
  for (const Exercise& exercise : assignment.exercises) html += section_for(exercise, marks);
  return html + "</html>\n";
}

}  // namespace warpbook
