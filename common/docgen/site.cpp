#include "common/docgen/site.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <set>

#include "common/base/error.h"
#include "common/base/markdown.h"
#include "common/base/text.h"

namespace warpbook {
namespace {

/// As GitHub names a heading. A path's punctuation becomes dashes too.
std::string slug_of(std::string_view words, std::string_view dashed = " -") {
  std::string slug;
  for (const unsigned char letter : words) {
    if (std::isalnum(letter) != 0) slug += static_cast<char>(std::tolower(letter));
    if (dashed.find(static_cast<char>(letter)) != std::string_view::npos) slug += '-';
  }
  return slug;
}

/// Paths are relative to the checkout.
std::string page_name(const fs::path& file) {
  if (file == "README.md") return "index";
  const fs::path path = file.filename() == "README.md" ? file.parent_path()
                        : file.extension() == ".md"    ? file.parent_path() / file.stem()
                                                       : file;
  return slug_of(path.string(), "/_.-");
}

class SiteWriter {
 public:
  SiteWriter(fs::path checkout, fs::path site)
      : checkout_(std::move(checkout)), site_(std::move(site)) {}

  void write() {
    fs::remove_all(site_ / "pages");
    fs::remove_all(site_ / "html");
    write_page("README.md");
    std::vector<fs::path> lessons;
    for (const fs::path& chapter : entries_of(checkout_ / "chapters")) {
      for (const fs::path& file : entries_of(chapter)) {  // README.md sorts before a second lesson.
        if (file.extension() == ".md") lessons.push_back(file.lexically_relative(checkout_));
      }
    }
    const std::vector<fs::path> manual = manual_;
    for (const std::vector<fs::path>& pages : {lessons, manual}) {
      for (const fs::path& page : pages) write_page(page);
    }
    for (const fs::path& source : sources_) {
      write_file(site_ / "pages" / (page_name(source) + ".md"),
                 fmt::format("# {} {{#{}}}\n\n```{}\n{}\n```\n", source.string(), page_name(source),
                             source.extension() == ".cu" || source.extension() == ".h" ||
                                     source.extension() == ".cpp"
                                 ? "cpp"
                                 : "",
                             trim(read_file(checkout_ / source))));
    }
    write_contents("1", "lessons", "Lessons", lessons);
    write_contents("2", "manual", "Manual", manual);
    write_contents("3", "sources", "Files that the pages mention",
                   {sources_.begin(), sources_.end()});
  }

 private:
  void write_contents(const std::string& rank, const std::string& name, const std::string& title,
                      const std::vector<fs::path>& pages) const {
    std::string text = fmt::format("# {} {{#{}}}\n\n", title, name);
    for (const fs::path& page : pages) text += fmt::format("- @subpage {}\n", page_name(page));
    write_file(site_ / "pages" / (rank + ".md"), text);
  }

  void write_page(const fs::path& file) {
    const std::string name = page_name(file);
    const std::string text = change_prose(
        read_file(checkout_ / file), [&](const std::string& line) -> std::optional<std::string> {
          if (line.starts_with("<!-- ")) return "";
          if (line.starts_with("# "))  // Doxygen would take a title's "15. " for a list's item.
            return fmt::format("{} {{#{}}}",
                               replaced(line.substr(0, 6), ". ", ": ") +
                                   line.substr(std::min<std::size_t>(line.size(), 6)),
                               name == "index" ? "mainpage" : name);
          if (line.starts_with("##"))  // Doxygen cannot show code in a heading.
            return fmt::format("{} {{#{}-{}}}", join(split(line, '`'), ""), name,
                               slug_of(line.substr(line.find(' ') + 1)));
          return change_links(line, [&](const Link& link) { return link_for(file, link); });
        });
    write_file(site_ / "pages" / (name + ".md"), text);
  }

  std::string link_for(const fs::path& page, const Link& link) {
    const fs::path target =
        link.path.empty() ? page : (page.parent_path() / link.path).lexically_normal();
    if (!fs::is_regular_file(checkout_ / target)) {
      throw UsageError(fmt::format("{} links to {}, which is no file.", page.string(), link.path));
    }
    const std::string name = page_name(target);
    if (link.is_image) {
      copy_with_folders(checkout_ / target, site_ / "html" / (name + ".svg"));
      return fmt::format(R"(@htmlonly <img class="figure" src="{}.svg" alt="{}"> @endhtmlonly)",
                         name, link.words);
    }
    if (target.extension() != ".md") sources_.insert(target);
    if (target.parent_path() == "docs" && target.extension() == ".md" && page == "README.md") {
      std::erase(manual_, target);  // The README's last links are its table of the manual.
      manual_.push_back(target);
    }
    const std::string anchor = link.anchor.empty() ? "" : fmt::format("#{}-{}", name, link.anchor);
    return fmt::format("<a href=\"{}.html{}\">{}</a>", name, anchor, link.words);
  }

  fs::path checkout_;
  fs::path site_;
  std::vector<fs::path> manual_;
  std::set<fs::path> sources_;
};

}  // namespace

void prepare_site(const fs::path& checkout, const fs::path& site) {
  SiteWriter(checkout, site).write();
}

}  // namespace warpbook
