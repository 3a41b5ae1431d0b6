/// @file
/// Who is in the class.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/classroom/names.h"
#include "common/classroom/sheet.h"

namespace warpbook {

/// The headers that say who a row is about.
extern const std::vector<std::string> person_headers;

bool is_canvas_gradebook(const Sheet& sheet);

/// Nothing for a row that is no student's, such as Canvas's "Points Possible".
std::optional<Person> person_in(const Sheet& sheet, std::size_t row);

/// From any sheet with a column of names, or two. Throws UsageError.
std::vector<Person> read_roster(const fs::path& file);

/// Whom a name and its ids stand for. Nothing if no one fits, or if several fit equally well.
std::optional<std::size_t> find_person(const std::vector<Person>& people, const Person& wanted);

/// The one of `others` who is the best fit for this one of `people`, if that holds both ways.
std::optional<std::size_t> counterpart(const std::vector<Person>& people, std::size_t index,
                                       const std::vector<Person>& others);

}  // namespace warpbook
