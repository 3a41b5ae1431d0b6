#include "common/classroom/similarity.h"

#include "common/base/text.h"
#include "common/workbook/starter.h"

namespace warpbook {

void write_for_similarity(const fs::path& folder, const std::vector<Student>& students,
                          const std::vector<Exercise>& exercises) {
  for (const Exercise& exercise : exercises) {
    const std::string name = exercise.number + "_" + exercise.name + ".cpp";
    write_file(folder / "base" / name, starter_of(exercise));
    for (const Student& student : students) {
      const Handed& handed = student.handed.at(exercise.number);
      if (handed.copies.empty() || handed.is_untouched) continue;
      std::string text;
      for (const auto& [path, header] : handed.copies[0].headers) text += as_typed(header) + "\n";
      write_file(folder / "submissions" / student.key / name,
                 text + as_typed(handed.copies[0].text));
    }
  }
}

}  // namespace warpbook
