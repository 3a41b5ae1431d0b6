#include <string>
#include <vector>

#include "chapters/01_indexing/steps/steps.h"
#include "common/base/error.h"
#include "common/base/text.h"
#include "common/chapter/chapter.h"
#include "common/chapter/step_columns.h"
#include "common/draw/diagrams.h"
#include "common/verify/shapes.h"

using namespace warpbook;

namespace {

struct Mapping {
  std::string name;
  void (*fill)(float* out, Storage storage, dim3 block);
  Role role = Role::lesson;
};

const Mapping flat{"flat", fill_flat};
const Mapping x_on_columns{"x-on-columns", fill_x_on_columns};
const Mapping x_on_rows{"x-on-rows", fill_x_on_rows};
const Mapping layers{"layers", fill_in_layers};
const Mapping grid_stride{"grid-stride", fill_grid_stride};
const Mapping rounded_down{"rounded-down", fill_rounded_down, Role::mistake};
const std::vector mappings{flat, x_on_columns, x_on_rows, layers, grid_stride, rounded_down};

// To the checker, a column-major matrix is the row-major matrix of its columns.
Problem labels_problem(bool is_row_major) {
  Problem problem = matrix_problem();
  problem.operands = [=](const Shape& shape) -> std::vector<Layout> {
    return {{"out", shape[is_row_major ? 0 : 1], shape[is_row_major ? 1 : 0]}};
  };
  problem.reference = [=](const std::vector<Matrix>& /*inputs*/, const Layout& out, const Shape&) {
    return tabulate(out, [=](size_t outer, size_t inner) {
      return double(is_row_major ? 1000 * outer + inner : 1000 * inner + outer);
    });
  };
  return problem;
}

struct Setting {
  dim3 block;
  bool is_row_major = true;

  [[nodiscard]] Study study(const std::vector<Mapping>& chosen) const {
    static const Problem row_major = labels_problem(true);
    static const Problem column_major = labels_problem(false);
    Study study{to_text(Shape{int(block.x), int(block.y)}) +
                    (is_row_major ? "/row-major" : "/column-major"),
                is_row_major ? row_major : column_major,
                {}};
    for (const Mapping& mapping : chosen) {
      const auto run = [*this, fill = mapping.fill](const Arguments& given) {
        fill(given.get<float*>(0), {given.shape[0], given.shape[1], is_row_major}, block);
      };
      study.steps.push_back({mapping.name, Call(run), mapping.role});
    }
    return study;
  }
};

// One mapping's launch, and its map with the matrix the right way up.
struct Drawing {
  Launch launch;
  TouchMap map;

  Drawing(Lab& lab, const Mapping& mapping, const Shape& shape, Setting setting) {
    const Study study = setting.study({mapping});
    launch = lab.trace(study, study.steps[0], shape);
    map = setting.is_row_major ? stores_of(launch) : transposed(stores_of(launch));
  }

