#include "common/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <utility>

#include "common/base/error.h"

namespace warpbook {
namespace {

std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t col = 1; col < row.size(); ++col) {
      const std::size_t replaced = diagonal + (letter == to[col - 1] ? 0 : 1);
      diagonal = std::exchange(row[col], std::min({replaced, row[col] + 1, row[col - 1] + 1}));
    }
  }
  return row.back();
}

}  // namespace

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> pieces;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(separator, start), text.size());
    pieces.emplace_back(text.substr(start, end - start));
    start = end + 1;
  }
  return pieces;
}

std::vector<std::string> split_lines(std::string_view text) {
  std::vector<std::string> lines = split(text, '\n');
  if (lines.back().empty()) lines.pop_back();
  for (std::string& line : lines) {
    if (line.ends_with('\r')) line.pop_back();
  }
  return lines;
}

std::string join(const std::vector<std::string>& pieces, std::string_view separator) {
  std::string text;
  for (const std::string& piece : pieces) {
    if (&piece != pieces.data()) text += separator;
    text += piece;
  }
  return text;
}

std::string trim(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  const std::size_t first = text.find_first_not_of(blanks);
  if (first == std::string_view::npos) return {};
  return std::string(text.substr(first, text.find_last_not_of(blanks) - first + 1));
}

bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

std::string_view without_bom(std::string_view text) {
  constexpr std::string_view bom = "\xEF\xBB\xBF";
  return text.starts_with(bom) ? text.substr(bom.size()) : text;
}

std::string replaced(std::string_view text, std::string_view part, std::string_view with) {
  std::string result;
  for (std::size_t at = 0; (at = text.find(part)) != std::string_view::npos;) {
    result.append(text.substr(0, at)).append(with);
    text.remove_prefix(at + part.size());
  }
  return result.append(text);
}

std::string as_typed(std::string_view text) {
  return replaced(replaced(replaced(without_bom(text), "\r\n", "\n"), "\r", "\n"), "\xC2\xA0", " ");
}

std::string lower_case(std::string text) {
  for (char& letter : text) {
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
  }
  return text;
}

std::string printable(std::string_view text, std::string_view allowed) {
  std::string result;
  while (!text.empty()) {
    const auto first = static_cast<unsigned char>(text[0]);
    const std::size_t length = std::max(std::countl_one(first), 1);
    bool is_whole = length <= std::min<std::size_t>(text.size(), 4) && (first < 0x80 || length > 1);
    char32_t code = length == 1 ? first : first & (0x7F >> length);
    for (std::size_t index = 1; is_whole && index < length; ++index) {
      is_whole = (text[index] & 0xC0) == 0x80;
      code = code << 6 | (text[index] & 0x3F);
    }
    constexpr std::array<char32_t, 5> least{0, 0x20, 0xA0, 0x800, 0x10000};
    const bool is_character =
        code != 0x7F && code <= 0x10FFFF && code >> 11 != 0x1B && code >> 1 != 0x7FFF;
    const bool is_kept = (is_whole && code >= least.at(length) && is_character) ||
                         contains(allowed, text.substr(0, 1));
    result += is_kept ? std::string(text.substr(0, length)) : fmt::format("\\x{:02X}", first);
    text.remove_prefix(is_kept ? length : 1);
  }
  return result;
}

std::string wrap(std::string_view paragraph, int indent) {
  constexpr std::size_t width = 96;
  const std::string margin(indent, ' ');
  std::string text;
  std::string line;
  for (const std::string& word : split(paragraph, ' ')) {
    if (!line.empty() && margin.size() + line.size() + word.size() >= width) {
      text += margin + std::exchange(line, {}) + '\n';
    }
    if (!line.empty()) line += ' ';
    line += word;
  }
  return text + margin + line + '\n';
}

std::string with_commas(std::uint64_t number) {
  std::string digits = std::to_string(number);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, 1, ',');
  return digits;
}

std::string count_of(std::uint64_t number, std::string_view noun) {
  return fmt::format("{} {}{}", with_commas(number), noun, number == 1 ? "" : "s");
}

std::string byte_size(double bytes) {
  constexpr std::array units{"bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
  std::size_t unit = 0;
  for (; bytes >= 1024 && unit + 1 < units.size(); ++unit) bytes /= 1024;
  return fmt::format("{:.{}g} {}", bytes, bytes < 999.5 ? 3 : 4, units[unit]);
}

std::string suggestion(std::string_view word, const std::vector<std::string>& choices) {
  const std::string* best = nullptr;
  std::size_t best_distance = std::max<std::size_t>(2, word.size() / 3) + 1;
  for (const std::string& choice : choices) {
    const bool abbreviates = word.size() >= 3 && contains(choice, word);
    const std::size_t distance = abbreviates ? 1 : edit_distance(word, choice);
    if (distance < best_distance) {
      best = &choice;
      best_distance = distance;
    }
  }
  return best == nullptr ? "" : fmt::format(" Did you mean '{}'?", *best);
}

std::size_t one_of(std::string_view word, std::string_view noun,
                   const std::vector<std::string>& choices) {
  const auto found = std::find(choices.begin(), choices.end(), word);
  if (found != choices.end()) return found - choices.begin();
  throw UsageError(fmt::format("there is no {} '{}'.{} The choices are: {}.", noun, word,
                               suggestion(word, choices), join(choices, ", ")));
}

}  // namespace warpbook
