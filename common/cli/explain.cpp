#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "common/base/text.h"
#include "common/checker/compile/object_file.h"
#include "common/checker/compile/toolchain.h"
#include "common/cli/annotate.h"
#include "common/cli/commands.h"
#include "common/cli/rivals.h"
#include "common/cuda/card_file.h"
#include "common/cuda/nvcc.h"
#include "common/draw/diagrams.h"
#include "common/draw/estimate_diagrams.h"
#include "common/draw/terminal.h"
#include "common/draw/timeline_diagram.h"
#include "common/emulator/emulator.h"
#include "common/report/fault_text.h"
#include "common/workbook/catalogue.h"

namespace warpbook {
namespace {

ProgramResult run_function(const Program& program, const std::string& size,
                           const emulator::Options& options) {
  const CheckResult result = program.check(size, options);
  // The first input set is the one that is counted, unless a later one fails.
  ProgramResult run;
  if (!result.cases.empty())
    run.report =
        (result.verdict == Verdict::pass ? result.cases.front() : result.cases.back()).report;
  run.report.faults = result.faults;
  run.report.notes.insert(run.report.notes.end(), result.notes.begin(), result.notes.end());
  if (!result.shape.empty()) {
    run.report.notes.push_back(
        fmt::format("This ran at {}. --size picks another shape.", result.shape));
  }
  return run;
}

/// "12" is a line of the first file, and "tile.h:12" one of any other.
Location line_meant_by(const std::string& text, const fs::path& file) {
  const std::size_t colon = text.rfind(':');
  const fs::path source = colon == std::string::npos ? file : fs::path(text.substr(0, colon));
  if (is_machine_code(source)) throw UsageError("--at needs the source's name: --at kernel.cu:12.");
  const auto lines = static_cast<int>(split_lines(read_file(source)).size());
  return {fs::absolute(source).lexically_normal(),
          whole_number(text.substr(colon + 1), "--at", 1, lines)};
}

Extent index_meant_by(const std::optional<std::string>& text, const char* flag) {
  const Words parts = split(text.value_or("0"), ',');
  Extent index{};
  if (parts.size() > index.size())
    throw UsageError(fmt::format("{} takes at most three numbers, such as 3,1,0.", flag));
  for (std::size_t axis = 0; axis < parts.size(); ++axis)
    index.at(axis) = whole_number(trim(parts[axis]), flag, 0, INT32_MAX);
  return index;
}

std::optional<emulator::Breakpoint> breakpoint_meant_by(const std::optional<std::string>& at,
                                                        const std::optional<std::string>& block,
                                                        const std::optional<std::string>& thread,
                                                        const fs::path& file) {
  if (!at && (block || thread)) throw UsageError("--block and --thread go with --at LINE.");
  if (!at) return std::nullopt;
  return emulator::Breakpoint{line_meant_by(*at, file), index_meant_by(block, "--block"),
                              index_meant_by(thread, "--thread")};
}

void show_progress(int seconds, int most_seconds, std::uint64_t launches, bool is_quiet) {
  const std::string state =
      fmt::format("Running for {} s of at most {}: {} so far", seconds, most_seconds,
                  launches == 1 ? "1 launch" : with_commas(launches) + " launches");
  if (!Progress::show(state) && !is_quiet && seconds % 10 == 0) fmt::print(stderr, "{}\n", state);
}

constexpr std::size_t drawn_launches = 8;

/// Saves the diagrams in the folder, if there is one, and returns them as text.
std::string draw(Report& report, const fs::path& folder, const ChosenCards& chosen) {
  std::string text;
  std::set<std::string> drawn;
  std::size_t files = 0;
  for (std::size_t index = 0; index < std::min(drawn_launches, report.launches.size()); ++index) {
    const Launch& launch = report.launches[index];
    if (!drawn.insert(launch.kernel + to_text(launch.location) + to_text(launch.grid)).second)
      continue;
    text += fmt::format("Diagrams of launch {}\n\n", index + 1);
    const auto save = [&](const std::string& name, const auto& figure) {
      if (folder.empty()) return;
      write_file(folder / fmt::format("{}-{}-{}.svg", index + 1, launch.kernel, name),
                 figure.svg());
      ++files;
    };
    for (const auto& [name, picture] : all_diagrams(launch)) {
      text += picture.text() + "\n";
      save(name, picture);
    }
    if (!chosen.were_named || launch.estimates.empty()) continue;
    save("limits", LimitBars{launch});
    if (const std::optional<Chart> roofline = roofline_of(launch, chosen.cards))
      save("roofline", *roofline);
  }
  const auto is_in_own_stream = [](const Activity& activity) { return activity.stream != 0; };
  if (std::ranges::any_of(report.activities, is_in_own_stream)) {
    const TimelineDiagram timeline = allowed_timeline("The streams", report);
    text += timeline.text() + "\n";
    if (!folder.empty()) write_file(folder / "timeline.svg", timeline.svg());
    ++files;
  }
  if (report.launches.size() > drawn_launches) {
    report.notes.push_back(fmt::format("Only the first {} launches are drawn.", drawn_launches));
  }
  if (!folder.empty()) {
    report.notes.push_back(
        fmt::format("Saved {} in {}.", count_of(files, "figure"), display_path(folder)));
  }
  return text;
}

void note_missed_breakpoint(const emulator::Breakpoint& breakpoint, Report& report) {
  if (!report.stops.empty()) return;
  report.notes.push_back(fmt::format(
      "Thread {} of block {} never came to {}. Choose a line of device code that "
      "holds a statement.",
      to_text(breakpoint.thread), to_text(breakpoint.block), to_text(breakpoint.location)));
}

std::string text_of(const std::vector<Rival>& programs, const std::vector<std::string>& diagrams,
                    const ChosenCards& chosen) {
  std::string all;
  for (std::size_t index = 0; index < programs.size(); ++index) {
    const auto& [file, run] = programs[index];
    std::string text = explanation(run.report, run.output, diagrams[index], chosen);
    if (programs.size() == 1) return text;
    all += fmt::format("{}\n\n{}\n", styled("== " + file + " ==", Style::bold), text);
  }
  return all + race_text(programs, chosen);
}

/// Rivals' lists follow each other, and each launch says whose it is.
Json json_of(std::vector<Rival>& programs, const ChosenCards& chosen) {
  Json all;
  for (auto& [file, run] : programs) {
    for (Launch& launch : run.report.launches) launch.maps.clear();
    Json json = run.report;
    json["output"] = run.output;
    if (programs.size() == 1) return json;
    for (Json& launch : json["launches"]) launch["program"] = file;
    for (const char* list : {"launches", "faults", "warnings", "notes"}) {
      if (!all.contains(list)) all[list] = Json::array();
      all[list].insert(all[list].end(), json[list].begin(), json[list].end());
    }
    all["output"] = all.value("output", "") + run.output;
  }
  all["comparison"] = race_json(programs, chosen);
  return all;
}

}  // namespace

ExitStatus explain_command(const Words& arguments) {
  const auto dashes = std::find(arguments.begin(), arguments.end(), "--");
  Words words(arguments.begin(), dashes);
  const NvccFlags nvcc_flags = take_nvcc_flags(words);
  Words files;
  Words cards;
  std::string problem;
  std::string answer;
  std::optional<std::string> size;
  std::string svg_folder;
  std::optional<std::string> at;
  std::optional<std::string> block;
  std::optional<std::string> thread;
  std::optional<std::string> schedule;
  bool draws = false;
  bool as_json = false;
  CommandLine line("warpbook explain",
                   "Runs a program on the emulator, and says why it is wrong or slow.");
  line.list("files", "FILE", files,
            "An exercise, a program's source files, or an executable that `warpbook nvcc` built.");
  line.option("--as", "PROBLEM", problem,
              "Run the file's function for this problem, such as transpose or matmul.");
  line.option("--answer", "FILE", answer, "Run this file in the exercise's place.");
  line.refuse_empty("--answer");
  line.option("--size", "SIZE", size, "With --as, the shape to run, such as 301x500.");
  line.list("--card", "NAME", cards,
            fmt::format("Estimate each launch's time, and its limits, on {}, all, or a card file.",
                        join(known_cards(), ", ")));
  line.option("--svg", "DIR", svg_folder,
              "Draw each launch's grid, threads, sectors and banks there, and the streams.");
  line.flag("--draw", draws, "Draw them in the terminal.");
  line.option("--at", "[FILE:]LINE", at,
              "Print one thread's variables the first few times that it comes to this line.");
  line.option("--block", "X,Y,Z", block, "With --at, that thread's block. The default is 0,0,0.");
  line.option("--thread", "X,Y,Z", thread, "With --at, the thread. The default is 0,0,0.");
  line.option("--schedule", "SEED", schedule,
              "Interleave blocks and warps as this seed decides. 0 runs them in order.");
  line.flag("--json", as_json, "Print one JSON object, and nothing else.");
  const LimitFlags limits(line);
  line.footer(
      "It also takes nvcc's usual flags, such as -I, -D, -l and -rdc=true.\n"
      "Standard input, and the arguments after --, go to the program.\n"
      "Files that each define main, or the function of --as, are compared.");
  if (!line.parse(words)) return ExitStatus::success;
  if (files.empty()) throw UsageError("say what to explain: warpbook explain FILE.cu.");
  const ChosenCards chosen{find_cards(cards), !cards.empty()};
  std::string& file = files[0];
  const bool may_be_exercise = problem.empty() && files.size() == 1;
  if (const auto exercise = may_be_exercise ? exercise_meant_by(file) : std::nullopt) {
    file = answer.empty() ? display_path(exercise->file) : answer;
    problem = exercise->problem;
    if (!size) size = exercise->counted_at;
  } else if (!answer.empty()) {
    throw UsageError("--answer goes with an exercise: warpbook explain 2.3 --answer FILE.cu.");
  }
  if (!svg_folder.empty()) check_writable(fs::path(svg_folder) / "file");
  if (size && problem.empty())
    throw UsageError("--size goes with --as. A whole program picks its own sizes.");

  emulator::Options options{.mapped_launches = draws || !svg_folder.empty() ? drawn_launches : 0};
  options.warns = problem.empty();
  if (schedule) options.schedule = whole_number(*schedule, "--schedule", 0, 2'000'000'000);
  options.breakpoint = breakpoint_meant_by(at, block, thread, file);
  options.cards = chosen.cards;
  const emulator::MultiprocessorsOf multiprocessors(
      chosen.were_named ? chosen.cards : std::vector<CardConstants>());
  const auto run = [&](const Words& sources) {
    const Progress running("Running " + sources[0]);
    const Program program({{sources.begin(), sources.end()}, nvcc_flags}, problem, limits.value());
    options.ptxas = Nvcc(Toolchain::get().nvcc()).ptxas();
    if (!problem.empty()) return run_function(program, size.value_or("typical"), options);
    const auto tick = [&](int seconds, std::uint64_t launches) {
      show_progress(seconds, limits.value().seconds, launches, as_json);
    };
    return program.run_main({dashes == arguments.end() ? dashes : dashes + 1, arguments.end()},
                            options, tick);
  };

  const std::vector<Words> projects = programs_among(files, problem.empty() ? "main" : problem);
  if (projects.size() > 1 && (at || !svg_folder.empty()))
    throw UsageError("--at and --svg go with one program at a time.");
  std::vector<Rival> programs;
  programs.reserve(projects.size());
  for (const Words& sources : projects) programs.push_back({sources[0], run(sources)});

  bool has_faults = false;
  std::vector<std::string> diagrams;
  for (auto& [name, result] : programs) {
    if (at) note_missed_breakpoint(*options.breakpoint, result.report);
    const std::string drawn =
        options.mapped_launches == 0 ? "" : draw(result.report, svg_folder, chosen);
    diagrams.push_back(draws ? drawn : "");
    has_faults |= !result.report.faults.empty();
  }
  fmt::print("{}",
             as_json ? json_text(json_of(programs, chosen)) : text_of(programs, diagrams, chosen));
  return has_faults ? ExitStatus::wrong : ExitStatus::success;
}

}  // namespace warpbook
