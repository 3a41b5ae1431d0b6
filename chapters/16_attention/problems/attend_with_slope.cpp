#include "chapters/16_attention/problems/attend.h"
#include "common/checker/submission.h"

/// One causal head, 32 floats wide. A score loses 1/16 for each token that its key lies back.
void attend_with_slope(const float* q, const float* k, const float* v, float* out, int length);

warpbook::Submission warpbook::submission() {
  Problem problem = one_head_problem({"length"});
  const auto with = [](double slope, int ahead) {
    return [=](Operands& data) {
      attend(data, [=](int query, int key, double score) {
        return key <= query + ahead ? score - slope * (query - key) : -INFINITY;
      });
    };
  };
  problem.solve = with(1.0 / 16, 0);
  problem.mistakes = {
      {"the penalty were left out", with(0, 0)},
      {"the penalty were scaled with the dot product", with(1 / (16 * std::sqrt(32.0)), 0),
       "Scale the dot product first, and then take the penalty from it."},
      {"each token saw the next one too", with(1.0 / 16, 1)}};
  problem.shapes = {{1}, {2}, {5}, {31}, {32}, {33}, {65}, {129}, {200}};
  problem.typical_shape = {512};
  return {problem, attend_with_slope};
}
