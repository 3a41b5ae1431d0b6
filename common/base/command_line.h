/// @file
/// A thin front for CLI11, so that only one file pays for compiling it.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
}

namespace warpbook {

/// Each call binds a flag to a variable, which must outlive parse(). A name with no dashes is a
/// positional argument.
class CommandLine {
 public:
  /// As help text, it keeps a flag out of `--help`.
  static constexpr const char* hidden = "";

  CommandLine(const std::string& program, const std::string& description);

  void flag(const std::string& name, bool& value, const std::string& help);
  void option(const std::string& name, const char* kind, std::string& value,
              const std::string& help);
  void option(const std::string& name, const char* kind, std::optional<std::string>& value,
              const std::string& help);
  void choice(const std::string& name, std::string& value, const std::vector<std::string>& choices,
              const std::string& help);
  /// A flag that may be repeated, or given values with commas between them.
  void list(const std::string& name, const char* kind, std::vector<std::string>& values,
            const std::string& help);
  /// Throws UsageError if this option is given an empty value, as by an unset variable in a script.
  void refuse_empty(const std::string& name);
  void footer(const std::string& text);

  /// False if it has printed the help instead. Throws UsageError.
  bool parse(const std::vector<std::string>& arguments);

 private:
  std::shared_ptr<CLI::App> app_;
  std::vector<std::string> names_;
};

/// Throws UsageError, naming `flag`, unless the text is a whole number in the range.
int whole_number(std::string_view text, std::string_view flag, int least, int most);

}  // namespace warpbook
