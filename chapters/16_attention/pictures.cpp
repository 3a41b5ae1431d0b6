// Who attends to whom, drawn from what the kernels compute.
#include "chapters/16_attention/pictures.h"

#include <fmt/format.h>

#include "chapters/16_attention/steps/attention.h"
#include "common/cuda/buffer.h"
#include "common/draw/values_diagram.h"
#include "common/verify/matrix.h"

using namespace warpbook;

namespace {

// With q and k all zeros, every score is the same. If v's rows are those of an identity matrix,
// then the output is the weights.
Picture weights_picture(int queries, int keys) {
  constexpr int width = 64;
  const auto on_device = [](int rows, auto formula) {
    const Matrix matrix = tabulate({"", rows, width, Number::bfloat16}, formula);
    return DeviceBuffer<std::uint16_t>(std::span(matrix.data<std::uint16_t>(), matrix.size()));
  };
  const auto zeros = on_device(std::max(queries, keys), [](std::size_t, std::size_t) { return 0; });
  const auto identity =
      on_device(keys, [](std::size_t row, std::size_t col) { return row == col ? 1 : 0; });
  const DeviceBuffer<std::uint16_t> out(std::size_t{width} * queries);
  const auto in_bf16 = [](const auto& buffer) { return reinterpret_cast<Bf16*>(buffer.data()); };
  attention_fused({in_bf16(zeros), in_bf16(zeros), in_bf16(identity), in_bf16(out), 1, 1, queries,
                   keys, width, true});
  check_launch();

  const std::vector<std::uint16_t> weights = out.download();
  ValuesDiagram diagram{
      fmt::format("Causal weights, when {} queries score {} keys alike", queries, keys), "key",
      "query", "seen"};
  for (int query = 0; query < queries; ++query) {
    diagram.add_row(std::to_string(query), keys, [&](int key) {
      const double weight = decode(Number::bfloat16, weights[query * width + key]);
      return ValuesDiagram::Cell{weight == 0 ? "0" : fmt::format("{:.2f}", weight), weight != 0};
    });
  }
  return diagram.picture();
}

Picture tiles_picture() {
  constexpr int length = 256;
  constexpr int tile_queries = 64;
  constexpr int tile_keys = 32;
  const Attention problem{nullptr, nullptr, nullptr, nullptr, 1, 1, length, length, 64, true};
  ValuesDiagram diagram{"What step 4 does with each tile of 64 queries and 32 keys", "tile of keys",
                        "tile of queries", "worked out"};
  for (int top = 0; top < length; top += tile_queries) {
    diagram.add_row(std::to_string(top / tile_queries), length / tile_keys, [&](int tile) {
      const bool is_seen = tile * tile_keys < problem.keys_seen_by(top + tile_queries - 1);
      const bool is_whole = (tile + 1) * tile_keys <= problem.keys_seen_by(top);
      return ValuesDiagram::Cell{is_whole ? "all" : is_seen ? "mask" : "skip", is_seen};
    });
  }
  return diagram.picture();
}

}  // namespace

void draw_the_masks(Lab& lab) {
  lab.page().figure("causal", weights_picture(5, 5));
  lab.page().figure("cache", weights_picture(2, 5));
  lab.page().figure("tiles", tiles_picture());
}
