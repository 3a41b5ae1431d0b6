#include "common/cuda/card_file.h"

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "common/base/error.h"
#include "common/base/files.h"
#include "common/base/text.h"
#include "common/cuda/device.h"

/// The text of each file in `cards/`, by its name.
extern const std::map<std::string, std::string> shipped_cards;

namespace warpbook {
namespace {

struct Field {
  const char* key;
  double CardConstants::*member;
  double least;
  double most;
  enum class Need { whole_number, required, borrowed } need = Need::borrowed;
};

using C = CardConstants;
constexpr auto whole = Field::Need::whole_number;
constexpr auto required = Field::Need::required;

/// The ranges are wide. They are there to catch a wrong unit, such as GHz for MHz.
constexpr Field fields[] = {
    {"multiprocessors", &C::multiprocessors, 1, 1024, whole},
    {"clock_mhz", &C::clock_mhz, 100, 10'000, required},
    {"l2_mib", &C::l2_mib, 0.125, 1024, required},
    {"l2_parts", &C::l2_parts, 1, 16, whole},
    {"dram_gb_per_second", &C::dram_gb_per_second, 10, 100'000, required},
    {"warps", &C::warps, 32, 128, whole},
    {"blocks", &C::blocks, 1, 128, whole},
    {"shared_kib", &C::shared_kib, 16, 1024, whole},
    {"fp32_results", &C::fp32_results, 1, 1024, required},
    {"fp64_results", &C::fp64_results, 0.25, 1024, required},
    {"fp16_results", &C::fp16_results, 1, 2048},
    {"integer_results", &C::integer_results, 1, 1024},
    {"special_results", &C::special_results, 1, 1024},
    {"conversion_results", &C::conversion_results, 1, 1024},
    {"tensor_operations", &C::tensor_operations, 1, 100'000},
    {"l2_load_bytes", &C::l2_load_bytes, 1, 1024},
    {"l2_store_bytes", &C::l2_store_bytes, 1, 1024},
    {"l2_lone_loads", &C::l2_lone_loads, 0.001, 32},
    {"l2_lone_stores", &C::l2_lone_stores, 0.001, 32},
    {"l2_lone_atomics", &C::l2_lone_atomics, 0.001, 32},
    {"fp32_clocks", &C::fp32_clocks, 1, 1000},
    {"fp64_clocks", &C::fp64_clocks, 1, 1000},
    {"special_clocks", &C::special_clocks, 1, 1000},
    {"shared_clocks", &C::shared_clocks, 1, 1000},
    {"l1_clocks", &C::l1_clocks, 1, 1000},
    {"l2_clocks", &C::l2_clocks, 10, 10'000},
    {"dram_clocks", &C::dram_clocks, 10, 10'000},
    {"dram_lone_bytes", &C::dram_lone_bytes, 1, 10'000},
    {"atomic_clocks", &C::atomic_clocks, 0.1, 1000},
    {"real_atomic_clocks", &C::real_atomic_clocks, 0.1, 1000},
    {"block_clocks", &C::block_clocks, 1, 10'000},
    {"launch_microseconds", &C::launch_microseconds, 0.01, 1000},
};

constexpr const char* format_key = "warpbook_card_format";
constexpr const char* error_key = "known_error_percent";

class CardReader {
 public:
  explicit CardReader(std::string file) : file_(std::move(file)) {}

  /// `lender` gives the fields that the text leaves out. With none, they are all required.
  CardConstants read(const std::string& text, const CardConstants* lender) {
    parse(text);
    CardConstants card{.name = printable(fs::path(file_).stem().string()),
                       .title = printable(word("title")),
                       .is_measured = word("origin") == "measured",
                       .source = printable(word("source"))};
    if (!card.is_measured && word("origin") != "published")
      refuse(root_["origin"].Mark(), "origin must be measured or published.");
    card.capability = static_cast<int>(std::lround(10 * number("capability", 5, 30)));
    if (root_[error_key]) card.known_error_percent = number(error_key, 0.1, 1000);
    for (const Field& field : fields) {
      if (lender != nullptr && field.need == Field::Need::borrowed && !root_[field.key]) {
        card.*field.member = lender->*field.member;
        card.borrowed.emplace_back(field.key);
        continue;
      }
      const double value = card.*field.member = number(field.key, field.least, field.most);
      if (field.need == whole && value != std::floor(value))
        refuse(root_[field.key].Mark(), fmt::format("{} must be a whole number.", field.key));
    }
    return card;
  }

 private:
  [[noreturn]] void refuse(const YAML::Mark& mark, const std::string& reason) const {
    throw UsageError(fmt::format("{}{}: {}", printable(file_),
                                 mark.is_null() ? "" : fmt::format(":{}", mark.line + 1), reason));
  }

  void parse(const std::string& text) {
    try {
      root_ = YAML::Load(text);
    } catch (const YAML::Exception& error) {
      refuse(error.mark, fmt::format("this is not valid YAML: {}.", printable(error.msg)));
    }
    if (!root_.IsMap() || !root_[format_key]) {
      refuse(YAML::Mark::null_mark(),
             fmt::format("this is not a card file, since it has no {}.", format_key));
    }
    if (number(format_key, 1, 1000) > card_format)
      refuse(root_[format_key].Mark(), fmt::format("its {} is a newer Warpbook's.", format_key));

    std::vector<std::string> keys{format_key, "title", "origin", "source", "capability", error_key};
    for (const Field& field : fields) keys.emplace_back(field.key);
    std::set<std::string> seen;
    for (const auto& pair : root_) {
      const std::string key = printable(pair.first.Scalar());
      if (std::count(keys.begin(), keys.end(), key) == 0)
        refuse(pair.first.Mark(), fmt::format("'{}' is no field.{}", key, suggestion(key, keys)));
      if (!seen.insert(key).second) refuse(pair.first.Mark(), key + " is given twice.");
    }
  }

  [[nodiscard]] std::string word(const char* key) const {
    const YAML::Node node = root_[key];
    if (!node) refuse(YAML::Mark::null_mark(), fmt::format("the field {} is missing.", key));
    if (!node.IsScalar()) refuse(node.Mark(), fmt::format("{} must have one value.", key));
    return trim(node.Scalar());
  }

  [[nodiscard]] double number(const char* key, double least, double most) const {
    const std::string text = word(key);
    const auto value = root_[key].as<double>(std::nan(""));
    if (value >= least && value <= most) return value;
    refuse(root_[key].Mark(), fmt::format("{} must be a number from {} to {}, and not '{}'.", key,
                                          least, most, printable(text)));
  }

  std::string file_;
  YAML::Node root_;
};

/// "RTX 3070" is rtx3070.
std::string plain(const std::string& name) {
  std::string letters;
  for (const unsigned char letter : name) {
    if (std::isalnum(letter) != 0) letters += static_cast<char>(std::tolower(letter));
  }
  return letters;
}

}  // namespace

std::vector<std::string> known_cards() {
  std::vector<std::string> names;
  names.reserve(shipped_cards.size());
  for (const auto& [name, text] : shipped_cards) names.push_back(name);
  return names;
}

CardConstants find_card(const std::string& name_or_path) {
  static const CardConstants lender =
      CardReader(default_card).read(shipped_cards.at(default_card), nullptr);
  if (name_or_path.find_first_of("/.") != std::string::npos)
    return CardReader(name_or_path).read(read_file(name_or_path), &lender);
  const auto known = shipped_cards.find(plain(name_or_path));
  if (known != shipped_cards.end()) return CardReader(known->first).read(known->second, &lender);
  throw UsageError(
      fmt::format("there is no card '{}'. The known ones are {}. Or give the path of a card file, "
                  "which `warpbook record` writes.",
                  printable(name_or_path), join(known_cards(), ", ")));
}

std::vector<CardConstants> find_cards(const std::vector<std::string>& names_or_paths) {
  if (names_or_paths.empty()) return {find_card(default_card)};
  std::vector<CardConstants> cards;
  for (const std::string& given : names_or_paths) {
    for (const std::string& one : given == "all" ? known_cards() : std::vector{given}) {
      CardConstants card = find_card(one);
      const auto same = std::find_if(cards.begin(), cards.end(),
                                     [&](const auto& other) { return other.name == card.name; });
      if (same != cards.end() && card_file_text(*same) == card_file_text(card)) continue;
      if (same != cards.end()) {
        throw UsageError(
            fmt::format("two different cards are called {}. Rename a file.", card.name));
      }
      cards.push_back(std::move(card));
    }
  }
  return cards;
}

std::string known_errors_text(const std::vector<CardConstants>& cards) {
  std::vector<std::string> known;
  std::vector<std::string> untested;
  std::vector<std::string> unmeasured;
  for (const CardConstants& card : cards) {
    if (card.known_error_percent > 0) {
      known.push_back(fmt::format("{:.0f}% on {}", card.known_error_percent, card.name));
    } else {
      (card.is_measured ? untested : unmeasured).push_back(card.name);
    }
  }
  std::string text = "Estimates are not measurements.";
  if (!known.empty()) text += fmt::format(" Their median error is {}.", join(known, " and "));
  if (!untested.empty())
    text += fmt::format(" The error is unknown where the model was never tested: {}.",
                        join(untested, ", "));
  if (!unmeasured.empty())
    text += fmt::format(" The error is unknown for a card that was never measured: {}.",
                        join(unmeasured, ", "));
  return text;
}

std::string card_file_text(const CardConstants& card) {
  YAML::Emitter out;
  out << YAML::BeginMap << format_key << card_format << "title" << card.title << "origin"
      << (card.is_measured ? "measured" : "published") << "source" << card.source << "capability"
      << capability_text(card.capability);
  for (const Field& field : fields) {
    if (std::count(card.borrowed.begin(), card.borrowed.end(), field.key) == 0)
      out << field.key << fmt::format("{:.5g}", card.*field.member);
  }
  return std::string(out.c_str()) + "\n";
}

}  // namespace warpbook
