// Thread block clusters: their barrier, and the addresses of each other's shared memory.
#include "common/emulator/instructions/async_proxy.h"
#include "common/emulator/instructions/instructions.h"
#include "common/emulator/instructions/lanewise.h"

namespace warpbook::emulator {
namespace {

/// A thread may arrive again before a slower one has passed, so odd and even phases are kept apart.
BarrierId cluster_barrier(const Warp& warp, std::uint32_t phase) {
  return &warp.block->cluster[0]->arrived[phase % 2];
}

void arrive_in_cluster(Warp& warp, const Op& /*op*/, LaneMask lanes) {
  warp.core->tell(&Observer::arrival, warp,
                  cluster_barrier(warp, warp.cluster_arrivals[first_lane(lanes)]));
  for (const int lane : LanesOf{lanes}) ++warp.cluster_arrivals[lane];
  ++warp.core->changes;
}

/// Threads that have ended hold nobody up.
bool have_all_arrived(const Block& own, std::uint32_t phase) {
  return std::ranges::all_of(own.cluster, [&](const Block* block) {
    return std::ranges::all_of(block->warps, [&](const Warp& warp) {
      return (warp.alive &
              lanes_where([&](int lane) { return warp.cluster_arrivals[lane] <= phase; })) == 0;
    });
  });
}

void wait_for_cluster(Warp& warp, const Op& op, LaneMask lanes) {
  const std::uint32_t phase = warp.cluster_passages[first_lane(lanes)];
  if (have_all_arrived(*warp.block, phase)) {
    warp.core->tell(&Observer::phase_ends, warp, cluster_barrier(warp, phase));
    warp.core->tell(&Observer::passage, warp, cluster_barrier(warp, phase));
    for (const int lane : LanesOf{lanes}) ++warp.cluster_passages[lane];
    ++warp.core->changes;
  } else if (warp.core->is_waiting_in_vain()) {
    misuse(warp, op, first_lane(lanes), "barrier",
           "waits at its cluster's barrier, and not all of the cluster's threads come",
           "Every thread of every block must arrive, once for each wait.");
  } else {
    warp.divert({lanes, warp.place - 1, warp.depth, Path::State::polling});
  }
}

/// Its inputs are an address's low word, and a rank.
void map_to_block(Warp& warp, const Op& op, LaneMask lanes) {
  for (const int lane : LanesOf{lanes}) {
    const std::uint32_t rank = warp.row(op.in[1])[lane];
    // A compiler may work this out for lanes that will not use it, so only its use is a fault.
    warp.row(op.out[0])[lane] =
        address_in_block(warp.row(op.in[0])[lane], std::min(rank, max_cluster_blocks));
  }
}

void decode_mapa(Statement& statement) {
  Builder& builder = statement.builder;
  const bool is_generic = statement.take_space() == ptx::StateSpace::generic;
  const ptx::Type type = statement.take_type();
  const Rows in = statement.read(statement[1], ptx::b32) + statement.read(statement[2], ptx::b32);
  Rows rows = builder.emit(Role::compute, map_to_block, builder.new_rows(1), in).out;
  if (rows_in(type) == 2)
    rows.push_back(builder.constant(is_generic ? shared_address(0) >> 32 : 0));
  builder.move(statement.write(statement[0], type), rows);
}

}  // namespace

void decode_cluster_barrier(Statement& statement) {
  Builder& builder = statement.builder;
  builder.code.works_asynchronously = true;
  statement.take("aligned");
  const bool is_relaxed = statement.take_any({"relaxed", "release", "acquire"}) == 0;
  const bool arrives = statement.take_one({"arrive", "wait"}) == 0;
  if (arrives && !is_relaxed) emit_fence(builder);
  builder.emit(Role::other, arrives ? arrive_in_cluster : wait_for_cluster);
}

const Decoders& cluster_instructions() {
  static const Decoders decoders{
      {"mapa", decode_mapa},
      // A kernel always ends before the next one starts, which is one of the orders that it allows.
      {"griddepcontrol", [](Statement& statement) {
         statement.take_one({"launch_dependents", "wait"});
       }}};
  return decoders;
}

}  // namespace warpbook::emulator
