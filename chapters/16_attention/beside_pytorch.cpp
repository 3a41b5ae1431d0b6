#include "chapters/16_attention/beside_pytorch.h"

#include "common/base/error.h"
#include "common/base/files.h"
#include "common/base/process.h"
#include "common/base/text.h"
#include "common/chapter/drawn_shapes.h"
#include "common/chapter/tables.h"

using namespace warpbook;

namespace {

// Tables with a blank line between them. Each has its name, its caption, and then its header and
// its rows, with tabs between the cells. Nothing if the package is not installed.
std::string tables_from_python(std::uint64_t seed) {
  if (!run({{"env", "python3", "-c", "import warpbook_torch"}}).succeeded()) return "";
  const TemporaryFolder folder;
  const Finished finished = run({{"python3", "-m", "warpbook_torch.compare", "--seed",
                                  std::to_string(seed), "--out", folder / "tables"}});
  if (!finished.succeeded()) throw Error("the comparison with PyTorch failed:\n" + finished.output);
  return read_file(folder / "tables");
}

}  // namespace

void compare_with_pytorch(Lab& lab) {
  if (!lab.needs_gpu()) return;
  const std::string tables =
      lab.observe("pytorch", [&] { return tables_from_python(draw_seed(lab)); });
  if (tables.empty()) {
    return lab.page().paragraph(
        "This one needs the optional package. chapters/16_attention/pytorch.md says how to install "
        "it.");
  }
  const std::vector<std::string> lines = split_lines(tables);
  for (auto line = lines.begin(); lines.end() - line > 3;) {
    const auto end = std::find(line + 3, lines.end(), "");
    std::vector<Row> rows;
    std::transform(line + 3, end, std::back_inserter(rows),
                   [](const std::string& row) { return split(row, '\t'); });
    show_table(lab, line[0], rows, fields(split(line[2], '\t'), Origin::measured), line[1]);
    line = end == lines.end() ? end : end + 1;
  }
}
