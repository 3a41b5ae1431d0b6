/// @file
/// Puts the roster, the download and the gradebook's earlier records together.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "common/classroom/adjustments.h"
#include "common/classroom/answers.h"
#include "common/classroom/gradebook.h"

namespace warpbook {

/// One who has handed something in.
struct Student {
  std::string key;
  Person person;
  std::map<std::string, Handed> handed{};  ///< By the exercise's number.
};

/// The roster's students, whether they have records or not, and then everyone else who has one.
std::vector<Record> records_of(const Gradebook& gradebook, const std::vector<Person>& roster);

/// Adds to the delivery's notices. A record that was kept under another spelling is renamed.
std::vector<Student> students_of(Delivery& delivery, const std::vector<Person>& roster,
                                 const Gradebook& gradebook, const Assignment& assignment,
                                 const Adjustments& adjustments);

std::vector<Person> people_of(const std::vector<Record>& records);

}  // namespace warpbook
