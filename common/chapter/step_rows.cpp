#include "common/chapter/step_rows.h"

#include <fmt/format.h>

#include <algorithm>

#include "common/chapter/columns.h"
#include "common/cuda/card_file.h"

namespace warpbook {
namespace {

void add_rows(Lab& lab, const Study& study, std::vector<StepResult> results, const Shape& shape,
              const Shape& counted_at, StepRows& rows) {
  const auto kept = std::make_shared<const Study>(study);
  for (StepResult& result : results) {
    // It is not checked, so with no time it has nothing to show.
    if (result.step.role == Role::ceiling && !result.time) continue;
    rows.push_back({std::move(result), &lab, kept, shape, counted_at});
  }
}

}  // namespace

StepRows run_steps(Lab& lab, const std::vector<Study>& studies, const Sizes& sizes) {
  StepRows rows;
  const Shape shape = lab.size(sizes);
  for (const Study& study : studies)
    add_rows(lab, study, lab.score(study, shape), shape, lab.size_to_count(study.problem, sizes),
             rows);
  for (StepRow& row : rows) row.estimated_at = lab.size_to_estimate(sizes);
  return rows;
}

StepRows count_steps(Lab& lab, const Study& study, const Shape& shape) {
  std::vector<StepResult> results;
  results.reserve(study.steps.size());
  for (const Step& step : study.steps) results.push_back({step, ""});
  StepRows rows;
  add_rows(lab, study, results, shape, shape, rows);
  return rows;
}

const StepRow* ShapeRow::find(const std::string& step) const {
  const auto found = std::find_if(steps.begin(), steps.end(),
                                  [&](const StepRow& row) { return row.step.name == step; });
  return found == steps.end() ? nullptr : &*found;
}

ShapeRows run_shapes(Lab& lab, const std::vector<Study>& studies, const std::vector<Shape>& shapes,
                     Cache cache) {
  ShapeRows rows;
  for (const Shape& shape : shapes) {
    StepRows& steps = rows.emplace_back(ShapeRow{shape, {}}).steps;
    for (const Study& study : studies)
      add_rows(lab, study, lab.score(study, shape, cache), shape, shape, steps);
  }
  return rows;
}

std::vector<Shape> cubes(const Problem& problem, const std::vector<int>& sizes) {
  std::vector<Shape> shapes;
  shapes.reserve(sizes.size());
  for (const int size : sizes) shapes.emplace_back(problem.extents.size(), size);
  return shapes;
}

std::vector<Series> series_of(const ShapeRows& rows, Speed speed, std::size_t extent) {
  std::vector<Series> lines;
  for (const auto& [shape, steps] : rows) {
    for (const StepRow& row : steps) {
      auto line = std::find_if(lines.begin(), lines.end(),
                               [&](const Series& known) { return known.name == row.step.name; });
      if (line == lines.end()) line = lines.insert(line, {row.step.name});
      if (!row.time) continue;
      line->points.push_back(
          {static_cast<double>(shape.at(extent)),
           speed == Speed::teraflops ? row.time->teraflops() : row.time->gigabytes_per_second()});
    }
  }
  return lines;
}

std::vector<Column<StepRow>> estimated_columns(const StepRows& rows) {
  std::vector<Column<StepRow>> columns;
  if (rows.empty() || rows[0].estimated_at.empty()) return columns;
  const std::vector<CardConstants>& cards = rows[0].lab->cards();
  for (const CardConstants& card : cards) {
    const auto cell = [&card](const StepRow& row) -> std::string {
      if (row.counts().library_calls > 0) return "";  // A small run is enough to show that.
      const auto estimate = row.lab->estimate(*row.study, row.step, row.estimated_at, card);
      if (!estimate) return "";
      if (!estimate->obstacle.empty()) return "would not run";
      return fmt::format("~{}, {}", duration(estimate->seconds), names_of(estimate->limiter).words);
    };
    columns.push_back(
        {"estimated on " + card.name, cell, Origin::estimated,
         fmt::format("A time with ~ is estimated, at {}, and has its limiter after it. {}",
                     to_text(rows[0].estimated_at), known_errors_text(cards))});
  }
  return columns;
}

void add_to_caption(const StepRows& rows, Caption& caption) {
  caption.clocks = column::clocks({rows.begin(), rows.end()});
  if (!rows.empty()) caption.counted_at = to_text(rows[0].counted_at);
}

void add_to_caption(const ShapeRows& rows, Caption& caption) {
  std::vector<StepResult> all;
  for (const ShapeRow& row : rows) all.insert(all.end(), row.steps.begin(), row.steps.end());
  caption.clocks = column::clocks(all);
}

}  // namespace warpbook
