#include "common/docgen/lesson.h"

#include <fmt/format.h>

#include <algorithm>

#include "common/base/error.h"
#include "common/base/process.h"
#include "common/base/text.h"
#include "common/docgen/listing.h"
#include "common/timing/recording.h"

namespace warpbook {
namespace {

constexpr std::string_view marker_start = "<!-- ";
constexpr std::string_view marker_end = " -->";
constexpr std::string_view closing_marker = "<!-- end -->";

/// The name under docs/figures of the image that a line shows, if it shows one.
std::optional<fs::path> figure_in(const std::string& line) {
  constexpr std::string_view folder = "figures/";
  const std::size_t start = line.rfind(folder);
  if (!line.starts_with("![") || !line.ends_with(".svg)") || start == std::string::npos) return {};
  return line.substr(start + folder.size(), line.size() - start - folder.size() - 1);
}

}  // namespace

std::string LessonWriter::product(const fs::path& name) {
  const std::string chapter = name.parent_path();
  const auto is_recorded_on = [&](const char* card) {
    return fs::exists(root_ / "docs/results" / card / (chapter + ".json"));
  };
  const char* const usual = !is_recorded_on("h100") && is_recorded_on("h200") ? "h200" : "h100";
  const std::string card =
      name.stem().has_extension() ? name.stem().extension().string().substr(1) : usual;
  const fs::path folder = scratch_ / chapter / card;
  if (!fs::exists(folder)) {
    Command command{{programs_ / (chapter + "-emulated"), "--svg", folder, "--markdown", folder}};
    const fs::path recording = recording_of(chapter, root_ / "docs/results" / card);
    // A new chapter has no times until it has been recorded.
    if (fs::exists(recording) && contains(read_file(recording), "\"" + chapter + "/"))
      command.arguments.push_back("--recorded=" + recording.string());
    const Finished finished = run(command);
    if (!finished.succeeded()) throw UsageError(chapter + " failed:\n" + finished.output);
  }
  const fs::path file = folder / (name.stem().stem() += name.extension());
  if (!fs::exists(file)) {
    throw UsageError(fmt::format("{} makes nothing called {}.", chapter, name.stem().string()));
  }
  return read_file(file);
}

std::string LessonWriter::generate(const fs::path& page, const std::string& kind,
                                   const std::string& argument) {
  std::vector<std::string> words = split(argument, ' ');
  if (kind == "table") return product(argument + ".md");
  if (kind == "listing") {
    const std::string source = read_file(page.parent_path() / words[0]);
    std::vector<std::string> parts;
    for (const std::string& name : std::vector(words.begin() + 1, words.end())) {
      const std::optional<std::string> definition = definition_of(source, name);
      if (!definition) throw UsageError(fmt::format("{} does not define {}.", words[0], name));
      parts.push_back(*definition);
    }
    return fmt::format("```{}\n{}```\n", words[0].ends_with(".py") ? "python" : "cpp",
                       parts.empty() ? source : join(parts, "\n"));
  }
  if (kind == "output" || kind == "figures") {
    words[0] = programs_ / words[0];
    // The figures wait where a chapter's would, for the page to show them.
    if (kind == "figures") words.back() = scratch_ / words.back() / "h100";
    words.insert(words.begin(),
                 {"env", "--chdir", root_, "CUDA_VISIBLE_DEVICES=", "WARPBOOK_SEED=1"});
    const Finished finished = run({.arguments = words, .capture_errors = false});
    if (finished.code > static_cast<int>(ExitStatus::wrong))
      throw UsageError(argument + " failed.");
    if (kind == "figures") return fmt::format("```sh\nbuild/bin/{}\n```\n", argument);
    return fmt::format("```text\n$ build/bin/{}\n{}\n```\n", argument, trim(finished.output));
  }
  throw UsageError(fmt::format("'{}' is none of listing, table, output and figures.", kind));
}

std::map<fs::path, std::string> LessonWriter::contents_for(const fs::path& page) {
  std::map<fs::path, std::string> contents;
  std::string& text = contents[page];
  const std::vector<std::string> lines = split_lines(read_file(page));
  for (auto line = lines.begin(); line != lines.end(); ++line) {
    text += *line + "\n";
    try {
      if (const auto figure = figure_in(*line))
        contents[root_ / "docs/figures" / *figure] = product(*figure);
      const std::size_t colon = line->find(": ");
      if (!line->starts_with(marker_start) || !line->ends_with(marker_end) ||
          colon == std::string::npos)
        continue;

      const auto closing = std::find_if(
          line + 1, lines.end(), [](const auto& next) { return next.starts_with(marker_start); });
      if (closing == lines.end() || *closing != closing_marker) {
        throw UsageError(fmt::format("this marker needs {} after it.", closing_marker));
      }
      text += generate(page, line->substr(marker_start.size(), colon - marker_start.size()),
                       line->substr(colon + 2, line->size() - colon - 2 - marker_end.size()));
      line = closing - 1;
    } catch (const UsageError& error) {
      throw UsageError(
          fmt::format("{}:{}: {}", display_path(page), line - lines.begin() + 1, error.what()));
    }
  }
  return contents;
}

}  // namespace warpbook
