#include "common/results/web_page.h"

#include <fmt/format.h>

extern const char* const page_css;

namespace warpbook {
namespace {

std::string line_html(const Panel::Line& line) {
  std::string html = fmt::format(
      R"(<tr{}><th scope="row">{}{}</th>)", line.is_published ? R"( class="published")" : "",
      escape_markup(line.label), line.is_published ? " <small>published</small>" : "");
  for (const Panel::Cell& cell : line.cells) {
    const std::string bar =
        cell.bar ? fmt::format(R"(<span class="bar"><i style="width:{:.1f}%"></i></span>)",
                               100 * *cell.bar)
                 : "";
    html += fmt::format("<td{}>{}{}</td>", cell.is_estimated ? R"( class="estimated")" : "",
                        escape_markup(cell.text), bar);
  }
  return html + "</tr>\n";
}

std::string panel_html(const Panel& panel) {
  std::string html = fmt::format("<section>\n<h2>{}</h2>\n<p>{}</p>\n", escape_markup(panel.title),
                                 escape_markup(panel.note));
  if (!panel.lines.empty()) {
    html += R"(<div class="scrolls"><table><tr>)";
    for (const std::string& heading : panel.header)
      html += fmt::format(R"(<th scope="col">{}</th>)", escape_markup(heading));
    html += "</tr>\n";
    for (const Panel::Line& line : panel.lines) html += line_html(line);
    html += "</table></div>\n";
  }
  for (const Chart& chart : panel.charts) html += "<figure>" + chart.svg() + "</figure>\n";
  return html + "</section>\n";
}

}  // namespace

std::string web_page(const std::vector<Panel>& panels) {
  std::string html = fmt::format(R"({}
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>How the cards differ</title>
<style>{}</style>
<h1>How the cards differ</h1>
)",
                                 web_page_mark, page_css);
  for (const Panel& panel : panels) html += panel_html(panel);
  return html + "</html>\n";
}

}  // namespace warpbook
