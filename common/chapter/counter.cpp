#include "common/chapter/counter.h"

#include <fmt/format.h>

#include "common/base/error.h"
#include "common/base/process.h"
#include "common/base/text.h"
#include "common/draw/terminal.h"
#include "common/emulator/emulator.h"
#include "common/report/json.h"

namespace warpbook {

fs::path twin_executable() {
  fs::path twin = own_executable() += "-emulated";
  if (!fs::exists(twin)) {
    throw UsageError(fmt::format("{} is missing. `make build` builds it.", display_path(twin)));
  }
  return twin;
}

void Counter::remember(const std::string& key, const Report& report) {
  if (emulator::is_present()) reports_[key] = report;
}

Report Counter::count(const std::string& key, const std::function<Report()>& run) {
  if (!reports_.contains(key)) {
    const Progress counting("Counting " + key);
    if (emulator::is_present()) {
      reports_[key] = run();
    } else {
      ask_twin();
    }
  }
  return reports_.at(key);
}

void Counter::ask_twin() {
  const TemporaryFolder folder;
  std::vector<std::string> arguments{twin_executable(), "--section", section_, "--counts-to",
                                     folder / "counts.json"};
  if (settings_.size) arguments.push_back("--size=" + to_text(*settings_.size));
  for (const std::string& step : settings_.steps) arguments.push_back("--step=" + step);
  for (const std::string& card : settings_.card_names) arguments.push_back("--card=" + card);
  for (const auto& [name, value] : settings_.flags) {
    arguments.insert(arguments.end(), {"--" + name, value});  // It may be empty.
  }
  const Finished twin = run({arguments});
  if (!twin.succeeded()) {
    throw Error("the emulator could not count this section:\n" + trim(twin.output));
  }
  reports_.merge(parse_reports(read_file(folder / "counts.json")));
}

void Counter::finish() const {
  if (!settings_.counts_file.empty()) write_file(settings_.counts_file, reports_json(reports_));
}

}  // namespace warpbook
