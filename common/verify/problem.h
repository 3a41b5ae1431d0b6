/// @file
/// What a function must compute, and on which shapes that is checked.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "common/verify/matrix.h"

namespace warpbook {

/// A problem's integer arguments, in order: rows and cols, say, or m, n and k.
using Shape = std::vector<int>;

/// A cell is right if it lies within `absolute + relative * |expected|`. The default is exact.
struct Tolerance {
  double absolute = 0;
  double relative = 0;
};

/// The function takes device pointers to its inputs, then one to its output, then the extents.
struct Problem {
  std::vector<std::string> extents;

  /// What a check tries: small shapes first, then ragged and multi-tile ones, some wide, some tall.
  std::vector<Shape> shapes;

  /// Shapes with one extent beyond the limit on a grid's y.
  std::vector<Shape> long_shapes;

  /// Where accesses are counted, unless another is asked for. Its rows start on whole sectors.
  Shape typical_shape;

  /// The layouts of the pointer arguments. The last is the output.
  std::function<std::vector<Layout>(const Shape&)> operands;

  /// The expected output, which may be more precise than its layout asks.
  std::function<Matrix(const std::vector<Matrix>& inputs, const Layout& output, const Shape&)>
      reference;

  /// It follows from the format and the length of any sum.
  std::function<Tolerance(const Shape&)> tolerance = [](const Shape&) { return Tolerance{}; };

  /// Floating-point operations, where arithmetic and not memory is the measure of speed.
  std::function<double(const Shape&)> operations = [](const Shape&) { return 0.0; };

  /// Adjusts the random inputs, where the problem needs a range other than -1 to 1.
  std::function<void(std::vector<Matrix>& inputs)> prepare = [](std::vector<Matrix>&) {};

  /// The least traffic: each input read once, and the output written once.
  [[nodiscard]] double bytes(const Shape& shape) const;

  /// "rows=33 cols=47".
  [[nodiscard]] std::string describe(const Shape& shape) const;
};

/// "33x47".
std::string to_text(const Shape& shape);

/// Reads "33x47", or "64" for that many along every extent. Throws UsageError if it is neither.
Shape parse_shape(std::string_view text, const std::vector<std::string>& extents);

/// A problem at one shape, with its inputs and its answer.
struct Case {
  Case(const Problem& posed, Shape size, std::uint64_t seed);

  const Problem& problem;
  Shape shape;
  std::vector<Matrix> inputs;
  Layout output;
  Matrix expected;
  Tolerance tolerance;
};

}  // namespace warpbook
