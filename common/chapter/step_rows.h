/// @file
/// Runs studies, and gives the rows of their tables and the lines of their charts.
#pragma once

#include <memory>

#include "common/chapter/tables.h"
#include "common/draw/chart.h"

namespace warpbook {

/// One step on one shape.
struct StepRow : StepResult {
  Lab* lab;
  std::shared_ptr<const Study> study;
  Shape shape;
  Shape counted_at;
  Shape estimated_at{};  ///< Empty if it has no estimates.

  /// The emulator runs only when a column asks for this.
  [[nodiscard]] Report counts() const { return lab->count(*study, step, counted_at); }
};

using StepRows = std::vector<StepRow>;

/// Verifies and times each study's steps, at the size that the command line or `sizes` gives.
StepRows run_steps(Lab& lab, const std::vector<Study>& studies, const Sizes& sizes);

/// Rows with counts alone.
StepRows count_steps(Lab& lab, const Study& study, const Shape& shape);

/// All the steps on one shape.
struct ShapeRow {
  Shape shape;
  StepRows steps;

  /// Null if `--step` has left it out.
  [[nodiscard]] const StepRow* find(const std::string& step) const;
};

using ShapeRows = std::vector<ShapeRow>;

ShapeRows run_shapes(Lab& lab, const std::vector<Study>& studies, const std::vector<Shape>& shapes,
                     Cache cache = Cache::cold);

/// For each size, a shape with that many along every extent.
std::vector<Shape> cubes(const Problem& problem, const std::vector<int>& sizes);

enum class Speed { gigabytes_per_second, teraflops };

/// A line for each step: its speed against one extent.
std::vector<Series> series_of(const ShapeRows& rows, Speed speed, std::size_t extent = 0);

/// One for each card that `--card` named.
std::vector<Column<StepRow>> estimated_columns(const StepRows& rows);

void add_to_caption(const StepRows& rows, Caption& caption);
void add_to_caption(const ShapeRows& rows, Caption& caption);

}  // namespace warpbook
