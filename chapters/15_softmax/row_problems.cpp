#include "chapters/15_softmax/row_problems.h"

#include <numeric>

#include "chapters/15_softmax/problems/rows.h"
#include "common/verify/in_parallel.h"

using namespace warpbook;

namespace {

// The answer for each row, which keeps all its digits.
template <class Rule>
Matrix by_rows(const Layout& layout, Rule rule) {
  Matrix out(
      {layout.name, static_cast<int>(layout.rows), static_cast<int>(layout.cols), Number::float64});
  // A batch takes the rows that start in it.
  in_parallel(out.size(), [&](std::size_t begin, std::size_t end) {
    for (std::size_t row = (begin + out.cols - 1) / out.cols; row * out.cols < end; ++row)
      std::ranges::copy(rule(row), out.data<double>() + row * out.cols);
  });
  return out;
}

// With a row for each kind of team, and rows that start at every alignment.
Problem with_every_team() {
  Problem problem = rows_problem();
  problem.shapes.insert(problem.shapes.end(),
                        {{259, 33}, {131, 50}, {9, 519}, {3, 4099}, {2, 17001}});
  problem.long_shapes = {{9001, 2}, {1, 140001}, {1, 655400}};
  return problem;
}

double rounding_of(Number number) { return number == Number::bfloat16 ? 0x1p-8 : 0; }

RowValues normalised(RowValues values, bool is_centred, const Matrix& weight, const Matrix* bias) {
  const auto cols = static_cast<double>(values.size());
  const double mean = is_centred ? std::reduce(values.begin(), values.end()) / cols : 0;
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  const double scale = 1 / std::sqrt(squares / cols + norm_epsilon);
  for (std::size_t col = 0; col < values.size(); ++col)
    values[col] =
        (values[col] - mean) * scale * weight.at(col) + (bias != nullptr ? bias->at(col) : 0);
  return values;
}

void add_and_normalise(Operands& data) {
  const Matrix& in = data["in"];
  const Matrix& residual = data["residual"];
  const Matrix& weight = data["weight"];
  Matrix& sum = data["sum"];
  in_parallel(sum.size(), [&](std::size_t begin, std::size_t end) {
    for (std::size_t index = begin; index < end; ++index)
      sum.set(index, in.at(index) + residual.at(index));
  });
  data["out"] = by_rows(data["out"], [&](std::size_t row) {
    return normalised(row_of(sum, row), false, weight, nullptr);
  });
}

}  // namespace

Problem softmax_problem(Number number) {
  Problem problem = with_every_team();
  problem.operands = [=](const Shape& shape) -> std::vector<Layout> {
    return {{"in", shape[0], shape[1], number}, {"out", shape[0], shape[1], number}};
  };
  problem.reference = [](const std::vector<Matrix>& inputs, const Layout& out, const Shape&) {
    return by_rows(out, [&](std::size_t row) {
      RowValues values = row_of(inputs[0], row);
      const double logarithm = log_sum_exp_of(values);
      for (double& value : values) value = std::isinf(logarithm) ? 0 : std::exp(value - logarithm);
      return values;
    });
  };
  // A difference of up to 88 is rounded before it is a power. Below 2^-126, digits may be lost.
  problem.tolerance = [=](const Shape&) {
    return Tolerance{0x1p-120, 0x1p-16 + rounding_of(number)};
  };
  problem.input_sets = {{}, input_set::scaled("in", 3e4), masked("in"), input_set::misaligned({})};
  return problem;
}

Problem norm_problem(Norm norm, Number number, double offset) {
  Problem problem = with_every_team();
  problem.operands = [=](const Shape& shape) -> std::vector<Layout> {
    const auto matrix = [&](const char* name) { return Layout(name, shape[0], shape[1], number); };
    const auto list = [&](const char* name) { return Layout::list(name, shape[1], number); };
    if (norm == Norm::layer) return {matrix("in"), list("weight"), list("bias"), matrix("out")};
    if (norm == Norm::rms) return {matrix("in"), list("weight"), matrix("out")};
    return {matrix("in"), matrix("residual"), list("weight"), matrix("sum").as_output(),
            matrix("out").as_output()};
  };
  if (norm == Norm::add_rms) {
    problem.solve = add_and_normalise;
  } else {
    problem.reference = [=](const std::vector<Matrix>& inputs, const Layout& out, const Shape&) {
      const bool is_layer = norm == Norm::layer;
      return by_rows(out, [&](std::size_t row) {
        return normalised(row_of(inputs[0], row), is_layer, inputs[1],
                          is_layer ? &inputs[2] : nullptr);
      });
    };
  }
  // The mean is rounded at the offset's size, and a row of nearly equal values magnifies that.
  problem.tolerance = [=](const Shape& shape) {
    const double magnified = shape[1] < 32 ? 1 / std::sqrt(norm_epsilon) : 8;
    return Tolerance{(1 + offset) * magnified * 0x1p-22, 0x1p-18 + rounding_of(number)};
  };
  problem.input_sets = {{}, input_set::misaligned({})};
  if (offset != 0) problem.input_sets = {shifted("offset", "in", offset)};
  return problem;
}
