#include <fmt/chrono.h>
#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <nlohmann/json.hpp>

#include "common/base/text.h"
#include "common/checker/judge.h"
#include "common/cli/commands.h"
#include "common/timing/recording.h"
#include "common/workbook/catalogue.h"

namespace warpbook {
namespace {

/// The card and the time, so that a class's files do not collide.
std::string fresh_name(std::string card) {
  std::replace_if(
      card.begin(), card.end(), [](unsigned char letter) { return std::isalnum(letter) == 0; },
      '-');
  return fmt::format("{}-{:%Y%m%d-%H%M%S}.json", card, fmt::gmtime(std::time(nullptr)));
}

/// Keeps the first context, with each chapter's own remarks, and all the benchmarks.
void merge(Json& all, const Json& part) {
  for (const auto& [key, value] : part.at("context").items()) {
    if (!all["context"].contains(key)) all["context"][key] = value;
  }
  all["context"]["executable"] = "warpbook record";
  for (const Json& benchmark : part.at("benchmarks")) all["benchmarks"].push_back(benchmark);
}

void replace_recording(const fs::path& folder, const std::string& chapter, const fs::path& fresh) {
  const std::string card = Recording::read(fresh).device.name;
  for (const fs::path& file : entries_of(folder)) {
    if (file.extension() != ".json" || Recording::read(file).device.name == card) continue;
    throw UsageError(
        fmt::format("{} is from another model of card than the {}. Choose another folder.",
                    display_path(file), card));
  }
  Json own{{"context", Json::object()}, {"benchmarks", Json::array()}};
  merge(own, Json::parse(read_file(fresh)));
  const fs::path file = folder / (chapter + ".json");
  write_file(file, json_text(own));
  fmt::print("Wrote {}.\n", display_path(file));
}

/// An earlier file is replaced only in a card's own folder.
void write_card_file(fs::path file, const std::string& device, bool replaces) {
  const Finished finished =
      run({.arguments = {own_executable().parent_path() / "warpbook-card", "--device=" + device}});
  if (!finished.succeeded())
    throw Error("the card's constants could not be measured:\n" + trim(finished.output));
  while (!replaces && fs::exists(file)) file.replace_filename(file.stem().string() + "-new.yaml");
  write_file(file, finished.output);
  fmt::print("Wrote {0}. `--card {0}` estimates times on this card.\n", display_path(file));
}

}  // namespace

ExitStatus record_command(const Words& arguments) {
  std::string out = ".";
  std::string into;
  std::string device = "0";
  std::string wanted;
  CommandLine line(
      "warpbook record",
      "Runs every chapter on the GPU, and writes a result file and a card file for it.");
  line.option("--out", "FILE|FOLDER", out,
              "A new .json file, or a folder for one. The default is this folder.");
  line.option(
      "--into", "FOLDER", into,
      "In place of --out: one card's folder, in which each chapter's own file is replaced.");
  line.option("--device", "N", device, "Which GPU, from 0.");
  line.option("--chapters", "LIST", wanted,
              "Only these, as in 1-4,7. With none, it writes only the card file.");
  if (!line.parse(arguments)) return ExitStatus::success;

  const std::vector<std::string> chapters = wanted == "none" ? Words() : chosen_chapters(wanted);
  whole_number(device, "--device", 0, 1023);
  if (!into.empty() && out != ".") throw UsageError("--into and --out do not go together.");
  if (!into.empty()) check_writable(fs::path(into) / "file");
  fs::path file = out.ends_with(".json") ? out : "";
  if (fs::exists(file))
    throw UsageError(fmt::format("{} exists. Remove it, or choose another --out.", out));
  if (into.empty()) check_writable(file.empty() ? fs::path(out) / "file" : file);
  should_use_gpu("gpu");

  const TemporaryFolder scratch;
  Json all{{"context", Json::object()}, {"benchmarks", Json::array()}};
  std::vector<std::string> failed;
  for (const std::string& chapter : chapters) {
    fmt::print("Running {}\n", chapter);
    std::fflush(stdout);
    const fs::path part = scratch / (chapter + ".json");
    const Finished finished = run({{own_executable().parent_path() / chapter, "--backend=gpu",
                                    "--device=" + device, "--benchmark_out=" + part.string()}});
    if (!finished.succeeded()) {
      failed.push_back(chapter);
      fmt::print(stderr, "{}", finished.output);
    }
    if (!fs::exists(part)) continue;
    if (!into.empty()) {
      if (finished.succeeded()) replace_recording(into, chapter, part);
      continue;
    }
    merge(all, Json::parse(read_file(part)));
    if (file.empty()) file = fs::path(out) / fresh_name(all["context"]["card"]);
    write_file(file,
               json_text(all));  // After each chapter, so that an interruption loses only one.
  }
  if (fs::exists(file))
    fmt::print("Wrote {}. `{} compare` reads it.\n", display_path(file), own_command());
  if (!into.empty()) {
    // Only a chapter's result shows that the folder is this card's.
    const fs::path folder = fs::absolute(into + "/").lexically_normal().parent_path();
    write_card_file(folder / (folder.filename().string() + ".yaml"), device,
                    failed.size() < chapters.size());
  } else {
    if (file.empty()) file = fs::path(out) / fresh_name("card");
    write_card_file(file.replace_extension(".yaml"), device, false);
  }
  if (!failed.empty()) throw Error(fmt::format("these chapters failed: {}.", join(failed, ", ")));
  return ExitStatus::success;
}

}  // namespace warpbook
