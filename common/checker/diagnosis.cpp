#include "common/checker/diagnosis.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "common/base/text.h"
#include "common/checker/lookalikes.h"
#include "common/report/fault_text.h"

namespace warpbook {
namespace {

using emulator::Experiment;

const Fault* fault_of_kind(const Run& run, std::string_view kind) {
  const std::vector<Fault>& faults = run.result.report.faults;
  const auto found = std::find_if(faults.begin(), faults.end(),
                                  [&](const Fault& fault) { return fault.kind == kind; });
  return found == faults.end() ? nullptr : &*found;
}

/// The problem's shapes whose extents all differ, so that one cannot be mistaken for another.
std::vector<Shape> telling_shapes(const Problem& problem) {
  std::vector<Shape> shapes = problem.shapes;
  std::erase_if(shapes, [](const Shape& shape) {
    const std::set<int> extents(shape.begin(), shape.end());
    return extents.size() < shape.size() || *extents.begin() < 3 || *extents.rbegin() > 200;
  });
  return shapes;
}

std::vector<Location> launches_of(const Run& run) {
  if (const Fault* refusal = fault_of_kind(run, "launch_limit")) return refusal->locations;
  return launch_locations(run.result.report);
}

class Diagnosis {
 public:
  Diagnosis(const Subject& subject, const Run& failure) : subject_(subject), failure_(failure) {}

  [[nodiscard]] std::optional<Fault> wrong_grid() const {
    // A cell that no thread reaches keeps its poison, unless it had a value before.
    const Comparison& errors = failure_.result.comparison;
    if (errors.never_written == 0 && (errors.wrong == 0 || !subject_.problem.solve)) return {};
    if (is_cured_by(Experiment::swap_grid) || is_cured_by(Experiment::swap_reach)) {
      return Fault{"grid_swapped",
                   "The grid's x and y are swapped: with the two exchanged, the output is right on "
                   "every shape that was tried again.",
                   launches_of(failure_),
                   "dim3 takes x first. Size x from the extent that the kernel indexes with "
                   "blockIdx.x, which is usually the columns."};
    }
    if (is_cured_by(Experiment::grow_grid)) {
      return Fault{"grid_rounded_down",
                   "The grid is one block short, as when its size is rounded down: with one more "
                   "block each way, the output is right on every shape that was tried again.",
                   launches_of(failure_),
                   "Integer division rounds down, even inside ceil(). Round up with (count + block "
                   "- 1) / block."};
    }
    return {};
  }

  [[nodiscard]] std::optional<Fault> added_into_garbage() const {
    const Fault* const read = fault_of_kind(failure_, "uninitialised");
    if (read == nullptr || read->locations.empty()) return {};
    const std::string& output =
        failure_.result.output ? failure_.result.output->name : failure_.posed.output.name;
    for (const Location& line : failure_.result.report.lines_that(Traffic::global_store, output)) {
      if (to_text(line) != to_text(read->locations[0]) || read->locations.size() > 1) continue;
      return Fault{
          "added_into_garbage",
          fmt::format("The kernel adds into {}, which starts uninitialised.", output),
          {line},
          "Sum in a local variable and store it once, or clear the output with cudaMemset."};
    }
    return {};
  }

  [[nodiscard]] std::optional<Fault> known_mistake() const {
    if (failure_.result.has_right_values()) return {};
    for (const Problem::Mistake& mistake : subject_.problem.mistakes) {
      Subject mistaken = subject_;
      mistaken.problem = subject_.problem.with(mistake);
      if (!is_right(mistaken, Experiment::none)) continue;
      return Fault{"known_mistake",
                   fmt::format("The output is just what it would be if {}.", mistake.what),
                   {},
                   mistake.advice};
    }
    return {};
  }

  /// A mistake must account for the first few telling shapes that fail, not just for one.
  [[nodiscard]] std::optional<Fault> wrong_index() const {
    if (subject_.problem.solve) return {};  // It might follow a misread input out of bounds.
    std::optional<std::vector<Fault>> suspects;
    int witnesses = 0;
    for (const Shape& shape : telling_shapes(subject_.problem)) {
      const Run run(subject_, shape, failure_.posed.choice);
      if (run.result.has_right_values()) continue;
      const std::vector<Fault> matches = lookalikes(run);
      if (!suspects) suspects = matches;
      std::erase_if(*suspects, [&](const Fault& suspect) {
        return std::none_of(matches.begin(), matches.end(),
                            [&](const Fault& match) { return match.message == suspect.message; });
      });
      if (suspects->empty() || ++witnesses == 2) break;
    }
    return suspects && !suspects->empty() ? std::optional(suspects->front()) : std::nullopt;
  }

  [[nodiscard]] std::optional<Fault> size_of_errors() const {
    const Comparison& errors = failure_.result.comparison;
    if (!failure_.result.report.faults.empty() || errors.wrong == 0 || errors.never_written > 0)
      return {};
    const bool can_round = failure_.result.output &&
                           !facts_of(failure_.result.output->number).is_integer &&
                           !failure_.posed.input_set().tolerance;
    if (can_round && errors.not_numbers == 0 && errors.relative_error > 0 &&
        errors.relative_error < 0.01) {
      return Fault{"likely_rounding",
                   fmt::format("The errors are small, {:.1e} of the values, so the cause is likely "
                               "rounding and not logic.",
                               errors.relative_error),
                   {},
                   "Look for a narrower type, an approximate function, or a long sum inside a "
                   "tensor core, which truncates."};
    }
    if (can_round && errors.not_numbers > 0) {
      return Fault{"likely_logic",
                   "Some cells are not finite, so the cause is likely logic.",
                   {},
                   "Look for an overflow, for infinity less infinity, for 0 over 0, or for a cell "
                   "that was read before it was set."};
    }
    return Fault{"likely_logic",
                 can_round ? "The errors are too large for rounding, so the cause is likely logic, "
                             "or else the difference of two large numbers that nearly agree."
                           : "Nothing needs to be rounded here, so the cause is likely logic.",
                 {},
                 "Work out the first wrong cell by hand, and follow its thread's indices."};
  }

 private:
  [[nodiscard]] bool is_cured_by(Experiment experiment) const {
    return is_right(subject_, experiment);
  }

  /// On the case that failed, and on the telling shapes.
  [[nodiscard]] bool is_right(const Subject& subject, Experiment experiment) const {
    std::vector<Shape> shapes = telling_shapes(subject_.problem);
    shapes.insert(shapes.begin(), failure_.posed.shape);
    return std::all_of(shapes.begin(), shapes.end(), [&](const Shape& shape) {
      return Run(subject, shape, failure_.posed.choice, experiment).result.has_right_values();
    });
  }

  const Subject& subject_;
  const Run& failure_;
};

}  // namespace

std::optional<Fault> diagnose(const Subject& subject, const Run& failure) {
  // These can be symptoms of something else. Any other fault is its own explanation.
  const std::set<std::string> symptoms{"out_of_bounds", "launch_limit", "uninitialised", "race"};
  for (const Fault& fault : failure.result.report.faults) {
    if (!symptoms.contains(fault.kind)) return {};
  }
  if (!failure.result.output) return {};
  const Diagnosis diagnosis(subject, failure);
  for (const auto theory :
       {&Diagnosis::added_into_garbage, &Diagnosis::wrong_grid, &Diagnosis::known_mistake,
        &Diagnosis::wrong_index, &Diagnosis::size_of_errors}) {
    if (std::optional<Fault> cause = (diagnosis.*theory)()) return cause;
  }
  return {};
}

}  // namespace warpbook
