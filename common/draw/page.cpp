#include "common/draw/page.h"

#include <fmt/format.h>

#include <cstdio>

#include "common/base/files.h"
#include "common/base/text.h"
#include "common/draw/terminal.h"

namespace warpbook {

void Page::heading(std::string_view title) const {
  verbatim(fmt::format("{}\n", styled(fmt::format("== {} ==", title), Style::bold)));
}

void Page::paragraph(std::string_view words) const { verbatim(wrap(words)); }

void Page::verbatim(std::string_view text) const {
  if (!to_.terminal) return;
  fmt::print("{}\n", text);
  std::fflush(stdout);
}

void Page::table(const std::string& name, const Table& table, std::string_view caption) const {
  verbatim(table.text() + wrap(caption, 2));
  if (to_.markdown_folder.empty()) return;
  write_file(fs::path(to_.markdown_folder) / (name + ".md"),
             fmt::format("{}\n*{}*\n", table.markdown(), trim(caption)));
}

void Page::save_svg(const std::string& name, std::string_view svg) const {
  const fs::path file = fs::path(to_.svg_folder) / (name + ".svg");
  write_file(file, svg);
  verbatim(fmt::format("  Saved as {}\n", display_path(file)));
}

}  // namespace warpbook
