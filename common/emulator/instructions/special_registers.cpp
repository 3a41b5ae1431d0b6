// The registers that tell a thread who and where it is.
#include <fmt/format.h>

#include "common/emulator/instructions/instructions.h"
#include "common/emulator/machine/multiprocessor.h"
#include "common/emulator/ptx/lexer.h"

namespace warpbook::emulator {
namespace {

using Word = std::uint32_t;
using Specials = std::map<std::string, std::pair<FixedRow::Kind, FixedRow::Formula>, std::less<>>;
constexpr auto of_thread = FixedRow::Kind::of_thread;
constexpr auto of_block = FixedRow::Kind::of_block;

template <int Axis>
void add_axis(Specials& specials) {
  const std::string axis(1, "xyz"[Axis]);
  specials["%tid." + axis] = {
      of_thread, [](const Warp& warp, int lane) { return warp.thread_index(lane)[Axis]; }};
  specials["%ntid." + axis] = {of_thread,
                               [](const Warp& warp, int) { return warp.grid->launch.block[Axis]; }};
  specials["%nctaid." + axis] = {
      of_thread, [](const Warp& warp, int) { return warp.grid->launch.grid[Axis]; }};
  specials["%ctaid." + axis] = {of_block,
                                [](const Warp& warp, int) { return warp.block->index[Axis]; }};
  specials["%cluster_nctaid." + axis] = {
      of_thread, [](const Warp& warp, int) { return warp.grid->launch.cluster[Axis]; }};
  specials["%nclusterid." + axis] = {of_thread, [](const Warp& warp, int) {
                                       return warp.grid->launch.grid[Axis] /
                                              warp.grid->launch.cluster[Axis];
                                     }};
  specials["%cluster_ctaid." + axis] = {of_block, [](const Warp& warp, int) {
                                          return warp.block->index[Axis] %
                                                 warp.grid->launch.cluster[Axis];
                                        }};
  specials["%clusterid." + axis] = {of_block, [](const Warp& warp, int) {
                                      return warp.block->index[Axis] /
                                             warp.grid->launch.cluster[Axis];
                                    }};
}

Specials all_specials() {
  Specials specials;
  add_axis<0>(specials);
  add_axis<1>(specials);
  add_axis<2>(specials);
  const auto add = [&](const char* name, FixedRow::Formula formula) {
    specials[name] = {of_thread, formula};
  };
  add("%laneid", [](const Warp&, int lane) -> Word { return lane; });
  add("%warpid", [](const Warp& warp, int) -> Word { return warp.number; });
  add("%lanemask_eq", [](const Warp&, int lane) { return lane_bit(lane); });
  add("%lanemask_lt", [](const Warp&, int lane) { return lane_bit(lane) - 1; });
  add("%lanemask_le", [](const Warp&, int lane) { return 2 * lane_bit(lane) - 1; });
  add("%lanemask_ge", [](const Warp&, int lane) { return ~(lane_bit(lane) - 1); });
  add("%lanemask_gt", [](const Warp&, int lane) { return ~(2 * lane_bit(lane) - 1); });
  add("%nsmid", [](const Warp&, int) -> Word { return multiprocessors(); });
  add("%dynamic_smem_size",
      [](const Warp& warp, int) -> Word { return warp.grid->launch.shared_bytes; });
  add("%envreg1", [](const Warp& warp, int) -> Word { return warp.grid->launch.workspace >> 32; });
  add("%envreg2", [](const Warp& warp, int) -> Word { return warp.grid->launch.workspace; });
  add("%cluster_nctarank",
      [](const Warp& warp, int) -> Word { return volume(warp.grid->launch.cluster); });
  add("%is_explicit_cluster",
      [](const Warp& warp, int) { return warp.grid->launch.has_clusters() ? all_lanes : 0; });
  specials["%cluster_ctarank"] = {of_block,
                                  [](const Warp& warp, int) { return warp.block->cluster_rank; }};
  specials["%smid"] = {of_block, [](const Warp& warp, int) -> Word {
                         return warp.block->turn.rank % multiprocessors();
                       }};
  return specials;
}

/// It only ever moves on. It says nothing of a GPU's time.
void read_clock(Warp& warp, const Op& op, LaneMask lanes) {
  constexpr int ticks = 64;
  const std::uint64_t now = ticks * (++warp.block->clock_readings + warp.block->loop_iterations);
  assign(warp.row(op.out[0]), row_filled_with(now), lanes);
  assign(warp.row(op.out[1]), row_filled_with(now >> 32), lanes);
}

}  // namespace

Rows read_special_register(Builder& builder, std::string_view name) {
  static const Specials specials = all_specials();
  if (const auto special = specials.find(name); special != specials.end()) {
    return {builder.special(special->second.first, special->second.second)};
  }
  if (name == "%clock" || name == "%clock64" || name == "%globaltimer") {
    return builder.emit(Role::other, read_clock, builder.new_rows(2)).out;
  }
  throw ptx::Unsupported(fmt::format("the PTX name `{}`", name.substr(0, 100)));
}

}  // namespace warpbook::emulator
