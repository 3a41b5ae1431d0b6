#include "common/emulator/checks/garbage.h"

#include <algorithm>

namespace warpbook::emulator {

void GarbageTrail::put(RowId row, const Garbage& garbage, LaneMask lanes) {
  rows_[row].lanes &= ~lanes;
  rows_[row] |= garbage.in(lanes);
}

Garbage GarbageTrail::steered() const {
  Garbage all;
  for (const Branch& branch : branches_) all |= branch.garbage;
  return all;
}

/// What reaches the result `op.out[index]`.
Garbage GarbageTrail::in_inputs(const Warp& warp, const Op& op, std::size_t index,
                                LaneMask lanes) const {
  Garbage garbage;
  if (op.role == Role::select) {
    const LaneMask takes_first = warp.predicate(op.in.back());
    garbage |= rows_[op.in[index]].in(takes_first);
    garbage |= rows_[op.in[op.out.size() + index]].in(~takes_first);
    garbage |= rows_[op.in.back()];
    return garbage.in(lanes);
  }
  for (const RowId row : op.in) {
    garbage |= rows_[row];
    // A word that is only partly garbage may never have that part used.
    if (op.role == Role::repack) lanes &= rows_[row].lanes;
  }
  if (op.role == Role::product && garbage.lanes != 0) garbage.lanes = all_lanes;
  if (op.role >= Role::compute) garbage.may_be_padding = false;
  return garbage.in(lanes);
}

Garbage GarbageTrail::step(const Warp& warp, const Op& op, LaneMask lanes) {
  const Code& code = warp.grid->code;
  if (!branches_.empty()) leave_branches(code, code.place_of(op), warp.active);
  const Garbage guard = rows_[op.guard].in(warp.active);
  if (op.role == Role::jump || op.role == Role::leave) {
    if ((guard.lanes & ~steered().lanes) != 0) enter_branch(code, op, guard);
    return {};
  }
  if (op.role == Role::shuffle) return {};
  if (op.role == Role::warpgroup_product) {
    // Its first input says whether it adds to its sums, or replaces them. They end the list.
    const LaneMask adds = warp.predicate(op.in[0]);
    const Garbage sums = rows_[op.in.back()].in(adds);
    for (const RowId row : op.out) put(row, sums, lanes);
    return sums;
  }

  const bool is_from_memory =
      op.role == Role::load || op.role == Role::atomic || op.role == Role::matrix_load;
  // A result's row may be one that an input has just given up, so all are read before any is
  // written.
  std::array<Garbage, 2> results{};
  for (std::size_t index = 0; !is_from_memory && index < std::min(op.out.size(), results.size());
       ++index) {
    results[index] = in_inputs(warp, op, index, lanes);
  }
  for (std::size_t index = 0; index < op.out.size(); ++index) {
    if (std::count(code.transfer.begin(), code.transfer.end(), op.out[index]) > 0) continue;
    put(op.out[index], results[std::min<std::size_t>(index, 1)], lanes);
    rows_[op.out[index]] |= guard;
  }
  return op.role >= Role::compute ? results[0] : Garbage{};
}

/// Code is laid out so that the ways out of a branch meet again at the furthest jump's target.
void GarbageTrail::enter_branch(const Code& code, const Op& jump, const Garbage& garbage) {
  Branch branch{garbage, code.place_of(jump), code.place_of(jump) + 1};
  if (jump.role == Role::jump) branch.begin = std::min<std::uint32_t>(branch.begin, jump.immediate);
  for (std::uint32_t place = branch.begin; place < branch.end; ++place) {
    const Op& op = code.ops[place];
    if (op.role == Role::jump) branch.end = std::max<std::uint32_t>(branch.end, op.immediate);
    if (op.role == Role::leave) branch.end = code.ops.size();
  }
  branches_.push_back(branch);
}

/// Whatever the branch might have written now depends on the garbage.
void GarbageTrail::leave_branches(const Code& code, std::uint32_t place, LaneMask lanes) {
  for (Branch& branch : branches_) {
    const Garbage leaving = branch.garbage.in(place >= branch.end ? lanes : 0);
    if (leaving.lanes == 0) continue;
    branch.garbage.lanes &= ~leaving.lanes;
    for (std::uint32_t inside = branch.begin; inside < branch.end; ++inside) {
      for (const RowId row : code.ops[inside].out) rows_[row] |= leaving;
    }
    for (const RowId row : code.transfer) rows_[row] = {};
  }
  std::erase_if(branches_, [](const Branch& branch) { return branch.garbage.lanes == 0; });
}

void GarbageTrail::shuffle(const Op& op, LaneMask lanes, const Row& sources) {
  Garbage taken = rows_[op.in[0]];
  taken.lanes = lanes_where([&](int lane) {
    return has_lane(rows_[op.in[0]].lanes, static_cast<int>(sources[lane] % warp_lanes));
  });
  for (const RowId row : op.out) put(row, row == op.out[0] ? taken : Garbage{}, lanes);
}

void GarbageTrail::settle_fragment(const Warp& warp, const Op& op) {
  for (const RowId row : op.out) {
    // Unwritten memory has all its bits set, and so has a NaN that it leads to, but for the sign.
    const Row& words = warp.row(row);
    rows_[row].lanes &= lanes_where([&](int lane) {
      return (words[lane] & 0x7FFF) == 0x7FFF || (words[lane] >> 16 & 0x7FFF) == 0x7FFF;
    });
  }
}

}  // namespace warpbook::emulator
