/// @file
/// Knowing a person by any of the ways in which course systems spell them.
#pragma once

#include <clocale>
#include <string>
#include <string_view>
#include <vector>

namespace warpbook {

/// While one lives, this thread's C library takes text to be UTF-8, whatever the user's locale.
class Utf8Locale {
 public:
  Utf8Locale();
  ~Utf8Locale() { uselocale(before_); }
  Utf8Locale(const Utf8Locale&) = delete;
  Utf8Locale& operator=(const Utf8Locale&) = delete;

 private:
  locale_t before_;
};

/// In lower case, with no accents and no punctuation: "Müller-Berg, Zoë" is muller, berg and zoe.
std::vector<std::string> plain_words(std::string_view text);

/// Those words run together.
std::string plain_text(std::string_view text);

/// An id that starts with one of these is a number that a course system gave. Two people whose
/// numbers of one kind differ are not the same, whatever their names.
inline constexpr const char* canvas_number = "Canvas ";
inline constexpr const char* moodle_number = "Participant ";  ///< It holds for one assignment.

struct Person {
  std::string name;
  std::vector<std::string> ids{};  ///< Numbers, user names and addresses.

  /// The surname may come first or last, with or without spaces.
  [[nodiscard]] bool has_name(const std::string& other) const;
  /// Case and leading zeros aside, which a spreadsheet drops. An address gives its first part too.
  [[nodiscard]] bool has_id(const std::string& id) const;
  [[nodiscard]] bool shares_an_id(const Person& other) const;
  /// Those of the other's that it lacks.
  void add_ids_of(const Person& other);
  [[nodiscard]] bool is_called(const std::string& text) const {
    return has_name(text) || has_id(text);
  }
};

}  // namespace warpbook
