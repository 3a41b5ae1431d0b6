#include "chapters/06_compile_targets/loading.h"

#include <fmt/format.h>

#include <chrono>

#include "chapters/06_compile_targets/module.h"
#include "chapters/06_compile_targets/steps/subject.h"
#include "chapters/06_compile_targets/variants.h"
#include "common/base/text.h"
#include "common/chapter/tables.h"
#include "common/cuda/check.h"
#include "common/timing/statistics.h"

using namespace warpbook;

namespace {

template <class Work>
double host_seconds(Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

Variant machine_code(Lab& lab) { return {"machine code", own_target(lab)}; }
Variant ptx(Lab& lab) { return {"PTX", own_target(lab), {}, Nvcc::Output::ptx}; }

// Says why, if the section cannot run.
bool can_load(Lab& lab, bool needs_ptx) {
  if (!lab.needs_gpu() || toolkit_release(lab).empty()) return false;
  std::optional<std::string> obstacle = machine_code(lab).obstacle(lab);
  if (!obstacle && needs_ptx) obstacle = ptx(lab).obstacle(lab);
  if (obstacle)
    lab.page().paragraph("This one " + *obstacle + ". The lesson has recorded results.");
  return !obstacle;
}

std::string loading_time(const std::string& image) {
  return duration(host_seconds([&] { static_cast<void>(Module(image).kernel("waves")); }));
}

// The median time for one launch through each API, on two lines. They take turns.
std::string launch_times(const Module& module) {
  constexpr int batch = 500;
  const Module::Kernel kernel = module.kernel("nothing");
  const auto time_batch = [](auto launch) {
    const double seconds = host_seconds([&] {
      for (int count = 0; count < batch; ++count) launch();
    });
    check_launch();
    return seconds / batch;
  };
  std::vector<double> runtime;
  std::vector<double> driver;
  for (int round = 0; round < 41; ++round) {
    runtime.push_back(time_batch(run_nothing));
    driver.push_back(time_batch([&] { kernel.launch(1, 1, nullptr); }));
  }
  return fmt::format("runtime, with <<<>>>\t{}\t{}\ndriver, with cuLaunchKernel\t{}\t{}",
                     duration(median(runtime)), percent(spread(runtime), 1),
                     duration(median(driver)), percent(spread(driver), 1));
}

}  // namespace

void time_the_loading(Lab& lab) {
  if (!can_load(lab, true)) return;
  // The driver keeps what it has compiled, on disk. A new comment makes this PTX new to it.
  const auto fresh_ptx = [&, now = std::chrono::system_clock::now().time_since_epoch().count()] {
    return fmt::format("{}\n// {}\n", ptx(lab).compiled().image, now);
  };
  const std::vector<Row> loads{
      {"machine code",
       lab.observe("load/machine code",
                   [&] { return loading_time(machine_code(lab).compiled().image); })},
      {"PTX, the first time",
       lab.observe("load/new PTX", [&] { return loading_time(fresh_ptx()); })},
      {"the same PTX again",
       lab.observe("load/cached PTX", [&] { return loading_time(fresh_ptx()); })}};
  show_table(lab, "loading", loads, fields({"image", "time to load"}, Origin::measured),
             "One load each, by the host's clock.");
}

void time_the_launches(Lab& lab) {
  if (!can_load(lab, false)) return;
  std::vector<Row> times;
  const auto measure = [&] { return launch_times(Module(machine_code(lab).compiled().image)); };
  for (const std::string& line : split_lines(lab.observe("launches", measure)))
    times.push_back(split(line, '\t'));
  show_table(lab, "launches", times,
             fields({"API", "host time a launch", "spread"}, Origin::measured),
             "An empty kernel, in 41 batches of 500 through each API in turn.");
}

void provoke_the_failures(Lab& lab) {
  if (!lab.needs_gpu() || toolkit_release(lab).empty()) return;
  const std::vector<int> targets = offered_targets(lab);
  const int foreign =
      targets.front() / 10 != lab.gpu()->capability / 10 ? targets.front() : targets.back();
  const auto from_the_future = [&] {
    std::string text = ptx(lab).compiled().image;
    const std::size_t start = text.find(".version");
    return text.replace(start, text.find('\n', start) - start, ".version 99.0");
  };

  std::vector<Row> failures;
  std::string remedies;
  const auto provoke = [&](const std::string& what, const std::function<std::string()>& image) {
    const std::string said =
        lab.observe("failure/" + what, [&] { return driver_error_text(Module(image()).error()); });
    failures.push_back({what, said});
    const std::string code = split(said + " 0", ' ').at(1);
    remedies += wrap(fmt::format("{} {}", code, advice_for_error(std::stoi(code), {})), 2);
  };
  provoke(fmt::format("machine code for sm_{}", foreign), [&] {
    return Variant{"foreign", foreign}.compiled().image;
  });
  provoke("PTX that claims version 99.0", from_the_future);
  show_table(lab, "failures", failures,
             fields({"what was loaded", "what the driver says"}, Origin::measured));
  lab.page().verbatim(remedies);
}
