#include "chapters/16_attention/attention_problem.h"

#include <cblas.h>

#include <map>

#include "chapters/16_attention/problems/attend.h"
#include "common/verify/in_parallel.h"

using namespace warpbook;

namespace {

// Written apart from Attention::keys_seen_by, so that it can check that.
bool is_hidden(Kind kind, const Shape& shape, int query, int key) {
  return kind.is_causal && key - shape[2] > query - shape[1];
}

Matrix attention_in_doubles(Kind kind, const std::vector<Matrix>& inputs, const Shape& shape) {
  const int keys = shape[2];
  const int width = kind.width;
  const Matrix q = inputs[0].converted(Number::float64);
  const Matrix k = inputs[1].converted(Number::float64);
  const Matrix v = inputs[2].converted(Number::float64);
  Matrix out(Layout::volume("out", shape[0], shape[1], width, Number::float64));
  // A band of queries at a time, since all the scores might not fit in memory.
  const int band = std::max((1 << 24) / keys, 1);
  std::vector<double> scores;
  for (int head = 0; head < shape[0]; ++head) {
    const std::size_t key_place = std::size_t{1} * (head / kind.group) * keys * width;
    for (int top = 0; top < shape[1]; top += band) {
      const int rows = std::min(band, shape[1] - top);
      const std::size_t place = (std::size_t{1} * head * shape[1] + top) * width;
      scores.resize(std::size_t{1} * rows * keys);
      cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasTrans, rows, keys, width, 1 / std::sqrt(width),
                  q.data<double>() + place, width, k.data<double>() + key_place, width, 0,
                  scores.data(), keys);
      in_parallel(scores.size(), [&](std::size_t begin, std::size_t end) {
        for (std::size_t row = (begin + keys - 1) / keys; row * keys < end; ++row) {
          RowValues weights(keys, -INFINITY);
          for (int key = 0; key < keys && !is_hidden(kind, shape, top + static_cast<int>(row), key);
               ++key)
            weights[key] = scores[row * keys + key];
          weigh(weights);
          std::ranges::copy(weights, &scores[row * keys]);
        }
      });
      cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, rows, width, keys, 1, scores.data(),
                  keys, v.data<double>() + key_place, width, 0, out.data<double>() + place, width);
    }
  }
  return out;
}

// The first half of each head's keys score minus infinity with every query, and so do some others.
void bar_some_keys(Operands& data, InputSet::Random& random) {
  Matrix& q = data["q"];
  Matrix& k = data["k"];
  const auto keys = static_cast<std::size_t>(data.number("keys"));
  for (std::size_t row = 0; row < q.rows; ++row) q.set(row, 0, 1);
  for (std::size_t row = 0; row < k.rows; ++row) {
    if (row % keys < keys / 2 || random.below(4) == 0) k.set(row, 0, -INFINITY);
  }
}

// The largest score then takes all the weight, so a near tie would go to whichever key rounding
// favoured. These scores are exact in floats, and two columns spell out each key's place to part
// them.
void make_scores_huge(Operands& data, InputSet::Random& random) {
  Matrix& q = data["q"];
  Matrix& k = data["k"];
  const auto keys = static_cast<std::size_t>(data.number("keys"));
  const auto small = [&] { return static_cast<double>(random.below(3)) - 1; };
  for (std::size_t index = 0; index < q.size(); ++index)
    q.set(index, 0x1p40 * (index % q.cols < 2 ? 1 : small()));
  for (std::size_t index = 0; index < k.size(); ++index) k.set(index, small());
  for (std::size_t row = 0; row < k.rows; ++row) {
    const std::size_t upper_bits = row % keys >> 7;
    k.set(row, 0, static_cast<double>(upper_bits % 128) * 0x1p-7);
    k.set(row, 1, static_cast<double>(row % keys % 128) * 0x1p-14);
  }
}

Problem new_problem(Kind kind) {
  Problem problem;
  problem.extents = {"heads", "queries", "keys"};
  const int group = kind.group;
  problem.shapes = {{group, 1, 1},     {2 * group, 3, 33}, {group, 65, 31},
                    {group, 127, 129}, {group, 129, 127},  {group, 193, 385}};
  problem.typical_shape = {group, 256, 256};
  problem.objection = [=](const Shape& shape) {
    return shape[0] % group == 0 ? "" : "heads must be a multiple of " + std::to_string(group);
  };
  problem.operands = [=](const Shape& shape) -> std::vector<Layout> {
    const auto heads_of = [&](const char* name, int heads, int rows) {
      return Layout::volume(name, heads, rows, kind.width, Number::bfloat16);
    };
    return {heads_of("q", shape[0], shape[1]), heads_of("k", shape[0] / group, shape[2]),
            heads_of("v", shape[0] / group, shape[2]), heads_of("out", shape[0], shape[1])};
  };
  problem.reference = [=](const std::vector<Matrix>& inputs, const Layout&, const Shape& shape) {
    return attention_in_doubles(kind, inputs, shape);
  };
  // Rounding the weights moves a mean of values below 1 by at most 2^-8. Then the output is
  // rounded.
  problem.tolerance = [](const Shape&) { return Tolerance{0x1p-8, 0x1p-8}; };
  // Two products. A causal mask hides a triangle, whose operations do not count.
  problem.operations = [=](const Shape& shape) {
    const double side = std::min(shape[1], shape[2]);
    const double scores =
        kind.is_causal ? side * shape[2] - side * (side - 1) / 2 : 1.0 * shape[1] * shape[2];
    return 4 * scores * shape[0] * kind.width;
  };
  problem.input_sets = {input_set::scaled("q", 6),
                        {"huge scores", make_scores_huge},
                        {"minus infinity", bar_some_keys}};
  problem.input_sets[0].name = "random";
  return problem;
}

}  // namespace

const Problem& attention_problem(Kind kind) {
  static std::map<Kind, Problem> problems;
  return problems.try_emplace(kind, new_problem(kind)).first->second;
}

Call call_of(Kind kind, const std::function<void(const Attention&)>& step) {
  return Call([=](const Arguments& given) {
    step({given.get<Bf16*>(0), given.get<Bf16*>(1), given.get<Bf16*>(2), given.get<Bf16*>(3),
          given.shape[0], kind.group, given.shape[1], given.shape[2], kind.width, kind.is_causal,
          given.stream});
  });
}
