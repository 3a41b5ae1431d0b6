#include <string>
#include <vector>

#include "chapters/12_stencil/npp/with_npp.h"
#include "chapters/12_stencil/pictures.h"
#include "chapters/12_stencil/stencil_problems.h"
#include "chapters/12_stencil/steps/steps.h"
#include "common/chapter/chapter.h"
#include "common/chapter/copy_step.h"
#include "common/chapter/step_columns.h"
#include "common/emulator/emulator.h"

using namespace warpbook;

namespace {

template <int radius>
const Problem filtering = filter_problem(radius);
template <int radius>
const Problem separating = separable_problem(radius);
const Problem heating = heat_problem(1);
const Problem heating_twice = heat_problem(2);

const Sizes image{.gpu = {8192, 8192}, .emulator = {128, 256}};
// The host takes long to check a wide window.
const Sizes smaller_image{.gpu = {4096, 4096}, .emulator = {32, 128}};
const Sizes box{.gpu = {384, 384, 384}, .emulator = {24, 56, 120}};

Study ladder() {
  return {"ladder",
          filtering<2>,
          {{"naive", filter_naive},
           {"constant", filter_constant<2>},
           {"tiled", filter_tiled<2>},
           {"marching", filter_marching},
           {"strips", filter_strips<2>}}};
}

Study with_copy(Study study) {
  study.steps.push_back(copy_step(study.problem));
  return study;
}

// A recording may have NPP's times, though the emulator has no NPP.
Study with_yardsticks(const Lab& lab, Study study) {
  if (has_npp() || (emulator::is_present() && lab.gpu() != nullptr))
    study.steps.push_back(
        {.name = "NPP", .call = {}, .role = Role::baseline, .set_up = set_up_npp});
  return with_copy(study);
}

template <int radius>
std::string window() {
  return std::to_string(2 * radius + 1) + "x" + std::to_string(2 * radius + 1);
}

template <int radius>
Study cache_or_tile() {
  return with_copy({window<radius>(),
                    filtering<radius>,
                    {{"constant", filter_constant<radius>}, {"tiled", filter_tiled<radius>}}});
}

// The general step gets the products of the factors.
template <int radius>
Study whole_or_separate() {
  const auto multiply_out = [](const Arguments& given) {
    constexpr int width = 2 * radius + 1;
    const auto* const factors = static_cast<const float*>(given.pointers[1]);
    std::vector<float> weights(width * width);
    for (int index = 0; index < width * width; ++index)
      weights[index] = factors[index / width] * factors[width + index % width];
    return Call([weights](const Arguments& arguments) {
      filter_strips<radius>(static_cast<const float*>(arguments.pointers[0]), weights.data(),
                            static_cast<float*>(arguments.pointers[2]), arguments.shape[0],
                            arguments.shape[1]);
    });
  };
  return with_copy({"separable " + window<radius>(),
                    separating<radius>,
                    {{.name = "strips", .call = {}, .set_up = multiply_out},
                     {"separable", filter_separable<radius>}}});
}

Study one_step() {
  return with_copy({"heat", heating, {{"each-cell", heat_each}, {"heat-marching", heat_marching}}});
}

Study two_steps() {
  return with_copy({"twice",
                    heating_twice,
                    {{"two-launches", heat_two_launches}, {"two-in-one", heat_two_in_one}}});
}

// For each 32 cells of the output, which is what one warp would make with a thread for each.
columns::StepColumn for_each_warp(const char* header,
                                  const std::function<double(const Report&)>& count) {
  const auto cell = [=](const StepRow& row) -> std::string {
    const Report counts = row.counts();
    if (counts.launches.empty()) return "";
    const auto cells =
        static_cast<double>(row.study->problem.layouts(row.counted_at).back().size());
    return count(counts) == 0 ? "" : fixed(count(counts) * warp_lanes / cells, 1);
  };
  return {header, cell, Origin::counted, "Counts are a warp's, for each 32 outputs."};
}

columns::StepColumn requests(const char* header, Traffic traffic) {
  return for_each_warp(header,
                       [=](const Report& counts) { return counts.total(traffic).requests; });
}

const auto global_loads = requests("global loads", Traffic::global_load);
const auto shared_loads = requests("shared loads", Traffic::shared_load);
const auto of_copy = columns::share_of("of copy", "copy", 2);
const columns::StepColumn window_size{
    "window", [](const StepRow& row) {
      const std::string width = std::to_string(row.study->problem.layouts(row.shape)[1].cols);
      return width + "x" + width;
    }};

StepRows without_copies(StepRows rows) {
  std::erase_if(rows, [](const StepRow& row) { return row.step.role == Role::ceiling; });
  return rows;
}

void climb_the_ladder(Lab& lab) {
  if (!lab.flag("image").empty()) return filter_a_photo(lab);
  show_table(lab, "ladder", run_steps(lab, {with_yardsticks(lab, ladder())}, image),
             {columns::step(), columns::time(), of_copy, global_loads, shared_loads,
              for_each_warp("instructions",
                            [](const Report& counts) { return counts.total_work().instructions; }),
              columns::check()},
             "A 5x5 filter on " + to_text(lab.size(image)) + " floats.");
}

void weigh_the_tile(Lab& lab) {
  show_table(lab, "tile",
             without_copies(run_steps(
                 lab, {cache_or_tile<1>(), cache_or_tile<2>(), cache_or_tile<4>()}, smaller_image)),
             {window_size, columns::step(), columns::time(), of_copy, global_loads, shared_loads,
              columns::check()},
             to_text(lab.size(smaller_image)) + " floats.");
}

void separate_the_filter(Lab& lab) {
  const auto multiply_adds = for_each_warp("multiply-adds", [](const Report& counts) {
    return counts.total_work().real_operations() / 2.0 / warp_lanes;
  });
  show_table(lab, "separable",
             without_copies(run_steps(
                 lab, {whole_or_separate<2>(), whole_or_separate<4>(), whole_or_separate<8>()},
                 smaller_image)),
             {window_size, columns::step(), columns::time(), of_copy, multiply_adds, shared_loads,
              columns::check()},
             to_text(lab.size(smaller_image)) + " floats.");
}

void let_heat_flow(Lab& lab) {
  for (const Study& study : {one_step(), two_steps()}) {
    show_table(lab, study.name, run_steps(lab, {study}, box),
               {columns::step(), columns::time(), of_copy, global_loads,
                requests("global stores", Traffic::global_store), shared_loads, columns::check()},
               (study.name == "heat" ? "One time step on " : "Two time steps on ") +
                   to_text(lab.size(box)) + " floats.");
  }
}

void check_the_edges(Lab& lab) {
  for (const Study& study :
       {ladder(), cache_or_tile<1>(), cache_or_tile<4>(), whole_or_separate<2>(),
        whole_or_separate<8>(), one_step(), two_steps()})
    lab.verify_everywhere(study);
}

void sweep_the_shapes(Lab& lab) {
  if (!lab.needs_gpu()) return;
  const Study study =
      with_yardsticks(lab, {"shapes", filtering<2>, {{"strips", filter_strips<2>}}});
  const std::vector<Shape> shapes{
      {4097, 4099}, {5003, 7001}, {16411, 1031}, {101, 167773}, {167773, 101}};
  show_table(lab, "shapes", run_shapes(lab, {study}, shapes),
             columns::both<ShapeRow>({columns::shape("rows x cols")},
                                     columns::of_each_step(study, of_copy)),
             "A 5x5 filter's speed, as a share of a copy's.");
}

}  // namespace

int main(int argc, char** argv) {
  std::vector<std::string> steps = ladder().lesson_steps();
  steps.insert(steps.end(),
               {"separable", "each-cell", "heat-marching", "two-launches", "two-in-one"});
  const auto any = [](const std::string& /*value*/) {};
  return run_chapter(
      {.name = "12_stencil",
       .title = "Chapter 12: stencils, where each output needs its neighbours",
       .extents = filtering<2>.extents,
       .steps = steps,
       .sections = {{"ladder", "A filter, one idea a step", climb_the_ladder},
                    {"pictures", "Small runs, value by value", draw_small_runs},
                    {"tile", "Does the shared tile beat the cache?", weigh_the_tile},
                    {"separable", "Rows and columns apart", separate_the_filter},
                    {.name = "heat",
                     .title = "Heat in three dimensions",
                     .run = let_heat_flow,
                     .extents = heating.extents},
                    {"edges", "Is every step right on awkward shapes?", check_the_edges},
                    {"shapes", "Is it fast on every shape?", sweep_the_shapes}},
       .flags = {{"image", "Blur and sharpen this PNG or JPEG, and find its edges.", "", any},
                 {"save-in", "The folder for those pictures. The default is pictures.", "pictures",
                  any}}},
      argc, argv);
}
