#include <cmath>
#include <map>
#include <string>
#include <vector>

#include "chapters/04_fp64_ratio/rates.h"
#include "chapters/04_fp64_ratio/steps/relax.h"
#include "common/base/text.h"
#include "common/chapter/chapter.h"
#include "common/chapter/copy_step.h"
#include "common/chapter/step_columns.h"
#include "common/cuda/architectures.h"
#include "common/draw/chart.h"

using namespace warpbook;

namespace {

using Figure = Architecture::Figure;

Figure published(const Lab& lab, Figure Architecture::*rate) {
  const Architecture* const row =
      lab.gpu() != nullptr ? published_for(lab.gpu()->capability) : nullptr;
  return row != nullptr && rate != nullptr ? row->*rate : Figure();
}

std::string figure_text(Figure figure) { return figure ? std::to_string(*figure) : "-"; }

std::string ratio_text(Figure fp32, Figure fp64) {
  return fp32 && fp64 ? "1:" + std::to_string(*fp32 / *fp64) : "no published figure";
}

// One kind of operation, and how fast it ran.
struct Unit {
  std::string name;
  std::optional<Rate> rate;
  Figure published{};
};

Column<Unit> operation() {
  return {"operation", [](const Unit& unit) { return unit.name; }};
}

Column<Unit> measured(const std::string& header,
                      const std::function<std::string(const Rate&)>& cell) {
  return {header, [=](const Unit& unit) { return unit.rate ? cell(*unit.rate) : ""; },
          Origin::measured};
}

void show_the_ratio(const Lab& lab, const Rate& fp32, const Rate& fp64) {
  // Lanes come in whole warps' worth, which is what a measured 127 stands for.
  const long lanes = 32 * std::lround(fp32.per_clock / 32);
  const auto cores = [&](const DeviceFacts& gpu) {
    return std::to_string(lanes) + " FP32 units x " + std::to_string(gpu.multiprocessors) + " = " +
           with_commas(lanes * gpu.multiprocessors);
  };
  show_table(lab, "ratio", std::vector{*lab.gpu()},
             {{"FP64:FP32 measured",
               [&](const DeviceFacts&) { return "1:" + fixed(fp32.per_clock / fp64.per_clock, 2); },
               Origin::measured},
              {"published",
               [&](const DeviceFacts&) {
                 return ratio_text(published(lab, &Architecture::fp32),
                                   published(lab, &Architecture::fp64));
               }},
              {"from the driver",
               [](const DeviceFacts& gpu) { return "1:" + std::to_string(gpu.fp32_per_fp64); }},
              {"\"CUDA cores\"", cores}});
}

void measure_the_units(Lab& lab) {
  const std::vector<std::pair<ChainKernel, Figure Architecture::*>> kernels{
      {fp32_chains(), &Architecture::fp32},
      {fp64_chains(), &Architecture::fp64},
      {fp16_chains(), &Architecture::fp16},
      {int32_chains(), &Architecture::int32_mad},
      {sine_chains(), &Architecture::special},
      {fp32_division_chains(), nullptr},
      {fp32_root_chains(), nullptr},
      {fp64_division_chains(), nullptr},
      {fp64_root_chains(), nullptr}};
  std::vector<Unit> units;
  units.reserve(kernels.size());
  for (const auto& [kernel, figure] : kernels)
    units.push_back({kernel.name, measure_rate(lab, kernel), published(lab, figure)});
  show_table(
      lab, "units", units,
      {operation(),
       measured("measured", [](const Rate& rate) { return fixed(rate.per_clock, 1); }),
       {"published", [](const Unit& unit) { return unit.rate ? figure_text(unit.published) : ""; }},
       measured("clock", [](const Rate& rate) { return fixed(rate.clock_mhz, 0) + " MHz"; }),
       measured("10^9 results/s", [](const Rate& rate) { return fixed(rate.per_second / 1e9, 0); }),
       {"check", [](const Unit&) { return verified; }, Origin::measured}},
      "Results per clock per multiprocessor; - means no published figure.");
  const std::optional<Rate> fp32 = units[0].rate;
  const std::optional<Rate> fp64 = units[1].rate;
  if (lab.needs_gpu() && fp32 && fp64) show_the_ratio(lab, *fp32, *fp64);
}

void list_the_architectures(Lab& lab) {
  std::vector<Architecture> rows = architectures();
  std::erase_if(rows, [](const Architecture& row) { return !row.fp64; });
  const auto figure = [](const char* header, Figure Architecture::*rate) {
    return Column<Architecture>{header,
                                [=](const Architecture& row) { return figure_text(row.*rate); }};
  };
  show_table(
      lab, "published", rows,
      {{"capability", [](const Architecture& row) { return capability_text(row.capability); }},
       {"cards", [](const Architecture& row) { return row.cards; }},
       figure("FP32", &Architecture::fp32),
       figure("FP64", &Architecture::fp64),
       {"FP64:FP32", [](const Architecture& row) { return ratio_text(row.fp32, row.fp64); }},
       figure("FP16", &Architecture::fp16),
       figure("special", &Architecture::special)},
      "Published results per clock per multiprocessor. common/cuda/architectures.csv "
      "has the sources.");
}

void fill_the_pipelines(Lab& lab) {
  if (!lab.needs_gpu()) return;
  Chart chart{"FP32 multiply-add. " + lab.provenance(),
              {"warps on each multiprocessor", Scale::log2},
              {"results per clock"}};
  for (const int chains : {1, 2, 4, 8}) {
    Series& series = chart.series.emplace_back(Series{count_of(chains, "chain") + " a thread"});
    for (const int warps : {1, 2, 4, 8, 16, 32}) {
      if (const auto rate = measure_rate(lab, fp32_chains(chains), warps))
        series.points.push_back({1.0 * warps, rate->per_clock});
    }
  }
  lab.page().figure("chains", chart);

  std::vector<Unit> units;
  for (const ChainKernel& kernel :
       {fp32_chains(1), fp64_chains(1), fp32_division_chains(), fp64_division_chains()})
    units.push_back({kernel.name, measure_rate(lab, kernel, 1)});
  const auto clocks = [](const Rate& rate) { return fixed(32 / rate.per_clock, 1); };
  show_table(lab, "latency", units,
             {operation(), measured("clocks from one step to the next", clocks)},
             "One warp, with one chain.");
}

// Each step may lose `epsilon`, and earlier losses shrink by a thousandth a step.
Problem relax_problem(double epsilon) {
  Problem problem;
  problem.extents = {"count", "steps"};
  problem.shapes = {{1, 1}, {255, 7}, {257, 33}, {1000, 100}};
  problem.operands = [](const Shape& shape) -> std::vector<Layout> {
    return {{"in", 1, shape[0], Number::float64}, {"out", 1, shape[0], Number::float64}};
  };
  problem.reference = [](const std::vector<Matrix>& inputs, const Layout& out, const Shape& shape) {
    const long double factor = 0.999;
    const long double goal = 0.001 / (1 - factor);
    const long double left = std::pow(factor, shape[1]);
    return tabulate(out, [&](size_t, size_t index) {
      return double(goal + (inputs[0].at(index) - goal) * left);
    });
  };
  problem.tolerance = [=](const Shape& shape) {
    return Tolerance{epsilon * std::min(shape[1] + 1, 1000)};
  };
  problem.operations = [](const Shape& shape) { return 2.0 * shape[0] * shape[1]; };
  return problem;
}

const Problem as_double = relax_problem(0x1p-51);
const Problem as_pair = relax_problem(0x1p-44);
const Problem as_float = relax_problem(0x1p-22);
const Step in_double{"double", relax_in_double};
const Step in_float{"float", relax_in_float};

std::vector<Study> precisions() {
  return {{"precision", as_float, {in_float, {"stray-literals", relax_with_stray_literals}}},
          {"precision", as_double, {in_double}},
          {"precision", as_pair, {{"float-pairs", relax_in_pairs}}}};
}

void draw_the_roofline(Lab& lab) {
  if (!lab.needs_gpu()) return;
  constexpr int count = 1 << 24;
  const auto copy =
      lab.score({"roofline", as_double, {copy_step(as_double)}}, {count, 1}).at(0).time;
  const auto fp64 = measure_rate(lab, fp64_chains());
  const auto fp32 = measure_rate(lab, fp32_chains());
  if (!copy || !fp64 || !fp32) return;

  const Study study{"roofline", as_double, {{in_double.name, in_double.call, Role::experiment}}};
  StepRows rows;
  Series solver{"the solver, in double", {}, Series::Look::points};
  for (const int steps : {1, 16, 64, 256, 1024, 4096}) {
    const StepRow row = run_shapes(lab, {study}, {{count, steps}}).at(0).steps.at(0);
    if (!row.time) continue;
    solver.points.push_back({steps / 8.0, row.time->teraflops()});
    rows.push_back(row);
  }
  const auto timed = [](const char* header,
                        const std::function<std::string(const Measurement&)>& cell) {
    return Column<StepRow>{header,
                           [=](const StepRow& row) { return row.time ? cell(*row.time) : ""; },
                           Origin::measured};
  };
  show_table(lab, "busy", rows,
             {{"steps", [](const StepRow& row) { return std::to_string(row.shape[1]); }},
              {"FLOP per byte", [](const StepRow& row) { return fixed(row.shape[1] / 8.0, 1); }},
              timed("TFLOP/s", [](const Measurement& time) { return fixed(time.teraflops(), 2); }),
              timed("of FP64 peak",
                    [peak = fp64->teraflops()](const Measurement& time) {
                      return percent(time.teraflops() / peak);
                    }),
              timed("of a copy's GB/s",
                    [most = copy->gigabytes_per_second()](const Measurement& time) {
                      return percent(time.gigabytes_per_second() / most, 1);
                    })},
             with_commas(count) + " doubles.");
  const auto roof = [terabytes = copy->gigabytes_per_second() / 1e3](const char* name,
                                                                     double teraflops) {
    return roofline_series(name, terabytes, teraflops, 0.125, 1024);
  };
  lab.page().figure("roofline", Chart{"Roofline. " + lab.provenance(),
                                      {"FLOP per byte", Scale::log2},
                                      {"TFLOP/s", Scale::log2},
                                      {roof("copy, then FP64 peak", fp64->teraflops()),
                                       roof("copy, then FP32 peak", fp32->teraflops()), solver}});
}

void predict_for_pairs(const Lab& lab) {
  constexpr double cost = 15;  // FP32 instructions, for each step.
  std::map<int, std::vector<std::string>> by_ratio;
  for (const Architecture& row : architectures()) {
    if (row.fp32 && row.fp64)
      by_ratio[*row.fp32 / *row.fp64].push_back(capability_text(row.capability));
  }
  using Group = std::pair<int, std::vector<std::string>>;
  show_table(lab, "pairs", std::vector<Group>(by_ratio.begin(), by_ratio.end()),
             {{"FP64:FP32", [](const Group& group) { return "1:" + std::to_string(group.first); }},
              {"compute capabilities", [](const Group& group) { return join(group.second, ", "); }},
              {"pairs' speed over double's",
               [&](const Group& group) { return fixed(group.first / cost, 1); }}},
             "Predicted, from published ratios and 15 instructions a step. Not measured.");
}

void compare_the_precisions(Lab& lab) {
  const Sizes sizes{.gpu = {1 << 22, 1024}, .emulator = {256, 1024}};
  const StepRows rows = run_steps(lab, precisions(), sizes);
  std::map<std::string, double> seconds;
  for (const StepRow& row : rows) {
    if (row.time) seconds[row.step.name] = row.time->seconds();
  }
  const auto times_floats = [&](const StepRow& row) {
    return row.time && seconds.contains("float") ? fixed(row.time->seconds() / seconds["float"], 1)
                                                 : "";
  };
  const Shape shape = lab.size(sizes);
  show_table(lab, "precision", rows,
             {columns::step(),
              columns::time(),
              {"times float's", times_floats, Origin::measured},
              columns::error(),
              columns::check()},
             with_commas(shape[0]) + " values, " + count_of(shape[1], "step") +
                 " each. The error is relative, against the exact formula.");
  predict_for_pairs(lab);
}

void check_the_edges(Lab& lab) {
  for (const Study& study : precisions()) lab.verify_everywhere(study);
}

}  // namespace

int main(int argc, char** argv) {
  return run_chapter(
      {.name = "04_fp64_ratio",
       .title = "Chapter 04: is double emulated? Measuring the FP64 ratio",
       .extents = as_double.extents,
       .steps = {"float", "stray-literals", "double", "float-pairs"},
       .sections = {{"units", "Results per clock", measure_the_units},
                    {"published", "What other architectures have", list_the_architectures},
                    {"chains", "From latency to throughput", fill_the_pipelines},
                    {"roofline", "Fully busy, at 2% of the bandwidth", draw_the_roofline},
                    {"precision", "Stray literals, and pairs of floats", compare_the_precisions},
                    {"edges", "Is every step right on awkward sizes?", check_the_edges}},
       .main_section = 4},
      argc, argv);
}
