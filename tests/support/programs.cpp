#include "tests/support/programs.h"

#include <sstream>

#include "common/base/text.h"

namespace warpbook {

fs::path source_path(const fs::path& relative) { return WARPBOOK_SOURCE_DIR / relative; }

fs::path program_path(const std::string& name) {
  return fs::path(WARPBOOK_BINARY_DIR) / "bin" / name;
}

Finished run_program(const std::string& name, const std::vector<std::string>& arguments,
                     const std::vector<std::string>& environment) {
  Command command{.arguments = {program_path(name)}, .environment = environment, .seconds = 600};
  command.arguments.insert(command.arguments.end(), arguments.begin(), arguments.end());
  return run(command);
}

std::string flowed(std::string_view text) {
  std::istringstream stream{std::string(text)};
  std::vector<std::string> words;
  for (std::string word; stream >> word;) words.push_back(word);
  return join(words, " ");
}

bool has_gpu() {
  static const bool answer =
      !contains(run_program("02_transpose", {"--backend=gpu", "--size=1", "--samples=1"}).output,
                "there is no GPU to use");
  return answer;
}

testing::AssertionResult ended(const Finished& finished, int status, std::string_view words) {
  if (finished.reason == Finished::Reason::exited && finished.code == status &&
      contains(flowed(finished.output), words)) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << "wanted status " << status << " and '" << words
                                     << "', but got " << finished.code << " and:\n"
                                     << finished.output;
}

}  // namespace warpbook
