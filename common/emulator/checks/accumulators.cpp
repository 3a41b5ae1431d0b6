// Uses of a wgmma's sums before its wait. Unoptimised code keeps arrays in local memory, and moves
// the sums there at once, so they are followed until something else is done with them.
#include "common/emulator/checks/check.h"
#include "common/emulator/checks/checks.h"

namespace warpbook::emulator {
namespace {

class AccumulatorCheck : public Check {
 public:
  using Check::Check;

  void block_starts(Block& block) override {
    warps_.resize(std::max(warps_.size(), block.slot + 1));
    warps_[block.slot].assign(block.warps.size(), {});
  }

  void commit(Warp& warp, Queue queue) override {
    if (queue == Queue::products) ++state_of(warp).committed;
  }

  void wait_for_groups(Warp& warp, Queue queue, std::uint32_t groups_left) override {
    State& state = state_of(warp);
    if (queue == Queue::products && state.committed > groups_left)
      state.finished = std::max(state.finished, state.committed - groups_left);
  }

  void step(Warp& warp, const Op& op, LaneMask lanes) override {
    State& state = state_of(warp);
    if (state.finished >= state.newest || lanes == 0 || warp.depth > 0) return;
    if (op.role == Role::warpgroup_product) return;
    if (op.role == Role::move) {
      state.rows[op.out[0]] = state.rows[op.in[0]];
      return;
    }
    if (op.role != Role::store) {
      for (const RowId row : op.in) check(warp, op, state.rows[row]);
    }
    for (const RowId row : op.out) state.rows[row] = {};
  }

  void access(Warp& warp, const Access& access) override {
    if (warp.depth > 0) return;
    State& state = state_of(warp);
    const Op& op = *access.op;
    if (op.role == Role::warpgroup_product) {
      if (state.rows.empty()) warp.watch(*this);
      if (access.is_first_part) start(state, op);
      return;
    }
    if (state.finished >= state.newest || (op.role != Role::load && op.role != Role::store)) return;
    const bool is_local = access.array->space == Space::local;
    const std::size_t first = access.first_row + access.first / word_bytes;
    for (std::size_t word = 0; word * word_bytes < static_cast<std::size_t>(access.width); ++word) {
      if (op.role == Role::load) {
        if (is_local) state.rows[op.out[word]] = state.rows[first + word];
      } else if (word + 2 < op.in.size()) {
        const Pending& stored = state.rows[op.in[word + 2]];
        is_local ? void(state.rows[first + word] = stored) : check(warp, op, stored);
      }
    }
  }

 private:
  struct Pending {
    const Op* product = nullptr;
    std::uint32_t group = 0;
  };

  /// Groups are counted from 1.
  struct State {
    std::uint32_t committed = 0;
    std::uint32_t finished = 0;
    std::uint32_t newest = 0;
    std::vector<Pending> rows;
  };

  State& state_of(const Warp& warp) { return warps_[warp.block->slot][warp.number]; }

  void start(State& state, const Op& product) const {
    state.rows.resize(code_.rows);
    state.newest = state.committed + 1;
    for (const RowId row : product.out) state.rows[row] = {&product, state.newest};
  }

  void check(const Warp& warp, const Op& op, const Pending& sum) {
    if (sum.group <= state_of(warp).finished || !is_news(*sum.product, op)) return;
    report(warp, {"race",
                  who(warp, first_lane(warp.active)) +
                      " uses a sum that a wgmma may still be working on.",
                  {mark(*sum.product, "the wgmma"), mark(op, "the use")},
                  "Commit the products, and wait with wgmma.wait_group. Its number is how many of "
                  "the newest groups may be left unfinished.",
                  Precedence::race});
  }

  std::vector<std::vector<State>> warps_;  ///< By the block's slot.
};

}  // namespace

NewObserver accumulator_check(Grid& grid) { return std::make_unique<AccumulatorCheck>(grid); }

}  // namespace warpbook::emulator
