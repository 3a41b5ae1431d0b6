#include <map>
#include <string>
#include <vector>

#include "chapters/02_transpose/steps/steps.h"
#include "chapters/02_transpose/tile_sweep.h"
#include "common/base/text.h"
#include "common/chapter/chapter.h"
#include "common/chapter/copy_step.h"
#include "common/chapter/drawn_shapes.h"
#include "common/chapter/step_columns.h"
#include "common/cuda/handles.h"
#include "common/draw/chart.h"
#include "common/draw/diagrams.h"
#include "common/verify/transpose.h"

using namespace warpbook;

namespace {

// out = 1 * transposed(in) + 0 * out. To column-major cuBLAS, `out` has `rows` rows.
void transpose_with_cublas(const float* in, float* out, int rows, int cols) {
  const float one = 1;
  const float zero = 0;
  check(cublasSgeam(blas(), CUBLAS_OP_T, CUBLAS_OP_N, rows, cols, &one, in, cols, &zero, out, rows,
                    out, rows));
}

// The second yardstick. It moves the same bytes, in the easiest order.
const Step copy = copy_step(transpose_problem());
const Step cublas{"cublasSgeam", transpose_with_cublas, Role::baseline};
const Step tuned{"tuned", transpose_tuned};
const Sizes large{.gpu = {8192, 8192}, .emulator = {512, 512}};

Study ladder(const std::string& name) {
  return {name,
          transpose_problem(),
          {copy,
           {"naive", transpose_naive},
           {"tiled", transpose_tiled},
           {"coalesced", transpose_coalesced},
           {"padded", transpose_padded},
           {"swizzled", transpose_swizzled},
           tuned,
           cublas}};
}

// Each has a little over 2^26 elements. Half are tall, and half wide.
void try_drawn_shapes(Lab& lab) {
  InputSet::Random random{draw_seed(lab)};
  std::vector<Shape> shapes;
  while (shapes.size() < drawn_shapes) {
    const int thin = draw_extent(random, 13);
    const int extent = (1 << 26) / thin + 1 + static_cast<int>(random.below(64));
    shapes.push_back(shapes.size() % 2 == 0 ? Shape{thin, extent} : Shape{extent, thin});
  }
  compare_on_drawn(lab, {"drawn", transpose_problem(), {tuned, copy}}, shapes);
}

void sweep_the_widths(Lab& lab) {
  if (!lab.needs_gpu()) return;
  std::vector<Shape> shapes;
  for (const int cols : {2, 5, 12, 21, 22, 32, 33, 64, 65, 128, 129, 513, 2049})
    shapes.push_back({(1 << 25) / cols | 1, cols});
  const Study study{"widths", transpose_problem(), {tuned, copy}};
  lab.page().figure(
      "widths", Chart{"2^25 floats. " + lab.provenance(),
                      {"columns", Scale::log2},
                      {"GB/s"},
                      series_of(run_shapes(lab, {study}, shapes), Speed::gigabytes_per_second, 1)});
}

void climb_the_ladder(Lab& lab) {
  if (!lab.flag("draw").empty()) return try_drawn_shapes(lab);
  Study study = ladder("ladder");
  study.steps.insert(study.steps.begin(), {"cpu loop", transpose_on_cpu, Role::host});
  show_table(lab, "ladder", run_steps(lab, {study}, large),
             {columns::step(), columns::time(), columns::spread(), columns::gigabytes_per_second(),
              columns::share_of("of copy", copy.name), columns::sectors_per_request(),
              columns::bank_conflicts(), columns::check()},
             to_text(lab.size(large)) + " floats.");
}

void draw_one_warp(Lab& lab) {
  const Study study = ladder("warp");
  const auto draw = [&](const Step& step, Traffic traffic) {
    const Report counts = lab.count(study, step, {64, 64});
    lab.page().figure(step.name, request_diagram(worst_line(counts.launches.at(0), traffic)));
  };
  draw({"naive", transpose_naive}, Traffic::global_store);
  draw({"coalesced", transpose_coalesced}, Traffic::shared_load);
  draw({"padded", transpose_padded}, Traffic::shared_load);
}

void check_the_edges(Lab& lab) { lab.verify_everywhere(ladder("edges"), {{2181, 25}, {1100, 70}}); }

void try_other_shapes(Lab& lab) {
  if (!lab.needs_gpu()) return;
  const Study study = ladder("shapes");
  const std::vector<Shape> shapes{{8192, 8192},  {16384, 16384}, {10000, 6000}, {8191, 8193},
                                  {64, 1048576}, {1048576, 64},  {3, 16777216}, {16777216, 3}};
  show_table(lab, "shapes", run_shapes(lab, {study}, shapes),
             columns::both(
                 {columns::shape("shape"),
                  columns::of_step(copy.name, columns::gigabytes_per_second().called("copy GB/s"))},
                 columns::of_each_step(study, columns::share_of("", copy.name))),
             "Each step's share of the copy's speed, once verified.");
}

// The limits are the same on every card that this toolkit supports.
std::string why_refused(const TileShape& tile) {
  std::vector<std::string> reasons;
  if (tile.threads() > 1024)
    reasons.push_back(with_commas(tile.threads()) + " threads, and 1024 is the most");
  if (tile.shared_bytes() > 48 * 1024) {
    reasons.push_back(byte_size(tile.shared_bytes()) +
                      " of shared memory, and 48 KiB is the most without asking");
  }
  return "needs " + join(reasons, "; it also needs ") + ".";
}

void sweep_the_tiles(Lab& lab) {
  const auto edges = [](int x, int y) { return to_text(Shape{x, y}); };
  const auto tile_text = [&](const TileShape& tile) {
    return edges(tile.size, tile.size + tile.padding);
  };
  const auto block_text = [&](const TileShape& tile) { return edges(tile.size, tile.block_rows); };
  Study study{"tiles", transpose_problem(), {}};
  std::map<std::string, TileShape> tiles;
  for (const TileShape& tile : tile_shapes()) {
    const std::string name = tile_text(tile) + " by " + block_text(tile);
    study.steps.push_back({name, tile.transpose, Role::experiment});
    tiles.emplace(name, tile);
  }
  study.steps.push_back(copy);
  const auto tile_of = [&](const StepRow& row) { return tiles.at(row.step.name); };

  StepRows rows = run_steps(lab, {study}, large);
  std::erase_if(rows, [](const StepRow& row) { return row.step.name == copy.name; });
  show_table(lab, "tiles", rows,
             {{"tile", [&](const StepRow& row) { return tile_text(tile_of(row)); }},
              {"block", [&](const StepRow& row) { return block_text(tile_of(row)); }},
              {"each thread",
               [&](const StepRow& row) {
                 return std::to_string(tile_of(row).size / tile_of(row).block_rows);
               }},
              columns::gigabytes_per_second(),
              columns::share_of("of copy", copy.name),
              columns::sectors_per_request(),
              columns::bank_conflicts(),
              columns::check()},
             to_text(lab.size(large)) + " floats.");
  std::string refusals;
  for (const StepRow& row : rows) {
    if (row.was_refused()) refusals += wrap(row.step.name + " " + why_refused(tile_of(row)), 2);
  }
  lab.page().verbatim("Why CUDA refused those launches:\n" + refusals);
}

void sweep_the_sizes(Lab& lab) {
  if (!lab.needs_gpu()) return;
  const Study study{
      "sizes", transpose_problem(), {{"tuned kernel", transpose_tuned, Role::experiment}}};
  const std::vector<Shape> shapes =
      cubes(study.problem, {512, 768, 1024, 1536, 2048, 2560, 3072, 4096, 6144, 8192});
  const auto sweep = [&](const char* name, Cache cache) {
    const ShapeRows rows = run_shapes(lab, {study}, shapes, cache);
    return Series{name, series_of(rows, Speed::gigabytes_per_second).at(0).points};
  };
  const Series warm = sweep("run again and again", Cache::warm);
  const Series cold = sweep("L2 flushed first", Cache::cold);
  const double bandwidth = lab.gpu()->paper_bandwidth / 1e9;
  const Series paper{"the memory's bandwidth on paper",
                     {{512, bandwidth}, {8192, bandwidth}},
                     Series::Look::ceiling};
  lab.page().figure("sizes", Chart{"The tuned step. " + lab.provenance(),
                                   {"rows and columns", Scale::log2},
                                   {"GB/s"},
                                   {paper, warm, cold}});
  lab.page().paragraph("This card's L2 cache holds " + byte_size(double(lab.gpu()->l2_bytes)) +
                       ". Two matrices of 2048x2048 take 32 MiB.");
}

}  // namespace

int main(int argc, char** argv) {
  return run_chapter(
      {.name = "02_transpose",
       .title = "Chapter 02: transpose, from naive to the speed of a copy",
       .extents = transpose_problem().extents,
       .steps = ladder("").lesson_steps(),
       .sections = {{"ladder", "One idea a step", climb_the_ladder},
                    {"warp", "What one warp asks for", draw_one_warp},
                    {"edges", "Is every step right on awkward shapes?", check_the_edges},
                    {"tiles", "Which tile size?", sweep_the_tiles},
                    {"shapes", "Is it fast on every shape?", try_other_shapes},
                    {"drawn", "The last step on random shapes", try_drawn_shapes},
                    {"widths", "From thin to square", sweep_the_widths},
                    {"sizes", "Where the L2 cache flatters", sweep_the_sizes}},
       .flags = {draw_flag()}},
      argc, argv);
}
