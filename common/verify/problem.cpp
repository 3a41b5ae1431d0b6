#include "common/verify/problem.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <limits>

#include "common/base/error.h"
#include "common/base/text.h"

namespace warpbook {

std::uint64_t InputSet::Random::operator()() {
  // SplitMix64. The standard engines' header would slow down every chapter's build.
  std::uint64_t bits = state += 0x9E3779B97F4A7C15;
  bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
  return bits ^ bits >> 31;
}

std::vector<Layout> Problem::layouts(const Shape& shape) const {
  std::vector<Layout> all = operands(shape);
  if (std::any_of(all.begin(), all.end(), std::mem_fn(&Layout::is_compared))) return all;
  const auto last = std::find_if(all.rbegin(), all.rend(), std::mem_fn(&Layout::is_given));
  if (last == all.rend()) throw UsageError("the problem has no output.");
  last->use = Layout::Use::output;
  return all;
}

std::vector<InputChoice> Problem::input_choices(const Shape& shape) const {
  if (input_sets.empty()) throw UsageError("the problem has no input set.");
  const std::size_t items = layouts(shape)[0].size();
  std::vector<InputChoice> choices;
  for (std::size_t set = 0; set < input_sets.size(); ++set) {
    for (int round = 0; round < input_sets[set].rounds(items); ++round)
      choices.push_back({set, round});
  }
  return choices;
}

double Problem::bytes(const Shape& shape) const {
  if (traffic) return traffic(shape);
  double sum = 0;
  for (const Layout& layout : layouts(shape)) {
    const int passes = int{layout.is_given()} + int{layout.is_compared()};
    sum +=
        passes * static_cast<double>(layout.size()) * static_cast<double>(bytes_of(layout.number));
  }
  return sum;
}

Problem Problem::with(const Mistake& mistake) const {
  Problem mistaken = *this;
  mistaken.solve = mistake.solve;
  return mistaken;
}

std::string Problem::describe(const Shape& shape) const {
  std::vector<std::string> parts;
  parts.reserve(shape.size());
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

}  // namespace warpbook
