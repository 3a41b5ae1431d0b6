#include <string>
#include <vector>

#include "chapters/10_histogram/histogram_problems.h"
#include "chapters/10_histogram/steps/steps.h"
#include "common/base/text.h"
#include "common/chapter/against_library.h"
#include "common/chapter/chapter.h"
#include "common/chapter/step_columns.h"
#include "common/draw/diagrams.h"

using namespace warpbook;

namespace {

const Problem bytes_problem = byte_histogram_problem();
const Problem keys_problem = key_histogram_problem();
const Step global_atomics{"global-atomics", histogram_global_atomics};
const Step vectors{"vectors", histogram_vectors};
const Step lane_bins{"lane-bins", histogram_lane_bins};
const Step cub{"CUB", histogram_with_cub, Role::baseline};
const Sizes large{.gpu = {1 << 26}, .emulator = {1 << 18}};

Study ladder(const std::string& name) {
  return {name,
          bytes_problem,
          {global_atomics, {"block-bins", histogram_block_bins}, vectors, lane_bins, cub}};
}

Study many_bins(const std::string& name) {
  return {name,
          keys_problem,
          {{"many-bins", histogram_many_bins},
           {"slices", histogram_slices},
           {"cached", histogram_cached}}};
}

// A launch's atomics on shared memory, or null if it has none.
const LineCounts* shared_atomics(const Report& counts) {
  for (const LineCounts& line : counts.launches.at(0).other_lines) {
    if (is_shared(line.traffic)) return &line;
  }
  return nullptr;
}

const auto conflicts = columns::counted("wavefronts", [](const Report& counts) {
  const LineCounts* const line = shared_atomics(counts);
  return line == nullptr ? "" : fixed(line->counts.cost_per_request(), 1);
});

const columns::StepColumn input{"input", [](const StepRow& row) { return row.study->input_set; }};

std::vector<Study> on_each_input(const Study& study) {
  std::vector<Study> studies;
  for (const char* name : {"uniform", "skewed", "all equal"})
    studies.emplace_back(study).input_set = name;
  return studies;
}

void climb_the_ladder(Lab& lab) {
  Study study = ladder("ladder");
  study.steps.insert(study.steps.begin(), {"lost-updates", histogram_lost_updates, Role::mistake});
  study.input_set = "uniform";
  show_table(lab, "ladder", run_steps(lab, {study}, large),
             {columns::step(), columns::time(), columns::gigabytes_per_second(),
              columns::share_of("of CUB"), columns::global_atomics(),
              columns::requests("loads", Traffic::global_load), conflicts, columns::check()},
             with_commas(lab.size(large)[0]) +
                 " uniform bytes. Wavefronts are for one shared atomic, on average.");
}

void draw_one_warp(Lab& lab) {
  for (const Step& step : {vectors, lane_bins}) {
    const Report counts = lab.count(ladder("warp"), step, {512});
    lab.page().figure(step.name, request_diagram(*shared_atomics(counts)));
  }
}

void vary_the_input(Lab& lab) {
  const Study study{"inputs", bytes_problem, {global_atomics, vectors, lane_bins, cub}};
  const auto sectors = columns::counted("sectors", [](const Report& counts) {
    Counts atomics;
    for (const LineCounts& line : counts.launches.at(0).other_lines) {
      if (!is_shared(line.traffic)) atomics += line.counts;
    }
    return fixed(atomics.cost_per_request(), 1);
  });
  show_table(
      lab, "inputs", run_steps(lab, on_each_input(study), large),
      {input, columns::step(), columns::time(), columns::share_of("of CUB"),
       columns::global_atomics(), sectors, conflicts, columns::check()},
      with_commas(lab.size(large)[0]) + " bytes. Sectors are for one global atomic, on average.");
}

void outgrow_shared_memory(Lab& lab) {
  const Sizes sizes{.gpu = {1 << 24, 1 << 16}, .emulator = {1 << 18, 1 << 16}};
  show_table(lab, "bins", run_steps(lab, on_each_input(many_bins("bins")), sizes),
             {input, columns::step(), columns::time(), columns::global_atomics(),
              columns::requests("loads", Traffic::global_load), columns::check()},
             keys_problem.describe(lab.size(sizes)) + ".");
}

void check_the_edges(Lab& lab) {
  lab.verify_everywhere(ladder("edges"), {{0}});
  lab.verify_everywhere(many_bins("edges"), {{0, 5}});
}

void sweep_the_sizes(Lab& lab) {
  compare_over_sizes(lab, {"sizes", bytes_problem, {lane_bins, cub}, "uniform"}, 16, 30, 2);
}

}  // namespace

int main(int argc, char** argv) {
  std::vector<std::string> steps = ladder("").lesson_steps();
  for (const std::string& name : many_bins("").lesson_steps()) steps.push_back(name);
  return run_chapter(
      {.name = "10_histogram",
       .title = "Chapter 10: histograms, where the data says who collides",
       .extents = bytes_problem.extents,
       .steps = steps,
       .sections = {{"ladder", "One idea a step", climb_the_ladder},
                    {"warp", "Where one warp's atomics land", draw_one_warp},
                    {"inputs", "What does the input do to each step?", vary_the_input},
                    {.name = "bins",
                     .title = "More bins than shared memory holds",
                     .run = outgrow_shared_memory,
                     .extents = keys_problem.extents},
                    {"edges", "Is every step right on awkward lengths?", check_the_edges},
                    {"sizes", "Is it fast at every size?", sweep_the_sizes}}},
      argc, argv);
}
