// The build's front for the rewrite. It also writes OUTPUT.d, the files that OUTPUT depends on.
#include "common/base/error.h"
#include "common/emulator/rewrite/rewrite.h"

namespace {

std::string escaped_for_make(const warpbook::fs::path& path) {
  std::string text;
  for (const char letter : path.string()) {
    if (letter == ' ' || letter == '#') text += '\\';
    if (letter == '$') text += '$';
    text += letter;
  }
  return text;
}

}  // namespace

int main(int argc, char** argv) {
  using namespace warpbook;
  return report_errors([&] {
    if (argc < 3) throw UsageError("usage: warpbook-rewrite SOURCE OUTPUT [INCLUDE_FOLDER...]");
    const std::string output = argv[2];
    std::string rule = escaped_for_make(output) + ":";
    for (const fs::path& file : emulator::rewrite_file(argv[1], output, {argv + 3, argv + argc})) {
      rule.append(" ").append(escaped_for_make(file));
    }
    write_file(output + ".d", rule + "\n");
    return ExitStatus::success;
  });
}
