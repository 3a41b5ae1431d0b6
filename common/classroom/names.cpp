#include "common/classroom/names.h"

#include <iconv.h>

#include <algorithm>
#include <array>
#include <cwchar>
#include <cwctype>
#include <map>

#include "common/base/text.h"

namespace warpbook {
namespace {

/// "é" is "e", "ß" is "ss", and a separate accent is nothing. Other scripts stay as they are.
std::string without_accent(wchar_t letter) {
  static auto* const to_ascii = iconv_open("ASCII//TRANSLIT", "WCHAR_T");
  std::array<char, 16> bytes{};
  char* in = reinterpret_cast<char*>(&letter);
  char* out = bytes.data();
  std::size_t in_left = sizeof(letter);
  std::size_t out_left = bytes.size() - 1;
  iconv(to_ascii, &in, &in_left, &out, &out_left);
  std::mbstate_t state{};
  if (bytes[0] == '?' && letter != L'?') std::wcrtomb(bytes.data(), letter, &state);
  return bytes.data();
}

std::string plain_id(const std::string& id) {
  const std::string text = lower_case(trim(id));
  return text.substr(std::min(text.find_first_not_of("0'"), text.size()));
}

}  // namespace

Utf8Locale::Utf8Locale() {
  static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  before_ = uselocale(utf8);
}

std::vector<std::string> plain_words(std::string_view text) {
  // A class is matched name against name, so each is asked for many times.
  static std::map<std::string, std::vector<std::string>, std::less<>> known;
  if (const auto found = known.find(text); found != known.end()) return found->second;

  const Utf8Locale locale;
  const std::string valid = printable(text, "\t\n");
  std::wstring letters(valid.size(), 0);
  letters.resize(
      std::min(std::mbstowcs(letters.data(), valid.c_str(), letters.size()), valid.size()));
  std::vector<std::string> words{""};
  for (const wchar_t letter : letters) {
    for (const char byte :
         lower_case(without_accent(static_cast<wchar_t>(std::towlower(letter))))) {
      if (static_cast<unsigned char>(byte) >= 0x80 || std::isalnum(byte) != 0) {
        words.back() += byte;
      } else {
        words.emplace_back();
      }
    }
  }
  std::erase(words, "");
  return known[std::string(text)] = words;
}

std::string plain_text(std::string_view text) { return join(plain_words(text), ""); }

bool Person::has_name(const std::string& other) const {
  for (const auto& [parted, whole] : {std::pair(name, other), {other, name}}) {
    std::vector<std::string> words = plain_words(parted);
    const std::string wanted = plain_text(whole);
    for (std::size_t turn = 0; turn < words.size(); ++turn) {
      if (join(words, "") == wanted) return true;
      std::rotate(words.begin(), words.begin() + 1, words.end());
    }
  }
  return name == other;
}

void Person::add_ids_of(const Person& other) {
  for (const std::string& id : other.ids) {
    if (!has_id(id)) ids.push_back(id);
  }
}

bool Person::shares_an_id(const Person& other) const {
  return has_id(other.name) || other.has_id(name) ||
         std::ranges::any_of(other.ids, [&](const std::string& id) { return has_id(id); });
}

bool Person::has_id(const std::string& id) const {
  const std::string wanted = plain_id(id);
  return !wanted.empty() && std::ranges::any_of(ids, [&](const std::string& own) {
    return plain_id(own) == wanted || plain_id(own).starts_with(wanted + "@") ||
           wanted.starts_with(plain_id(own) + "@");
  });
}

}  // namespace warpbook
