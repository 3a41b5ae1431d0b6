#include "tests/support/warpbook.h"

#include "common/base/text.h"

namespace warpbook {

std::vector<std::string> Answer::kinds() const {
  std::vector<std::string> names;
  for (const auto& fault : json.at("faults")) names.push_back(fault.at("kind"));
  return names;
}

std::set<int> Answer::lines() const {
  std::set<int> numbers;
  for (const auto& fault : json.at("faults")) {
    for (const auto& location : fault.at("locations"))
      numbers.insert(location.at("line").get<int>());
  }
  return numbers;
}

Answer ask_warpbook(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin() + 1, "--json");
  arguments.insert(arguments.begin(), program_path("warpbook"));
  const Finished finished = run({.arguments = arguments, .seconds = 600, .capture_errors = false});
  return {finished.code, nlohmann::json::parse(finished.output)};
}

Answer ask_about(const std::string& verb, const std::string& source,
                 const std::vector<std::string>& flags) {
  const TemporaryFolder folder;
  const fs::path file = folder / "my cöursework (2)" / "第 1 try.cu";
  write_file(file, source);
  std::vector<std::string> arguments{verb, file};
  arguments.insert(arguments.end(), flags.begin(), flags.end());
  Answer answer = ask_warpbook(arguments);
  for (const auto& fault : answer.json.at("faults")) {
    for (const auto& location : fault.at("locations"))
      EXPECT_EQ(location.at("file"), file.string());
  }
  return answer;
}

std::set<int> lines_with(const std::string& source, const std::string& mark) {
  std::set<int> numbers;
  int number = 0;
  for (const std::string& line : split_lines(source)) {
    ++number;
    if (contains(line, mark)) numbers.insert(number);
  }
  return numbers;
}

}  // namespace warpbook
