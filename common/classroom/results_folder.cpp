#include "common/classroom/results_folder.h"

#include <fmt/format.h>

#include <algorithm>

#include "common/base/error.h"
#include "common/workbook/catalogue.h"

namespace warpbook {

void open_results(const fs::path& out, const Assignment& assignment,
                  const std::optional<std::string>& seed) {
  if (assignment.name.empty()) return static_cast<void>(Gradebook(out, seed));
  if (!entries_of(out).empty() && !fs::exists(out / "adjustments.csv") && !Gradebook::is_in(out))
    throw UsageError(fmt::format(
        "{} holds other files, and no adjustments.csv. Choose another --out.", out.string()));
  make_private_folder(out);
}

Assignment with_earlier_exercises(Assignment assignment, const std::vector<Record>& records,
                                  const std::string& without) {
  std::vector<Exercise> exercises = chosen_exercises("", without);
  std::erase_if(exercises, [&](const Exercise& exercise) {
    return std::ranges::none_of(
        records, [&](const Record& record) { return record.grades.contains(exercise.number); });
  });
  assignment.exercises = exercises;
  return assignment;
}

}  // namespace warpbook
