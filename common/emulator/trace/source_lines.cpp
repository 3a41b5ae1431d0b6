#include "common/emulator/trace/source_lines.h"

#include <execinfo.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "common/base/files.h"
#include "common/base/process.h"
#include "common/base/text.h"
#include "common/emulator/report/own_code.h"
#include "common/emulator/trace/image.h"

namespace warpbook::emulator {
namespace {

/// `Type::Type(Type const&)`, `Type::Type(Type&&)` or an assignment.
bool is_copy(std::string_view function) {
  if (contains(function, "::operator=(")) return true;
  const std::size_t open = function.rfind('(');
  const std::size_t scope = function.rfind("::", open);
  if (open == std::string_view::npos || scope == std::string_view::npos) return false;
  const std::string type(function.substr(0, scope));
  const std::string_view parameter = function.substr(open + 1);
  return contains(type, function.substr(scope + 2, open - scope - 2)) &&
         (parameter == type + " const&)" || parameter == type + "&&)");
}

/// addr2line gives "file:line", perhaps with a remark after it, or "??:?".
std::optional<Location> user_line(const std::string& function, const std::string& place) {
  const std::size_t colon = place.rfind(':');
  if (colon == std::string::npos) return std::nullopt;
  const Location location{fs::path(place.substr(0, colon)).lexically_normal(),
                          static_cast<int>(std::strtol(place.c_str() + colon + 1, nullptr, 10))};
  if (location.line <= 0 || !is_own_code(location.file) || is_copy(function)) return std::nullopt;
  return location;
}

}  // namespace

Backtrace host_backtrace() {
  std::array<void*, 32> frames{};
  Backtrace addresses(backtrace(frames.data(), frames.size()));
  std::transform(frames.begin(), frames.begin() + addresses.size(), addresses.begin(), address_of);
  return addresses;
}

void SourceLines::prepare(const std::vector<const Backtrace*>& backtraces) {
  const Image image = find_image();
  std::vector<std::uintptr_t> unknown;
  for (const Backtrace* backtrace : backtraces) {
    for (const std::uintptr_t address : *backtrace) {
      if (lines_.emplace(address, std::nullopt).second && image.whole.contains(address)) {
        unknown.push_back(address);
      }
    }
  }

  const char* const program = fs::exists(WARPBOOK_ADDR2LINE) ? WARPBOOK_ADDR2LINE : "addr2line";
  constexpr std::size_t batch = 4096;  // Well inside the limit on a command's length.
  for (std::size_t first = 0; first < unknown.size(); first += batch) {
    const std::size_t count = std::min(batch, unknown.size() - first);
    Command command{.arguments = {program, "-f", "-C", "-e", own_executable()},
                    .capture_errors = false};
    for (std::size_t index = 0; index < count; ++index) {
      // A return address belongs to the next instruction, which may be on the next line.
      command.arguments.push_back(
          fmt::format("{:x}", unknown[first + index] - image.load_offset - 1));
    }
    const std::vector<std::string> answers = split_lines(run(command).output);
    for (std::size_t index = 0; index < std::min(count, answers.size() / 2); ++index) {
      lines_[unknown[first + index]] = user_line(answers[2 * index], answers[2 * index + 1]);
    }
  }
}

std::optional<Location> SourceLines::blame(const Backtrace& backtrace) {
  for (const std::uintptr_t address : backtrace) {
    if (!lines_.contains(address)) prepare({&backtrace});
    if (lines_[address]) return lines_[address];
  }
  return std::nullopt;
}

}  // namespace warpbook::emulator
