/// @file
/// The PTX of one source file, or of several that are linked.
#pragma once

#include <deque>
#include <set>
#include <string>

#include "common/emulator/ptx/debug_info.h"
#include "common/emulator/ptx/lexer.h"
#include "common/emulator/ptx/syntax.h"

namespace warpbook::ptx {

/// Whether the text was compiled with `-G`.
bool is_unoptimised(std::string_view text);

/// Bodies and debug information are read when they are first wanted: a file that includes CUB
/// brings megabytes of both. Any text at all may be given. What is wrong with it is Unsupported.
class Module {
 public:
  /// One text for each file. A name that several define, such as a template's, is the first one's.
  explicit Module(std::vector<std::string> texts);
  Module(const Module&) = delete;
  Module& operator=(const Module&) = delete;

  /// Whether it was compiled with `-G`.
  [[nodiscard]] bool is_unoptimised() const { return is_unoptimised_; }
  /// Whether it was compiled for compute capability 9.0, or has inline PTX that needs that.
  [[nodiscard]] bool is_for_hopper() const { return is_for_hopper_; }

  [[nodiscard]] const std::map<std::string_view, Function>& functions() const { return functions_; }
  [[nodiscard]] const std::map<std::string_view, Variable>& variables() const { return variables_; }

  /// The functions that a pointer might lead to.
  const std::vector<const Function*>& pointed_at();

  /// The whole of the file that defines it.
  [[nodiscard]] const std::string& text_around(const Function& function) const {
    return defining_units_.at(function.name)->text;
  }

  const Body& body_of(const Function& function);
  const DebugInfo& debug_info();

  /// The path that a `.file` gives, or nothing.
  [[nodiscard]] std::string file(std::uint64_t number) const;

 private:
  /// One file's PTX.
  struct Unit {
    std::string text;
    std::uint64_t first_file;  ///< Is added to its `.file` numbers, to keep them from the others'.
    std::map<std::string_view, std::string_view> sections{};
  };

  void take_directive(Lexer& lexer);
  void take_function(Lexer& lexer);

  std::deque<Unit> units_;
  bool is_unoptimised_ = false;
  bool is_for_hopper_ = false;
  std::map<std::string_view, Function> functions_;
  std::map<std::string_view, Variable> variables_;
  std::map<std::uint64_t, std::string> files_;
  std::map<std::string_view, const Unit*> defining_units_;  ///< By the function's name.
  std::map<const Function*, Body> bodies_;
  std::optional<std::vector<const Function*>> pointed_at_;
  std::unique_ptr<DebugInfo> debug_info_;
};

}  // namespace warpbook::ptx
