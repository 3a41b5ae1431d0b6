#include "chapters/08_tensor_cores/sections.h"
#include "common/chapter/drawn_shapes.h"
#include "common/verify/matmul.h"

int main(int argc, char** argv) {
  const auto climb_the_ladder = [](warpbook::Lab& lab) {
    lab.flag("draw").empty() ? time_the_steps(lab) : try_drawn_shapes(lab);
  };
  return warpbook::run_chapter(
      {.name = "08_tensor_cores",
       .title = "Chapter 08: tensor cores, level with cuBLAS",
       .extents = warpbook::matmul_problem().extents,
       .steps = step_names(),
       .sections = {{"ladder", "One idea a step", climb_the_ladder},
                    {"fragments", "Which lane holds which element?", draw_the_fragments},
                    {"banks", "What does the swizzle do?", draw_the_banks},
                    {"shapes", "The last step on other shapes", try_other_shapes},
                    {"drawn", "The last step on random shapes", try_drawn_shapes},
                    {"sizes", "From small to large", sweep_the_sizes},
                    {"split", "FP32 from pairs of FP16", time_the_split},
                    {"errors", "Error against k", sweep_the_errors},
                    {"range", "Where the pairs fail", break_the_split},
                    {"edges", "Is every step right on awkward shapes?", check_the_edges}},
       .flags = {warpbook::draw_flag()}},
      argc, argv);
}
