#include "common/verify/problem.h"

#include <fmt/format.h>

#include <charconv>
#include <limits>

#include "common/base/error.h"
#include "common/base/text.h"

namespace warpbook {
namespace {

std::vector<Matrix> random_inputs(const Problem& problem, const Shape& shape, std::uint64_t seed) {
  std::vector<Layout> layouts = problem.operands(shape);
  layouts.pop_back();
  // Each shape has its own values, so that an answer left over from another is wrong.
  for (const int extent : shape) seed = seed * 1'000'003 + extent;
  std::vector<Matrix> inputs;
  inputs.reserve(layouts.size());
  for (const Layout& layout : layouts)
    inputs.push_back(Matrix::random(layout, seed = seed * 31 + 1));
  problem.prepare(inputs);
  return inputs;
}

}  // namespace

double Problem::bytes(const Shape& shape) const {
  double sum = 0;
  for (const Layout& layout : operands(shape)) {
    sum += static_cast<double>(layout.size()) * static_cast<double>(bytes_of(layout.number));
  }
  return sum;
}

std::string Problem::describe(const Shape& shape) const {
  std::vector<std::string> parts;
  for (std::size_t index = 0; index < shape.size(); ++index) {
    parts.push_back(fmt::format("{}={}", extents.at(index), shape[index]));
  }
  return join(parts, " ");
}

std::string to_text(const Shape& shape) {
  std::string text;
  for (const int extent : shape) text += (text.empty() ? "" : "x") + std::to_string(extent);
  return text;
}

Shape parse_shape(std::string_view text, const std::vector<std::string>& extents) {
  const auto refusal = [&](const std::string& reason) {
    return UsageError(fmt::format("'{}' is not a size: {}.", text, reason));
  };
  const std::string form =
      extents.size() == 1 ? "give one whole number"
                          : fmt::format("give {} as in {}, or one number for each of them",
                                        join(extents, " x "), to_text(Shape(extents.size(), 512)));
  Shape shape;
  for (const std::string& part : split(text, 'x')) {
    int extent = 0;
    const auto [end, error] = std::from_chars(part.data(), part.data() + part.size(), extent);
    if (error == std::errc::invalid_argument || end != part.data() + part.size())
      throw refusal(form);
    if (error != std::errc() || extent < 1) {
      throw refusal(fmt::format("each extent must be from 1 to {}",
                                with_commas(std::numeric_limits<int>::max())));
    }
    shape.push_back(extent);
  }
  if (shape.size() == 1) shape.resize(extents.size(), shape[0]);
  if (shape.size() != extents.size()) throw refusal(form);
  return shape;
}

Case::Case(const Problem& posed, Shape size, std::uint64_t seed)
    : problem(posed),
      shape(std::move(size)),
      inputs(random_inputs(problem, shape, seed)),
      output(problem.operands(shape).back()),
      expected(problem.reference(inputs, output, shape)),
      tolerance(problem.tolerance(shape)) {}

}  // namespace warpbook
