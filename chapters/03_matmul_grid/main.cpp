#include <string>
#include <vector>

#include "chapters/03_matmul_grid/steps/steps.h"
#include "common/base/text.h"
#include "common/chapter/chapter.h"
#include "common/chapter/step_columns.h"
#include "common/draw/diagrams.h"
#include "common/verify/matmul.h"

using namespace warpbook;

namespace {

const Step swapped{"swapped-grid", matmul_swapped_grid, Role::mistake};
const Step on_rows{"lanes-on-rows", matmul_lanes_on_rows, Role::rival};
const Step on_columns{"lanes-on-columns", matmul_lanes_on_columns};
const Step tiled{"tiled", matmul_tiled};

void reproduce_the_bug(Lab& lab) {
  const Study study{"bug", matmul_problem(), {swapped}};
  const Shape oblong = lab.size({{500, 550, 250}, {500, 550, 250}});
  show_table(lab, "bug", run_shapes(lab, {study}, {{100, 100, 50}, oblong}),
             {columns::shape("m x n x k"),
              columns::of_step(swapped.name, columns::check().called("cells of c"))});
  // Which cells get written does not depend on k.
  const Launch launch = lab.trace(study, swapped, {oblong[0], oblong[1], 1});
  lab.page().figure("unwritten", grid_diagram(launch, stores_of(launch)));
}

void count_the_two_fixes(Lab& lab) {
  const Study study{"efficiency", matmul_problem(), {on_rows, on_columns}};
  const StepRows rows =
      count_steps(lab, study, lab.size_to_count(study.problem, {{}, {1000, 1000, 8}}));
  for (const StepRow& row : rows) {
    lab.page().figure(row.step.name, request_diagram(worst_line(row.counts().launches.at(0),
                                                                Traffic::global_load)));
  }
  const auto efficiency = [](const char* header, Traffic traffic) {
    return columns::counted(header, [=](const Report& counts) {
      return percent(counts.total(traffic).efficiency(), 2);
    });
  };
  show_table(
      lab, "efficiency", rows,
      {columns::step().called("fix"), efficiency("load efficiency", Traffic::global_load),
       efficiency("store efficiency", Traffic::global_store), columns::sectors_per_request()});
}

Study fixes(const std::string& name) {
  return {name, matmul_problem(), {on_rows, on_columns, tiled}};
}

void time_the_fixes(Lab& lab) {
  const Sizes sizes{.gpu = {1000, 1000, 1000}, .emulator = {128, 160, 96}};
  const auto loaded = [](const Report& counts) {
    return with_commas(counts.total(Traffic::global_load).cost);
  };
  show_table(
      lab, "speed", run_steps(lab, {fixes("speed")}, sizes),
      {columns::step(), columns::time(), columns::teraflops(),
       columns::share_of("speed-up", on_rows.name, 1), columns::sectors_per_request(),
       columns::counted("loaded in all", loaded), columns::bank_conflicts(), columns::check()},
      to_text(lab.size(sizes)) + ".");
}

void check_the_edges(Lab& lab) { lab.verify_everywhere(fixes("edges")); }

}  // namespace

int main(int argc, char** argv) {
  return run_chapter(
      {.name = "03_matmul_grid",
       .title = "Chapter 03: the matrix product that works only on squares",
       .extents = matmul_problem().extents,
       .steps = fixes("").lesson_steps(),
       .sections = {{"bug", "The bug", reproduce_the_bug},
                    {"efficiency", "Two fixes, both right", count_the_two_fixes},
                    {"speed", "What they cost, and a first tiled product", time_the_fixes},
                    {"edges", "Is every fix right on awkward shapes?", check_the_edges}},
       .main_section = 2},
      argc, argv);
}
