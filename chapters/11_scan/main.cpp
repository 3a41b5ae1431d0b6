#include <string>
#include <vector>

#include "chapters/11_scan/pictures.h"
#include "chapters/11_scan/scan_problems.h"
#include "chapters/11_scan/steps/steps.h"
#include "common/base/text.h"
#include "common/chapter/against_library.h"
#include "common/chapter/chapter.h"
#include "common/chapter/step_columns.h"

using namespace warpbook;

namespace {

const Problem scanning = scan_problem();
const Problem compacting = compaction_problem();
const Problem sorting = sort_problem();

// Each ends with the workbook's best step, and then CUB's.
const Study scans{"scan",
                  scanning,
                  {{"one-warp", scan_one_warp},
                   {"one-block", scan_one_block},
                   {"three-launches", scan_three_launches},
                   {"chained", scan_chained},
                   {"look-back", scan_look_back},
                   {"large-tiles", scan_large_tiles},
                   {"spaced", scan_spaced},
                   {"CUB", scan_with_cub, Role::baseline}}};
const Study compactions{"compaction",
                        compacting,
                        {{"flags", compact_with_flags},
                         {"fused", compact_fused},
                         {"CUB", compact_with_cub, Role::baseline}}};
const Study sorts{"sort",
                  sorting,
                  {{"digits", sort_by_digits},
                   {"staged", sort_staged},
                   {"one-sweep", sort_one_sweep},
                   {"CUB", sort_with_cub, Role::baseline}}};

void climb(Lab& lab, const Study& study) {
  const Sizes sizes{.gpu = {1 << 24}, .emulator = {73'728}};  // Six whole tiles of the scan.
  const int counted = lab.size_to_count(study.problem, sizes)[0];
  const auto moved = [&](const char* header, Traffic traffic) {
    return columns::counted(header, [=](const Report& counts) {
      return fixed(double(counts.total(traffic).cost) * sector_bytes / counted, 1);
    });
  };
  show_table(
      lab, study.name, run_steps(lab, {study}, sizes),
      {columns::step(), columns::time(), columns::billion_items_per_second(),
       columns::share_of("of CUB"), moved("read", Traffic::global_load),
       moved("written", Traffic::global_store), columns::instructions(), columns::check()},
      with_commas(lab.size(sizes)[0]) +
          " items. Read and written are the bytes of global memory's sectors, for each item.");
}

void draw_small_runs(Lab& lab) {
  lab.page().figure("warp-scan", warp_scan_picture());
  lab.page().figure("compaction", compaction_picture());
  lab.page().figure("sort", sort_picture());
}

void check_the_edges(Lab& lab) {
  for (const Study& study : {scans, compactions, sorts}) lab.verify_everywhere(study, {{0}});
}

void sweep_the_sizes(Lab& lab) {
  if (!lab.needs_gpu()) return;
  for (const Study& study : {scans, compactions, sorts}) {
    const std::vector<Step> last_two(study.steps.end() - 2, study.steps.end());
    compare_over_sizes(lab, {study.name + "-sizes", study.problem, last_two, "uniform"}, 16, 28, 2);
  }
}

}  // namespace

int main(int argc, char** argv) {
  std::vector<std::string> steps;
  for (const Study& study : {scans, compactions, sorts}) {
    for (const std::string& name : study.lesson_steps()) steps.push_back(name);
  }
  return run_chapter(
      {.name = "11_scan",
       .title = "Chapter 11: scan, and from it compaction and a radix sort",
       .extents = scanning.extents,
       .steps = steps,
       .sections = {{"scan", "From one warp to one launch", [](Lab& lab) { climb(lab, scans); }},
                    {"compaction", "Keeping some", [](Lab& lab) { climb(lab, compactions); }},
                    {"sort", "A digit at a time", [](Lab& lab) { climb(lab, sorts); }},
                    {"pictures", "Small runs, value by value", draw_small_runs},
                    {"edges", "Is every step right on awkward lengths?", check_the_edges},
                    {"sizes", "Is it fast at every size?", sweep_the_sizes}}},
      argc, argv);
}
