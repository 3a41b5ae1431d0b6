#include "chapters/16_attention/problems/attend.h"
#include "common/checker/submission.h"

/// One head, 32 floats wide. Every query sees every key.
void attend_all(const float* q, const float* k, const float* v, float* out, int queries, int keys);

warpbook::Submission warpbook::submission() {
  Problem problem = one_head_problem({"queries", "keys"});
  problem.solve = [](Operands& data) {
    attend(data, [](int, int, double score) { return score; });
  };
  problem.shapes = {{1, 1}, {1, 2}, {3, 5}, {2, 32}, {5, 33}, {33, 70}};
  problem.long_shapes = {{2, 3001}};
  problem.typical_shape = {16, 256};
  return {problem, attend_all};
}
