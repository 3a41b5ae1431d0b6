// Shuffles, votes and barriers.
#include <algorithm>

#include "common/emulator/instructions/instructions.h"
#include "common/emulator/machine/multiprocessor.h"
#include "common/emulator/machine/waiting.h"

namespace warpbook::emulator {
namespace {

using ptx::b32;
using ptx::pred;

void shuffle(Warp& /*warp*/, const Form& form, Meeting& meeting) {
  const auto follow = [&](bool goes_up, auto source_of) {
    const auto segment = [&](int lane) { return static_cast<int>(meeting.in[2][lane] >> 8 & 31); };
    const Row wanted = row_of([&](int lane) {
      return source_of(lane, static_cast<int>(meeting.in[1][lane] % warp_lanes), segment(lane));
    });
    meeting.truth = lanes_where([&](int lane) {
      const int bound = (lane & segment(lane)) |
                        (static_cast<int>(meeting.in[2][lane] % warp_lanes) & ~segment(lane));
      return goes_up ? static_cast<int>(wanted[lane]) >= bound
                     : static_cast<int>(wanted[lane]) <= bound;
    });
    assign(meeting.sources, lane_numbers);
    assign(meeting.sources, wanted, meeting.truth);
    assign(meeting.value, row_of([&](int lane) { return meeting.in[0][meeting.sources[lane]]; }));
  };
  do_widest([&] {
    enum Mode { up, down, butterfly };
    switch (form.variant) {
      case up: return follow(true, [](int lane, int amount, int) { return lane - amount; });
      case down: return follow(false, [](int lane, int amount, int) { return lane + amount; });
      case butterfly: return follow(false, [](int lane, int amount, int) { return lane ^ amount; });
      default:
        return follow(false, [](int lane, int amount, int segment) {
          return (lane & segment) | (amount & ~segment);
        });
    }
  });
  if (meeting.lanes == all_lanes) return;
  meeting.cheated =
      lanes_where([&](int lane) { return !has_lane(meeting.lanes, meeting.sources[lane]); });
  assign(meeting.value, row_filled_with(~0U), meeting.cheated);
}

void vote(Warp& /*warp*/, const Form& form, Meeting& meeting) {
  const LaneMask ballot =
      meeting.lanes & lanes_where([&](int lane) { return meeting.in[0][lane] != 0; });
  const bool all = ballot == meeting.lanes;
  const std::array outcomes{all, ballot != 0, all || ballot == 0, false};
  meeting.value = row_filled_with(ballot);
  meeting.truth = outcomes.at(form.variant) ? all_lanes : 0;
}

void match(Warp& /*warp*/, const Form& form, Meeting& meeting) {
  const Row& low = meeting.in[0];
  const Row& high = meeting.in[rows_in(form.operands[0]) - 1];
  meeting.value = row_of([&](int lane) {
    return meeting.lanes & lanes_where([&](int other) {
             return low[other] == low[lane] && high[other] == high[lane];
           });
  });
  const bool all = meeting.value[first_lane(meeting.lanes)] == meeting.lanes;
  meeting.truth = all ? all_lanes : 0;
  if (form.variant != 0 && !all) meeting.value = {};
}

void reduce(Warp& /*warp*/, const Form& form, Meeting& meeting) {
  const std::uint32_t flip = form.result.is_signed() ? 1U << 31 : 0;  // Makes unsigned order do.
  std::uint32_t total = meeting.in[0][first_lane(meeting.lanes)];
  for (const int lane : LanesOf{meeting.lanes & (meeting.lanes - 1)}) {
    const std::uint32_t value = meeting.in[0][lane];
    const bool is_smaller = (value ^ flip) < (total ^ flip);
    const std::array outcomes{total + value,
                              is_smaller ? value : total,
                              is_smaller ? total : value,
                              total & value,
                              total | value,
                              total ^ value};
    total = outcomes.at(form.variant);
  }
  meeting.value = row_filled_with(total);
}

void synchronise(Warp& warp, const Form& /*form*/, Meeting& meeting) {
  warp.core->tell(&Observer::warp_barrier, warp, meeting.lanes);
}

/// Its first operand is `value`, or `value|predicate`, and the last is the members' mask.
void emit_meeting(Statement& statement, WarpFunction function, Form form,
                  std::initializer_list<ptx::Type> operands, Role role = Role::other) {
  statement.take_one({"sync"});
  Rows in;
  std::size_t index = 0;
  for (const ptx::Type type : operands) {
    form.operands.at(index) = type;
    in = in + statement.read(statement[++index], type);
  }
  in = in + statement.read(statement[operands.size() == 0 ? 0 : index + 1], b32);
  Rows out;
  if (operands.size() > 0) {
    const auto results = statement.parts(0, statement[0].parts.empty() ? 1 : 2);
    out = statement.write(results[0], form.result);
    if (results.size() == 2) out = out + statement.write(results[1], pred);
  }
  if (rows_in(form.result) != 1) statement.refuse();
  Op& op = statement.builder.emit(role, meeting_handler(), out, in);
  op.immediate = std::bit_cast<std::uint64_t>(function);
  op.form = form;
}

void decode_shfl(Statement& statement) {
  const Form form{.result = statement.take_type(),
                  .variant = statement.take_one({"up", "down", "bfly", "idx"})};
  emit_meeting(statement, shuffle, form, {b32, b32, b32}, Role::shuffle);
}

void decode_vote(Statement& statement) {
  const Form form{.result = statement.take_type(),
                  .variant = statement.take_one({"all", "any", "uni", "ballot"})};
  emit_meeting(statement, vote, form, {pred});
}

void decode_match(Statement& statement) {
  emit_meeting(statement, match, {.variant = statement.take_one({"any", "all"})},
               {statement.take_type()});
}

void decode_redux(Statement& statement) {
  const Form form{.result = statement.take_type(),
                  .variant = statement.take_one({"add", "min", "max", "and", "or", "xor"})};
  if (form.result.is_float()) statement.refuse();
  emit_meeting(statement, reduce, form, {b32});
}

void elect(Warp& /*warp*/, const Form& /*form*/, Meeting& meeting) {
  meeting.value = row_filled_with(first_lane(meeting.lanes));
  meeting.truth = lane_bit(first_lane(meeting.lanes));
}

void decode_elect(Statement& statement) {
  statement.take_one({"sync"});
  const auto results = statement.parts(0, 2);
  const Rows in = statement.read(statement[1], b32);
  const Rows out = statement.write(results[0], b32) + statement.write(results[1], pred);
  statement.builder.emit(Role::other, meeting_handler(), out, in).immediate =
      std::bit_cast<std::uint64_t>(&elect);
}

void read_active_mask(Warp& warp, const Op& op, LaneMask lanes) {
  assign(warp.row(op.out[0]), row_filled_with(lanes), lanes);
}

void decode_activemask(Statement& statement) {
  statement.take_one({"b32"});
  statement.builder.emit(Role::other, read_active_mask, statement.write(statement[0], b32));
}

void decode_barrier(Statement& statement) {
  if (statement.take("warp")) return emit_meeting(statement, synchronise, {}, {});
  if (statement.take("cluster")) return decode_cluster_barrier(statement);
  statement.take("cta");
  statement.take("aligned");
  Builder& builder = statement.builder;
  int kind = statement.take_one({"sync", "arrive", "red"});
  const bool votes = kind == static_cast<int>(BarrierKind::count);
  Rows out;
  Rows vote{builder.constant(0)};
  if (votes) {
    kind += statement.take_one({"popc", "and", "or"});
    statement.take_type();
    out = statement.write(statement[0], kind == static_cast<int>(BarrierKind::count) ? b32 : pred);
    vote = statement.read(statement[statement.size() - 1], pred);
  }
  const std::size_t first = votes ? 1 : 0;
  const bool has_count = statement.size() == (votes ? 4 : 2);
  const Rows threads =
      has_count ? statement.read(statement[first + 1], b32) : Rows{builder.constant(0)};
  builder
      .emit(Role::other, come_to_barrier, out,
            statement.read(statement[first], b32) + threads + vote)
      .form.variant = kind;
}

}  // namespace

const Decoders& warp_instructions() {
  static const Decoders decoders{{"shfl", decode_shfl},       {"vote", decode_vote},
                                 {"match", decode_match},     {"redux", decode_redux},
                                 {"elect", decode_elect},     {"bar", decode_barrier},
                                 {"barrier", decode_barrier}, {"activemask", decode_activemask}};
  return decoders;
}

}  // namespace warpbook::emulator