  [[nodiscard]] Picture threads(Colouring colouring = Colouring::by_block) const {
    return threads_diagram(launch, map, colouring);
  }
  [[nodiscard]] Picture grid() const { return grid_diagram(launch, map); }
  [[nodiscard]] Picture sectors() const {
    return request_diagram(worst_line(launch, Traffic::global_store));
  }
};

const Shape small{10, 20};

dim3 parse_block(const std::string& text) {
  const Shape shape = parse_shape(text, {"x", "y"});
  if (1LL * shape[0] * shape[1] > 1024) {
    throw UsageError("a block of " + to_text(shape) + " cannot launch: 1024 threads is the most.");
  }
  return {unsigned(shape[0]), unsigned(shape[1])};
}

bool parse_is_row_major(const std::string& text) {
  return one_of(text, "storage", {"row-major", "column-major"}) == 0;
}

std::vector<std::string> mapping_names() {
  std::vector<std::string> names;
  names.reserve(mappings.size());
  for (const Mapping& mapping : mappings) names.push_back(mapping.name);
  return names;
}

void draw_any_mapping(Lab& lab) {
  const Shape shape = lab.size({small, small});
  const Setting setting{parse_block(lab.flag("block")), parse_is_row_major(lab.flag("storage"))};
  for (const std::string& name : lab.steps_or({lab.flag("mapping")})) {
    const Mapping& mapping = mappings[one_of(name, "mapping", mapping_names())];
    const Drawing drawing(lab, mapping, shape, setting);
    lab.page().figure(name + "-threads", drawing.threads());
    lab.page().figure(name + "-grid", drawing.grid());
    lab.page().figure(name + "-sectors", drawing.sectors());
    lab.page().paragraph(
        "Drawn from the emulator's trace. The check of " + name + " at " + to_text(shape) +
        " says: " + lab.score(setting.study({mapping}), shape).at(0).verdict + ".");
  }
  lab.page().paragraph(
      "Try your own: --size 6x9 --block 4x2 --mapping x-on-rows --storage column-major");
}

void show_the_warps(Lab& lab) {
  lab.page().figure("warps",
                    Drawing(lab, x_on_columns, {8, 12}, {dim3(12, 8)}).threads(Colouring::by_warp));
}

void show_other_grids(Lab& lab) {
  lab.page().figure("flat", Drawing(lab, flat, {6, 20}, {dim3(32)}).threads());
  lab.page().figure("layers", Drawing(lab, layers, {9, 16}, {dim3(8, 4)}).threads());
  lab.page().figure("grid-stride", Drawing(lab, grid_stride, {8, 16}, {dim3(16)}).threads());
}

void show_rounding_down(Lab& lab) {
  lab.page().figure("rounded-down", Drawing(lab, rounded_down, small, {dim3(8, 4)}).grid());
}

void compare_storage_orders(Lab& lab) {
  const Sizes sizes{.gpu = {8192, 8192}, .emulator = {256, 256}};
  const Study by_rows = Setting{dim3(32, 8), true}.study({x_on_columns, x_on_rows});
  const Study by_columns = Setting{dim3(32, 8), false}.study({x_on_columns, x_on_rows});
  const auto storage = [&](const StepRow& row) {
    return row.study->name == by_rows.name ? "row-major" : "column-major";
  };
  const auto sectors = [](const Report& counts) {
    return fixed(counts.total(Traffic::global_store).cost_per_request(), 1);
  };
  show_table(lab, "storage", run_steps(lab, {by_rows, by_columns}, sizes),
             {{"storage", storage},
              columns::step().called("mapping"),
              columns::counted("sectors per store", sectors),
              columns::time(),
              columns::gigabytes_per_second(),
              columns::check()},
             to_text(lab.size(sizes)) + " floats, in blocks of 32x8.");
}

void check_the_edges(Lab& lab) { lab.verify_everywhere(Setting{dim3(32, 8)}.study(mappings)); }

}  // namespace

int main(int argc, char** argv) {
  const auto check_mapping = [](const std::string& name) {
    one_of(name, "mapping", mapping_names());
  };
  return run_chapter(
      {.name = "01_indexing",
       .title = "Chapter 01: indexing, or which thread gets which cell",
       .extents = {"rows", "cols"},
       .steps = mapping_names(),
       .sections = {{"draw", "A grid on a matrix", draw_any_mapping},
                    {"warps", "How a block is cut into warps", show_the_warps},
                    {"rounding", "A grid that is rounded down", show_rounding_down},
                    {"storage", "Row-major and column-major storage", compare_storage_orders},
                    {"grids", "1-D grids, 3-D grids and grid-stride loops", show_other_grids},
                    {"edges", "Is every mapping right on awkward shapes?", check_the_edges}},
       .flags = {{"block", "The block's x and y, such as 16x16. The default is 8x4.", "8x4",
                  parse_block},
                 {"mapping", "One of " + join(mapping_names(), ", ") + ".", x_on_columns.name,
                  check_mapping},
                 {"storage", "row-major or column-major.", "row-major", parse_is_row_major}}},
      argc, argv);
}
