#include <map>
#include <string>
#include <vector>

#include "chapters/07_fast_sgemm/ladder.h"
#include "chapters/07_fast_sgemm/pictures.h"
#include "chapters/07_fast_sgemm/profile.h"
#include "chapters/07_fast_sgemm/steps/plan.h"
#include "chapters/07_fast_sgemm/steps/steps.h"
#include "common/base/command_line.h"
#include "common/chapter/drawn_shapes.h"
#include "common/chapter/mean_share.h"
#include "common/chapter/step_columns.h"
#include "common/cuda/architectures.h"
#include "common/draw/chart.h"
#include "common/kernels/workspace.h"
#include "common/verify/matmul.h"

using namespace warpbook;

namespace {

const Step planned{"planned", matmul_planned};

int shared_bytes(const Lab& lab) {
  const Architecture* const published =
      lab.gpu() != nullptr ? published_for(lab.gpu()->capability) : nullptr;
  return published != nullptr && published->shared_kib ? *published->shared_kib << 10
                                                       : ample_shared_bytes;
}

int multiprocessors(const Lab& lab) {
  return lab.gpu() != nullptr ? lab.gpu()->multiprocessors : count_multiprocessors();
}

std::string tile_text(const Plan& plan) {
  const TileChoice& tile = tile_choices()[plan.tile];
  return to_text(Shape{tile.rows, tile.cols});
}

std::string split_text(const Plan& plan) {
  if (plan.split_tiles == 0) return "none";
  return std::to_string(plan.split_tiles) + " of " +
         std::to_string(plan.whole_tiles + plan.split_tiles) + " tiles, in " +
         std::to_string(plan.parts);
}

void try_other_shapes(Lab& lab) {
  if (!lab.needs_gpu()) return;
  const Study study = against_cublas("shapes", {planned});
  const std::vector<Shape> usual{{500, 550, 250},    {1000, 1000, 1000}, {1024, 1024, 1024},
                                 {2048, 2048, 2048}, {4096, 4096, 4096}, {8192, 8192, 8192},
                                 {4095, 4097, 4099}, {8192, 128, 8192}};
  ShapeRows rows = run_shapes(lab, {study}, usual);
  const std::optional<double> mean = mean_share(rows, planned.name, cublas_name);
  for (const ShapeRow& row : run_shapes(lab, {study},
                                        {{8192, 8192, 64},
                                         {128, 128, 16384},
                                         {1, 11008, 4096},
                                         {8, 11008, 4096},
                                         {8192, 1, 8192}}))
    rows.push_back(row);

  const auto plan_for = [&](const ShapeRow& row) {
    return best_plan(row.shape[0], row.shape[1], row.shape[2], multiprocessors(lab),
                     shared_bytes(lab));
  };
  const auto has_tiles = [&](const ShapeRow& row) {
    const auto suits = [&](auto test) {
      return test(row.shape[0], row.shape[1], row.shape[2], multiprocessors(lab));
    };
    return !suits(suits_row_dots) && !suits(suits_column_dots);
  };
  show_table(
      lab, "shapes", rows,
      {columns::shape("m x n x k"),
       {"tile",
        [&](const ShapeRow& row) { return has_tiles(row) ? tile_text(plan_for(row)) : "none"; }},
       {"split",
        [&](const ShapeRow& row) { return has_tiles(row) ? split_text(plan_for(row)) : "none"; }},
       columns::of_step(planned.name, columns::teraflops()),
       columns::of_step(planned.name, columns::teraflops_of("cuBLAS", cublas_name)),
       columns::of_step(planned.name, columns::share_of("share")),
       columns::of_step(planned.name, columns::check())},
      mean ? "The geometric mean of the first eight shares is " + fixed(*mean, 3) + "." : "");
}

void sweep_the_sizes(Lab& lab) {
  if (!lab.needs_gpu()) return;
  const Study study = against_cublas("sizes", {planned, {"prefetched", matmul_prefetched}});
  const std::vector<Shape> shapes =
      cubes(study.problem, {128, 256, 384, 512, 640, 768, 896, 1024, 1201, 1400, 1536, 1800, 2048,
                            2200, 2560, 3001, 3500, 4096, 5000});
  lab.page().figure("sizes", Chart{lab.provenance(),
                                   {"m, n and k", Scale::log2},
                                   {"TFLOP/s"},
                                   series_of(run_shapes(lab, {study}, shapes), Speed::teraflops)});
}

Step step_for(const Plan& plan) {
  const Call call([plan](const Arguments& given) {
    tile_choices()[plan.tile].run(plan, given.get<const float*>(0), given.get<const float*>(1),
                                  given.get<float*>(2), given.shape[0], given.shape[1],
                                  given.shape[2]);
  });
  return {tile_text(plan) + "-in-" + std::to_string(plan.parts), call, Role::experiment};
}

void tune(Lab& lab) {
  const Sizes sizes{.gpu = {3000, 3000, 3000}, .emulator = {40, 60, 400}};
  const Shape shape = lab.size(sizes);
  const int count = multiprocessors(lab);
  std::vector<Step> steps;
  std::map<std::string, Plan> plans;
  const auto add = [&](const Plan& plan) {
    plans.emplace(steps.emplace_back(step_for(plan)).name, plan);
  };
  for (int tile = 0; tile < static_cast<int>(tile_choices().size()); ++tile) {
    add(plan_without_split(tile, shape[0], shape[1], shape[2], count));
    const Plan split = plan_with_tile(tile, shape[0], shape[1], shape[2], count);
    if (split.split_tiles > 0) add(split);
  }
  StepRows rows = run_steps(lab, {against_cublas("tune", steps)}, sizes);
  rows.pop_back();  // cuBLAS has no plan.

  const Plan chosen = best_plan(shape[0], shape[1], shape[2], count);
  const auto plan_of = [&](const StepRow& row) { return plans.at(row.step.name); };
  show_table(
      lab, "tune", rows,
      {{"tile", [&](const StepRow& row) { return tile_text(plan_of(row)); }},
       {"split", [&](const StepRow& row) { return split_text(plan_of(row)); }},
       {"estimate",
        [&](const StepRow& row) { return fixed(plan_of(row).clocks / chosen.clocks, 2); }},
       columns::time(),
       columns::teraflops(),
       columns::share_of("of cuBLAS"),
       columns::check()},
      to_text(shape) + ", on " + std::to_string(count) +
          " multiprocessors. The estimate is the planner's, over that of the plan that it picks.");
}

void check_the_edges(Lab& lab) {
  lab.verify_everywhere(ladder("edges"), {{127, 255, 7},
                                          {129, 257, 17},
                                          {128, 256, 33},
                                          {1, 300, 1},
                                          {300, 1, 40},
                                          {70, 1, 1030},
                                          {1, 200, 530},
                                          {1, 45, 520},
                                          {1, 701, 600}});
}

void try_drawn_shapes(Lab& lab) {
  compare_on_drawn(lab, against_cublas("drawn", {planned}), draw_products(draw_seed(lab)));
}

void climb_the_ladder(Lab& lab) {
  if (!lab.flag("once").empty()) return launch_each_once(lab);
  lab.flag("draw").empty() ? time_the_steps(lab) : try_drawn_shapes(lab);
}

void check_once(const std::string& size) {
  if (!size.empty()) whole_number(size, "--once", 1, 16384);
}

}  // namespace

int main(int argc, char** argv) {
  return run_chapter(
      {.name = "07_fast_sgemm",
       .title = "Chapter 07: an FP32 product that catches cuBLAS",
       .extents = matmul_problem().extents,
       .steps = ladder("").lesson_steps(),
       .sections = {{"ladder", "One idea a step", climb_the_ladder},
                    {"pictures", "Who holds what, and when?", draw_the_ideas},
                    {"profile", "What does each step wait for?", profile_the_steps},
                    {"shapes", "The last step on other shapes", try_other_shapes},
                    {"drawn", "The last step on random shapes", try_drawn_shapes},
                    {"sizes", "From small to large", sweep_the_sizes},
                    {"tune", "Every tile, with and without a split", tune, true},
                    {"edges", "Is every step right on awkward shapes?", check_the_edges}},
       .flags = {draw_flag(),
                 {"once", "Only launch each step once, at this size, for a profiler.", "",
                  check_once}}},
      argc, argv);
}
