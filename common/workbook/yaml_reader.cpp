#include "common/workbook/yaml_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "common/base/error.h"
#include "common/base/text.h"

namespace warpbook {

void YamlReader::refuse(const YAML::Mark& mark, const std::string& reason) const {
  throw UsageError(
      fmt::format("{}:{}: {}", display_path(file_), std::max(mark.line, 0) + 1, reason));
}

YAML::Node YamlReader::parse() const {
  try {
    return YAML::Load(as_typed(read_file(file_)));
  } catch (const YAML::Exception& error) {
    refuse(error.mark, fmt::format("this is not valid YAML: {}. Indent with spaces, and put quotes "
                                   "round text that holds a colon.",
                                   printable(error.msg)));
  }
}

void YamlReader::expect_one_of(const YAML::Node& word, const char* noun,
                               const std::vector<std::string>& choices) const {
  try {
    one_of(printable(word.Scalar()), noun, choices);
  } catch (const UsageError& error) {
    refuse(word.Mark(), error.what());
  }
}

void YamlReader::expect_keys(const YAML::Node& map, const char* noun,
                             const std::vector<std::string>& choices) const {
  if (!map.IsMap())
    refuse(map.Mark(), fmt::format("expected lines of the form '{}: value'.", noun));
  std::set<std::string> seen;
  for (const auto& pair : map) {
    expect_one_of(pair.first, noun, choices);
    if (!seen.insert(pair.first.Scalar()).second)
      refuse(pair.first.Mark(), pair.first.Scalar() + " is given twice.");
    if (pair.second.IsNull()) refuse(pair.first.Mark(), pair.first.Scalar() + " has no value.");
  }
}

YAML::Node YamlReader::field(const YAML::Node& entry, const char* key) const {
  if (!entry[key]) refuse(entry.Mark(), fmt::format("this {} has no '{}'.", item_, key));
  return entry[key];
}

std::string YamlReader::text(const YAML::Node& node) const {
  if (!node.IsScalar())
    refuse(node.Mark(), "expected text here. Put quotes round text that holds a colon.");
  return trim(node.Scalar());
}

std::vector<std::string> YamlReader::texts(const YAML::Node& list) const {
  if (!list.IsSequence() || list.size() == 0)
    refuse(list.Mark(), "expected a list of at least one item.");
  std::vector<std::string> items;
  for (const YAML::Node& item : list) items.push_back(text(item));
  return items;
}

}  // namespace warpbook
