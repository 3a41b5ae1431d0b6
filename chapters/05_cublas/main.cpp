#include <string>
#include <vector>

#include "chapters/03_matmul_grid/steps/steps.h"
#include "chapters/04_fp64_ratio/rates.h"
#include "chapters/05_cublas/formats.h"
#include "common/base/text.h"
#include "common/chapter/chapter.h"
#include "common/chapter/step_columns.h"
#include "common/cuda/architectures.h"
#include "common/cuda/kernel_spy.h"
#include "common/draw/chart.h"
#include "common/draw/picture.h"
#include "common/report/fault_text.h"
#include "common/verify/matmul.h"
#include "common/verify/workbench.h"

using namespace warpbook;

namespace {

std::vector<Study> in_each_format(const std::string& name) {
  std::vector<Study> studies;
  for (const Format& format : formats()) studies.push_back(format.study(name));
  return studies;
}

// Twelve floats in memory, read as a matrix. Colours follow each run of four.
Picture twelve_floats(const std::string& title, bool is_row_major) {
  Picture picture{title,
                  "column",
                  "row",
                  is_row_major ? 3U : 4U,
                  is_row_major ? 4U : 3U,
                  {{"elements 0 to 3", 'a', palette::sky},
                   {"4 to 7", 'b', palette::orange},
                   {"8 to 11", 'c', palette::yellow}}};
  for (size_t cell = 0; cell < 12; ++cell) {
    const size_t element =
        is_row_major ? cell : cell % picture.cols * picture.rows + cell / picture.cols;
    picture.kinds.push_back(element / 4);
    picture.labels.push_back(std::to_string(element));
  }
  picture.label_meaning = "Numbers are places in memory. The leading dimension is 4.";
  return picture;
}

void call_on_row_major_data(Lab& lab) {
  lab.page().figure("ours", twelve_floats("We store a 3x4 matrix row by row", true));
  lab.page().figure("theirs", twelve_floats("cuBLAS reads the same memory as 4x3", false));
  lab.verify_everywhere(formats()[0].study("row-major"));
}

void compare_the_formats(Lab& lab) {
  const Sizes sizes{.gpu = {4096, 4096, 4096}, .emulator = {96, 128, 160}};
  const Shape for_errors{96, 96, 4096};
  const ShapeRow errors = run_shapes(lab, in_each_format("errors"), {for_errors}).at(0);
  const auto error = [&](const StepRow& row) {
    return columns::error().cell(*errors.find(row.step.name));
  };
  const StepRows rows = run_steps(lab, in_each_format("formats"), sizes);
  const std::optional<Rate> fp64 =
      lab.gpu() != nullptr ? measure_rate(lab, fp64_chains()) : std::nullopt;
  show_table(
      lab, "formats", rows,
      {columns::step().called("format"),
       columns::time(),
       columns::teraflops(),
       {"error", error, Origin::measured},
       columns::check()},
      to_text(lab.size(sizes)) + ". The error is relative, at " + to_text(for_errors) +
          ", against a more precise product of the same inputs." +
          (fp64 ? " FP64 multiply-adds alone reach " + fixed(fp64->teraflops(), 1) + " TFLOP/s."
                : ""));
}

void sweep_the_sizes(Lab& lab) {
  if (!lab.needs_gpu()) return;
  const Study study{"sizes",
                    matmul_problem(),
                    {{"cublasSgemm", formats()[0].step.call, Role::experiment},
                     {"chapter 03, tiled", matmul_tiled, Role::experiment},
                     {"chapter 03, lanes on columns", matmul_lanes_on_columns, Role::experiment}}};
  const std::vector<Shape> shapes = cubes(
      study.problem, {128, 256, 500, 512, 768, 1000, 1024, 1100, 1536, 2048, 2100, 3001, 4096});
  const std::vector<Series> products =
      series_of(run_shapes(lab, {study}, shapes), Speed::teraflops);
  Chart chart{"FP32. " + lab.provenance(), {"m, n and k", Scale::log2}, {"TFLOP/s"}, products};

  std::vector<Row> rates;
  const auto add_ceiling = [&](const std::string& name, double teraflops) {
    chart.series.push_back({name, {{128, teraflops}, {4096, teraflops}}, Series::Look::ceiling});
    rates.push_back({name, fixed(teraflops, 1)});
  };
  const DeviceFacts& gpu = *lab.gpu();
  if (const Architecture* row = published_for(gpu.capability); row != nullptr && row->fp32) {
    add_ceiling("data-sheet peak (published)",
                2.0 * *row->fp32 * gpu.multiprocessors * gpu.peak_clock_mhz / 1e6);
  } else {
    rates.push_back({"data-sheet peak", "no published figure"});
  }
  if (const auto rate = measure_rate(lab, fp32_chains()))
    add_ceiling("multiply-adds alone", rate->teraflops());
  for (const Series& series : products) {
    if (!series.points.empty())
      rates.push_back({series.name + " at " + fixed(series.points.back().x, 0),
                       fixed(series.points.back().y, 1)});
  }
  lab.page().figure("sizes", chart);
  show_table(lab, "peaks", rates, fields({"rate", "TFLOP/s"}, Origin::measured));
}

void try_other_shapes(Lab& lab) {
  if (!lab.needs_gpu()) return;
  std::vector<Study> studies = in_each_format("shapes");
  studies.pop_back();  // Not the pedantic mode.
  Columns<ShapeRow> each{columns::shape("m x n x k")};
  for (const Study& study : studies)
    each = columns::both(each, columns::of_each_step(study, columns::teraflops()));
  const std::vector<Shape> shapes{{500, 550, 250},    {1024, 1024, 1024}, {2048, 2048, 2048},
                                  {4096, 4096, 4096}, {8192, 8192, 8192}, {4095, 4097, 4099},
                                  {8192, 128, 8192}};
  show_table(lab, "shapes", run_shapes(lab, studies, shapes), each, "TFLOP/s, once verified.");
}

// One line of tab-separated cells for each kernel.
std::string kernels_of(const Format& format, const Shape& shape) {
  const Case posed(format.problem, shape, 1);
  const Workbench workbench(posed);
  std::string lines;
  for (const SeenKernel& kernel :
       kernels_launched_by([&] { format.step.call(workbench.arguments()); })) {
    lines += join({to_text(kernel.grid), to_text(kernel.block), std::to_string(kernel.registers),
                   kernel.name.substr(0, kernel.name.find('('))},
                  "\t") +
             "\n";
  }
  return lines;
}

void spy_on_the_library(Lab& lab) {
  if (!lab.needs_gpu()) return;
  const Shape shape = lab.size({{2048, 2048, 2048}, {}});
  std::vector<Row> kernels;
  for (const Format& format : formats()) {
    if (lab.unmet({format.needs_capability})) continue;
    const std::string key = "kernels/" + format.step.name + "/" + to_text(shape);
    for (const std::string& line :
         split_lines(lab.observe(key, [&] { return kernels_of(format, shape); }))) {
      kernels.push_back(split(format.step.name + "\t" + line, '\t'));
    }
  }
  if (kernels.empty())
    return lab.page().paragraph("This needs CUPTI, which this toolkit lacks or may not use.");
  show_table(lab, "kernels", kernels,
             fields({"format", "grid", "block", "registers", "kernel"}, Origin::measured),
             "At " + to_text(shape) + ", as CUPTI saw them.");
}

}  // namespace

int main(int argc, char** argv) {
  std::vector<std::string> steps;
  for (const Format& format : formats()) steps.push_back(format.step.name);
  // Tracing slows launches for the rest of a process, so it comes last.
  return run_chapter({.name = "05_cublas",
                      .title = "Chapter 05: cuBLAS, and where the rest of the peak goes",
                      .extents = matmul_problem().extents,
                      .steps = steps,
                      .sections = {{"row-major", "A column-major library on row-major data",
                                    call_on_row_major_data},
                                   {"sizes", "Three different peaks", sweep_the_sizes},
                                   {"formats", "FP32, TF32, BF16 and FP64", compare_the_formats},
                                   {"shapes", "Each format on other shapes", try_other_shapes},
                                   {"kernels", "What cuBLAS really launches", spy_on_the_library}},
                      .main_section = 2},
                     argc, argv);
}
