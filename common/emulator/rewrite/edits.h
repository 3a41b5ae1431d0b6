/// @file
/// Changes to a source file that leave every token on its line.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <utility>

#include "common/emulator/rewrite/tokens.h"

namespace warpbook::emulator {

/// Collects changes token by token. What lies between tokens, line breaks included, is kept.
class Edits {
 public:
  void insert_before(int token, std::string_view text) { edits_[token].before += text; }
  void insert_after(int token, std::string_view text) { edits_[token].after += text; }

  void replace(int token, std::string text) { edits_[token].replacement = std::move(text); }

  void replace(TokenRange range, std::string text) {
    for (int token = range.first + 1; token < range.end; ++token) replace(token, "");
    replace(range.first, std::move(text));
  }

  [[nodiscard]] bool empty() const { return edits_.empty(); }

  /// The source that `tokens` were cut from, changed.
  [[nodiscard]] std::string apply(std::string_view source, const Tokens& tokens) const {
    std::string result;
    std::size_t copied = 0;
    for (const auto& [token, edit] : edits_) {
      const std::string_view text = tokens[token].text;
      const std::size_t start = text.data() - source.data();
      result.append(source.substr(copied, start - copied)).append(edit.before);
      result.append(edit.replacement ? *edit.replacement : text).append(edit.after);
      copied = start + text.size();
    }
    return result.append(source.substr(copied));
  }

 private:
  struct Edit {
    std::string before;
    std::optional<std::string> replacement;
    std::string after;
  };

  std::map<int, Edit> edits_;
};

}  // namespace warpbook::emulator
