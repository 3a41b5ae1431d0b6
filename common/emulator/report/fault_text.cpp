#include "common/emulator/report/fault_text.h"

#include <fmt/core.h>

#include <algorithm>

#include "common/base/files.h"
#include "common/base/text.h"

namespace warpbook {

std::string to_text(const Extent& extent) {
  return fmt::format("({}, {}, {})", extent[0], extent[1], extent[2]);
}

std::string to_text(const Location& location) {
  return fmt::format("{}:{}", display_path(location.file), location.line);
}

std::string to_text(const Fault& fault) {
  std::string title = fault.kind;
  std::replace(title.begin(), title.end(), '_', ' ');
  // A message of several lines, such as a compiler's, is already laid out.
  std::string text = contains(fault.message, "\n")
                         ? fmt::format("[{}]\n{}\n", title, trim(fault.message))
                         : wrap(fmt::format("[{}] {}", title, fault.message));
  for (const Location& location : fault.locations) {
    text += fmt::format("  {}: {}\n", to_text(location), location.note);
    const std::string code = trim(source_line(location.file, location.line));
    if (!code.empty()) text += fmt::format("  {:>5} | {}\n", location.line, code);
  }
  if (!fault.advice.empty()) text += wrap(fault.advice, 2);
  return text;
}

}  // namespace warpbook
