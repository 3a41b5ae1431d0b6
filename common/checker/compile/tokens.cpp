#include "common/checker/compile/tokens.h"

#include <algorithm>
#include <cctype>

namespace warpbook {
namespace {

constexpr int no_partner = -1;

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

bool is_word_letter(char letter) {
  const auto code = static_cast<unsigned char>(letter);
  return code >= 0x80 || std::isalnum(code) != 0 || letter == '_' || letter == '$';
}

/// Cuts source into tokens. Each `*_length` measures something at the start of what is left.
class Lexer {
 public:
  explicit Lexer(std::string_view source) : rest_(source) {}

  std::vector<Token> run() {
    std::vector<Token> tokens;
    int directives = 0;
    int directive = 0;
    bool line_start = true;
    while (!rest_.empty()) {
      if (rest_[0] == '\n') {
        directive = 0;
        line_start = true;
      }
      if (const std::size_t blank = blank_length(); blank > 0) {
        rest_.remove_prefix(blank);
        continue;
      }
      if (line_start && rest_[0] == '#') directive = ++directives;
      line_start = false;
      tokens.push_back(next_token());
      tokens.back().directive = directive;
      rest_.remove_prefix(tokens.back().text.size());
    }
    return tokens;
  }

 private:
  [[nodiscard]] char at(std::size_t index) const {
    return index < rest_.size() ? rest_[index] : '\0';
  }

  [[nodiscard]] std::size_t through(std::string_view end, std::size_t from) const {
    const std::size_t found = rest_.find(end, from);
    return found == std::string_view::npos ? rest_.size() : found + end.size();
  }

  /// A backslash that joins two lines.
  [[nodiscard]] std::size_t splice_length(std::size_t from) const {
    if (at(from) != '\\') return 0;
    const std::size_t end = rest_.find_first_not_of(" \t\r", from + 1);
    return at(end) == '\n' ? end + 1 - from : 0;
  }

  [[nodiscard]] std::size_t blank_length() const {
    if (rest_.starts_with("/*")) return through("*/", 2);
    if (rest_.starts_with("//")) {
      std::size_t end = 2;
      while (end < rest_.size() && at(end) != '\n') {
        end += std::max<std::size_t>(splice_length(end), 1);
      }
      return end;
    }
    return std::isspace(static_cast<unsigned char>(at(0))) != 0 ? 1 : splice_length(0);
  }

  /// An unclosed quote, as in `#error don't`, ends with its line.
  [[nodiscard]] std::size_t quoted_length() const {
    std::size_t end = 1;
    while (end < rest_.size() && at(end) != at(0) && at(end) != '\n') {
      end += at(end) == '\\' ? std::max<std::size_t>(splice_length(end), 2) : 1;
    }
    return at(end) == at(0) ? end + 1 : end;
  }

  [[nodiscard]] std::size_t raw_string_length(std::size_t quote) const {
    const std::size_t body = through("(", quote);
    std::string end(")");
    end.append(rest_.substr(quote + 1, body - quote - 2)).append("\"");
    return through(end, body);
  }

  [[nodiscard]] std::size_t number_length() const {
    std::size_t end = 1;
    while (is_word_letter(at(end)) || at(end) == '.' ||
           (at(end) == '\'' && is_word_letter(at(end + 1)))) {
      ++end;
    }
    return end;
  }

  [[nodiscard]] Token next_token() const {
    const auto token = [&](Token::Kind kind, std::size_t length) {
      return Token{kind, rest_.substr(0, length)};
    };
    if (at(0) == '"' || at(0) == '\'') return token(Token::Kind::literal, quoted_length());
    if (is_digit(at(0))) return token(Token::Kind::literal, number_length());
    if (!is_word_letter(at(0))) return token(Token::Kind::punctuation, 1);

    std::size_t end = 1;
    while (is_word_letter(at(end))) ++end;
    const std::string_view word = rest_.substr(0, end);
    const bool raw = word == "R" || word == "LR" || word == "uR" || word == "UR" || word == "u8R";
    if (raw && at(end) == '"') return token(Token::Kind::literal, raw_string_length(end));
    return token(Token::Kind::word, end);
  }

  std::string_view rest_;
};

/// Pairs the brackets. Those in a directive pair only with each other.
std::vector<int> pair_brackets(const std::vector<Token>& tokens) {
  constexpr std::string_view openers = "([{";
  constexpr std::string_view closers = ")]}";
  std::vector<int> partners(tokens.size(), no_partner);
  std::vector<int> open_in_code;
  std::vector<int> open_in_directive;
  for (int index = 0; index < static_cast<int>(tokens.size()); ++index) {
    const Token& token = tokens[index];
    if (index > 0 && token.directive != tokens[index - 1].directive) open_in_directive.clear();
    if (token.kind != Token::Kind::punctuation) continue;
    std::vector<int>& open = token.directive == 0 ? open_in_code : open_in_directive;
    if (openers.find(token.text) != std::string_view::npos) {
      open.push_back(index);
    } else if (!open.empty() && token.text[0] == closers[openers.find(tokens[open.back()].text)]) {
      partners[index] = open.back();
      partners[open.back()] = index;
      open.pop_back();
    }
  }
  return partners;
}

}  // namespace

Tokens::Tokens(std::string_view source)
    : source_(source), tokens_(Lexer(source).run()), partners_(pair_brackets(tokens_)) {}

const Token& Tokens::operator[](int index) const {
  static constexpr Token none{};
  return index >= 0 && index < size() ? tokens_[index] : none;
}

int Tokens::line(int index) const {
  const std::ptrdiff_t offset = tokens_.at(index).text.data() - source_.data();
  return 1 + static_cast<int>(std::count(source_.begin(), source_.begin() + offset, '\n'));
}

bool Tokens::is(int index, std::string_view text) const { return (*this)[index].text == text; }

bool Tokens::is_any(int index, std::initializer_list<std::string_view> texts) const {
  return std::find(texts.begin(), texts.end(), (*this)[index].text) != texts.end();
}

bool Tokens::is_word(int index) const { return (*this)[index].kind == Token::Kind::word; }

bool Tokens::spell(int index, std::string_view punctuation) const {
  for (; !punctuation.empty(); punctuation.remove_prefix(1)) {
    if (!is(index++, punctuation.substr(0, 1))) return false;
  }
  return true;
}

int Tokens::skip(int index) const { return std::max(partners_.at(index), index) + 1; }

}  // namespace warpbook
