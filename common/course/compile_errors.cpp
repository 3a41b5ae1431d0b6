#include "common/course/compile_errors.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "common/base/text.h"
#include "common/emulator/report/own_code.h"
#include "common/emulator/rewrite/unsupported.h"

namespace warpbook {
namespace {

/// A line such as "file:12:5: error: words", or nvcc's "file(12): error: words".
struct Remark {
  Location location;
  bool is_error;
};

std::optional<Remark> remark_in(const std::string& line) {
  if (line.starts_with(' ') || line.starts_with("In file")) return {};
  for (std::size_t mark = 0; (mark = line.find_first_of(":(", mark + 1)) != std::string::npos;) {
    const std::size_t end = line.find_first_not_of("0123456789", mark + 1);
    if (end == mark + 1 || end == std::string::npos || end - mark > 8) continue;
    if (line[end] != ':' && line.compare(end, 2, "):") != 0) continue;
    constexpr std::string_view label = "error: ";
    const std::size_t words = line.find(label, end);
    const bool is_error = words != std::string::npos;
    return Remark{{line.substr(0, mark), std::stoi(line.substr(mark + 1)),
                   is_error ? line.substr(words + label.size()) : trim(line.substr(end))},
                  is_error};
  }
  return {};
}

/// An error inside a header is blamed on the learner's line that led there. g++ names that line
/// before the error for a template, and after it for a macro. clang always names it after.
std::optional<Location> blame(const std::vector<Remark>& remarks, std::size_t error) {
  const auto is_own = [&](std::size_t index) { return is_own_code(remarks[index].location.file); };
  std::optional<std::size_t> found;
  if (is_own(error)) found = error;
  if (!found && error > 0 && is_own(error - 1) &&
      contains(remarks[error - 1].location.note, "required from")) {
    found = error - 1;
  }
  for (std::size_t index = error + 1; !found && index < remarks.size() && !remarks[index].is_error;
       ++index) {
    if (is_own(index)) found = index;
  }
  if (!found) return {};
  Location location = remarks[*found].location;
  location.note = remarks[error].location.note.substr(0, 400);
  return location;
}

std::string first_lines(const std::string& output) {
  std::vector<std::string> lines = split_lines(output.substr(0, 4000));
  lines.resize(std::min<std::size_t>(lines.size(), 12));
  return join(lines, "\n");
}

bool names_something_of_cudas(const std::string& message) {
  const bool is_unknown = contains(message, "declared") ||
                          contains(message, "does not name a type") ||
                          contains(message, "unknown type") || contains(message, "member named");
  return is_unknown &&
         (contains(message, "'cu") || contains(message, "'CU") || contains(message, "'__"));
}

}  // namespace

Fault compile_fault(const std::string& output) {
  std::vector<Remark> remarks;
  for (const std::string& line : split_lines(output)) {
    if (const std::optional<Remark> remark = remark_in(line)) remarks.push_back(*remark);
  }
  Fault fault{"compile_error", "The file does not compile."};
  for (std::size_t index = 0; index < remarks.size(); ++index) {
    const std::optional<Location> location =
        remarks[index].is_error ? blame(remarks, index) : std::nullopt;
    if (!location) continue;
    if (const std::size_t start = location->note.find(emulator::unsupported_marker);
        start != std::string::npos) {
      return {"unsupported",
              fmt::format("T{}.", location->note.substr(start + 1)),
              {{location->file, location->line, "used here"}},
              "docs/emulator.md lists what it does support."};
    }
    // Later errors are usually the first one's echoes.
    const bool is_echo = !fault.locations.empty() && fault.locations.back().line == location->line;
    if (fault.locations.size() < 3 && !is_echo) fault.locations.push_back(*location);
  }
  if (fault.locations.empty()) {
    fault.message += "\n" + first_lines(output);
    return fault;
  }
  fault.message = fmt::format("The file does not compile: {}", fault.locations[0].note);
  if (names_something_of_cudas(fault.locations[0].note)) {
    fault.advice = "If that name is real CUDA and rightly spelt, the emulator does not support it.";
  }
  return fault;
}

Fault link_fault(const std::string& output, const std::string& problem) {
  constexpr std::string_view label = "undefined reference to `";
  const std::size_t start = output.find(label);
  if (start == std::string::npos)
    return {"compile_error", "The file does not link.\n" + first_lines(output)};
  const std::size_t first = start + label.size();
  const std::string name = output.substr(first, output.find('\'', first) - first);
  if (name == "main") {
    return {"compile_error",
            "The file has no main function.",
            {},
            "To run one function, name its problem: --as transpose, or --as matmul."};
  }
  Fault fault{"compile_error", fmt::format("The file does not define {}.", name)};
  if (!problem.empty() && contains(output, problem + ".a(")) {
    fault.advice =
        "That is the function that gets checked. Give it just this name and these parameter "
        "types, outside any namespace, as host code that launches your kernel.";
  }
  return fault;
}

}  // namespace warpbook
