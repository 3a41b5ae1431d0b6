#include "common/emulator/rewrite/rewrite.h"

#include <fmt/format.h>

#include <map>

#include "common/base/text.h"
#include "common/emulator/rewrite/passes.h"

namespace warpbook::emulator {
namespace {

Edits cuda_edits(const Tokens& tokens) {
  Edits edits;
  refuse_unsupported(tokens, edits);
  rewrite_launches(tokens, edits);
  rewrite_variables(tokens, edits);
  rewrite_kernels(tokens, edits);
  mark_loop_heads(tokens, edits);
  return edits;
}

std::string line_marker(const fs::path& path) {
  std::string marker = "#line 1 \"";
  for (const char letter : path.string()) {
    if (letter == '"' || letter == '\\') marker += '\\';
    marker += letter;
  }
  return marker + "\"\n";
}

/// Rewrites a file and the headers that it leads to, each once.
class FileRewriter {
 public:
  FileRewriter(fs::path output, std::vector<fs::path> include_folders)
      : output_(std::move(output)), include_folders_(std::move(include_folders)) {}

  /// The file that the compiler should read in place of `path`.
  fs::path rewrite(const fs::path& path) {  // NOLINT(misc-no-recursion): headers include headers.
    const bool is_main = stand_ins_.empty();
    fs::path copy = output_;
    if (!is_main) copy += fmt::format(".{}.{}", stand_ins_.size(), path.filename().string());
    const auto [entry, is_new] = stand_ins_.emplace(path, copy);
    if (!is_new) return entry->second;

    const std::string contents = read_file(path);
    const std::string_view source = without_bom(contents);
    const Tokens tokens(source);
    Edits edits = cuda_edits(tokens);
    bool needs_copy = is_main || !edits.empty();
    for (int index = 0; index < tokens.size(); ++index) {
      if (const auto header = included_header(tokens, index, path.parent_path())) {
        const fs::path stand_in = rewrite(*header);
        needs_copy |= stand_in != *header;
        edits.replace(index, fmt::format("\"{}\"", stand_in.string()));
      }
    }
    if (!needs_copy) return entry->second = path;
    write_file(copy, line_marker(path) + edits.apply(source, tokens));
    return copy;
  }

  [[nodiscard]] std::vector<fs::path> files_read() const {
    std::vector<fs::path> files;
    for (const auto& entry : stand_ins_) files.push_back(entry.first);
    return files;
  }

 private:
  [[nodiscard]] std::optional<fs::path> included_header(const Tokens& tokens, int index,
                                                        const fs::path& own_folder) const {
    const std::string_view quoted = tokens[index].text;
    if (!tokens.is(index - 2, "#") || !tokens.is(index - 1, "include") || quoted.size() < 3 ||
        !quoted.starts_with('"')) {
      return std::nullopt;
    }
    std::vector<fs::path> folders = include_folders_;
    folders.insert(folders.begin(), own_folder);
    for (const fs::path& folder : folders) {
      const fs::path header = folder / quoted.substr(1, quoted.size() - 2);
      std::error_code ignored;
      if (fs::is_regular_file(header, ignored)) return header.lexically_normal();
    }
    return std::nullopt;
  }

  fs::path output_;
  std::vector<fs::path> include_folders_;
  std::map<fs::path, fs::path> stand_ins_;
};

}  // namespace

std::string rewrite_source(std::string_view source) {
  source = without_bom(source);
  const Tokens tokens(source);
  return cuda_edits(tokens).apply(source, tokens);
}

std::vector<fs::path> rewrite_file(const fs::path& source, const fs::path& output,
                                   const std::vector<fs::path>& include_folders) {
  FileRewriter rewriter(fs::absolute(output), include_folders);
  rewriter.rewrite(fs::absolute(source).lexically_normal());
  return rewriter.files_read();
}

}  // namespace warpbook::emulator
