#include "chapters/16_attention/problems/attend.h"
#include "common/checker/submission.h"

/// Four queries, 32 floats wide, share each cache of keys and values.
void attend_in_group(const float* q, const float* k, const float* v, float* out, int caches,
                     int keys);

warpbook::Submission warpbook::submission() {
  Problem problem = one_head_problem({"caches", "keys"});
  problem.operands = [](const Shape& shape) -> std::vector<Layout> {
    return {Layout::volume("q", shape[0], 4, 32), Layout::volume("k", shape[0], shape[1], 32),
            Layout::volume("v", shape[0], shape[1], 32), Layout::volume("out", shape[0], 4, 32)};
  };
  problem.solve = [](Operands& data) {
    const auto keys = static_cast<int>(data.number("keys"));
    attend(data, [=](int query, int key, double score) {
      return query / 4 == key / keys ? score : -INFINITY;
    });
  };
  problem.shapes = {{1, 1}, {1, 2}, {2, 5}, {3, 33}, {9, 20}};
  problem.long_shapes = {{1, 2001}};
  problem.typical_shape = {4, 256};
  return {problem, attend_in_group};
}
