/// @file
/// The instructor's own export from Canvas or Moodle, filled in so that it can go back.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/classroom/marks.h"
#include "common/classroom/report_folder.h"

namespace warpbook {

/// Canvas's gradebook, or a Moodle assignment's grading worksheet in any language.
class ExportFile {
 public:
  /// `column` names Canvas's column, and is a guess unless `is_insisted`. Throws UsageError.
  ExportFile(const fs::path& file, std::string column, bool is_insisted);

  /// With no file, the one that an earlier run kept in the gradebook's folder, if any. The same
  /// goes for the column.
  static std::optional<ExportFile> open(const fs::path& file, std::string column,
                                        const Assignment& assignment, const fs::path& folder);

  /// So that a later run loses neither its times nor the file to import.
  void keep_in(const fs::path& folder, Notices& notices) const;

  [[nodiscard]] const std::vector<Person>& people() const { return people_; }

  /// Gives each hand-in its row's addresses and, from Moodle, its time.
  void complete(Delivery& delivery) const;

  /// canvas.csv or moodle.csv. A student with no mark keeps what the export had.
  [[nodiscard]] Reports filled(const std::vector<Mark>& marks, Notices& notices) const;

 private:
  void read_canvas();
  void read_moodle();

  Sheet sheet_;
  std::string column_;
  bool is_insisted_;
  bool is_canvas_ = false;
  std::vector<Person> people_;
  std::vector<std::size_t> rows_;            ///< Each person's.
  std::optional<std::size_t> grade_column_;  ///< None if Canvas has no such assignment yet.
  std::optional<double> most_points_;
  bool has_decimal_comma_ = false;
};

}  // namespace warpbook
