#include "chapters/08_tensor_cores/sections.h"
#include "common/chapter/chapter.h"
#include "common/verify/matmul.h"

int main(int argc, char** argv) {
  return warpbook::run_chapter(
      {.name = "08_tensor_cores",
       .title = "Chapter 08: tensor cores, up to and past cuBLAS",
       .extents = warpbook::matmul_problem().extents,
       .steps = step_names(),
       .sections = {{"ladder", "Nine steps", time_the_steps},
                    {"fragments", "Which lane holds which element?", draw_the_fragments},
                    {"shapes", "The last step on other shapes, and ragged ones", try_other_shapes},
                    {"split", "FP32 from pairs of FP16", time_the_split},
                    {"errors", "Error against k", sweep_the_errors},
                    {"range", "Where the pairs fail", break_the_split},
                    {"edges", "Is every step right on awkward shapes?", check_the_edges}}},
      argc, argv);
}
