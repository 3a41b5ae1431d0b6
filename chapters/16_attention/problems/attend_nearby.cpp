#include "chapters/16_attention/problems/attend.h"
#include "common/checker/submission.h"

/// One head, 32 floats wide. A token sees itself and the 49 before it.
void attend_nearby(const float* q, const float* k, const float* v, float* out, int length);

warpbook::Submission warpbook::submission() {
  Problem problem = one_head_problem({"length"});
  const auto within = [](int window) {
    return [=](Operands& data) {
      attend(data, [=](int query, int key, double score) {
        return key <= query && query - key < window ? score : -INFINITY;
      });
    };
  };
  problem.solve = within(50);
  problem.mistakes = {
      {"each token saw one key too many", within(51), "The window holds the token itself."},
      {"each token saw one key too few", within(49), "A token sees 50 keys."}};
  problem.shapes = {{1}, {2}, {31}, {33}, {50}, {51}, {65}, {131}};
  problem.typical_shape = {512};
  return {problem, attend_nearby};
}
