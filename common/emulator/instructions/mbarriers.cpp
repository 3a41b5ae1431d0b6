#include "common/emulator/instructions/mbarriers.h"

#include <fmt/format.h>

#include "common/base/text.h"
#include "common/emulator/instructions/async_proxy.h"
#include "common/emulator/instructions/instructions.h"
#include "common/emulator/instructions/packing.h"

namespace warpbook::emulator {
namespace {

constexpr int mbarrier_bytes = sizeof(MbarrierState);

/// Its third input is the number of arrivals. With none, it only wipes the barrier out.
void set_up_mbarrier(Warp& warp, const Op& op, LaneMask lanes) {
  std::array<Row, 2> words{};
  for (const int lane : LanesOf{op.in.size() > 2 ? lanes : 0}) {
    const std::uint32_t count = warp.row(op.in[2])[lane];
    if (count - 1 >= MbarrierState::most) {
      return misuse(warp, op, lane, "barrier",
                    fmt::format("sets an mbarrier up for {} arrivals", count),
                    "The count must be from 1 to 1,048,575.");
    }
    const auto bits = std::bit_cast<std::uint64_t>(MbarrierState{count, count, 0, 0, 1});
    words[0][lane] = bits;
    words[1][lane] = bits >> 32;
  }
  Access access(op, Access::Kind::store, mbarrier_bytes);
  access.values = {words.data(), &words[1]};
  make_request(warp, access, addresses_of(warp, op), lanes, [&] { write_words(warp, access); });
}

/// After the address come its arrivals, the bytes that it announces, and those that have landed.
/// The token that it gives is the phase's parity.
void arrive_at_mbarrier(Warp& warp, const Op& op, LaneMask lanes) {
  for (const int lane : LanesOf{lanes}) {
    std::optional<Mbarrier> barrier = Mbarrier::at(warp, op, lane, addresses_of(warp, op)[lane]);
    if (!barrier) return;
    const std::uint32_t arrivals = warp.row(op.in[2])[lane];
    const std::int64_t bytes = std::int64_t{warp.row(op.in[4])[lane]} - warp.row(op.in[3])[lane];
    for (const RowId row : op.out) warp.row(row)[lane] = barrier->state().parity;
    if (arrivals > 0) warp.core->tell(&Observer::arrival, warp, barrier->id());
    barrier->count_down(arrivals, bytes);
  }
}

void report_endless_phase(Warp& warp, const Op& op, int lane, const MbarrierState& state) {
  const std::int64_t bytes = state.bytes_due;
  const std::string lack =
      state.arrivals_due > 0 ? fmt::format("lacks {} of its {}", std::uint64_t{state.arrivals_due},
                                           count_of(state.arrivals, "arrival"))
      : bytes > 0 ? fmt::format("lacks {} of those that were announced", count_of(bytes, "byte"))
                  : fmt::format("has had {} more than were announced", count_of(-bytes, "byte"));
  misuse(warp, op, lane, "barrier",
         fmt::format("waits for ever at an mbarrier. Its phase of parity {} {}",
                     std::uint64_t{state.parity}, lack),
         "A phase ends when it has had the arrivals that it was set up for, and exactly the bytes "
         "that were announced. A box counts whole, even beyond an edge. Check also the parity: it "
         "is 0 for the first phase, and changes each time that the same barrier is used again. A "
         "producer that does not wait for its stage to be released can get two phases ahead, and "
         "then the parity is back where it was.");
}

/// Its third input is the parity of the phase that it asks about.
void test_mbarrier(Warp& warp, const Op& op, LaneMask lanes) {
  LaneMask ended = 0;
  for (LaneMask left = lanes; left != 0;) {
    const int lane = first_lane(left);
    const Addresses addresses = addresses_of(warp, op);
    const Row& parities = warp.row(op.in[2]);
    const LaneMask same =
        left & lanes_where([&](int other) {
          return addresses[other] == addresses[lane] && parities[other] == parities[lane];
        });
    left &= ~same;
    const std::optional<Mbarrier> barrier = Mbarrier::at(warp, op, lane, addresses[lane]);
    if (!barrier) return;
    if (barrier->state().parity != parities[lane] % 2) {
      ended |= same;
      warp.core->tell(&Observer::passage, warp, barrier->id());
    } else if (warp.core->is_waiting_in_vain()) {
      return report_endless_phase(warp, op, lane, barrier->state());
    }
  }
  assign(warp.predicate(op.out[0]), ended, lanes);
  if (ended != lanes) warp.divert({lanes & ~ended, warp.place, warp.depth, Path::State::polling});
}

/// st.async. After its own address come its barrier's, and then its words.
void store_and_report(Warp& warp, const Op& op, LaneMask lanes) {
  if (warp.block->cluster.size() == 1) {
    return misuse(warp, op, first_lane(lanes), "launch_limit",
                  "uses st.async, and its cluster has only one block",
                  "Launch clusters of two blocks or more. A block by itself can use a plain store "
                  "and __syncthreads().");
  }
  for (const int lane : LanesOf{lanes}) {
    std::optional<Mbarrier> barrier =
        Mbarrier::at(warp, op, lane, warp.wide(&op.in[2], lane) + op.form.variant);
    if (!barrier) return;
    std::array<std::uint32_t, 4> words{};
    for (std::size_t word = 0; word + 4 < op.in.size(); ++word)
      words.at(word) = warp.row(op.in[word + 4])[lane];
    const Piece piece{addresses_of(warp, op)[lane], reinterpret_cast<std::byte*>(words.data())};
    move_pieces(warp, op, {lane, barrier->id()}, Access::Kind::store, op.width, {&piece, 1});
    barrier->count_down(0, op.width);
  }
}

Op& emit_on_mbarrier(Statement& statement, Handler run, std::size_t address, Rows out,
                     const Rows& in) {
  statement.builder.code.works_asynchronously = true;
  statement.take_one({"b64"});
  return emit_access(statement, Role::other, run, address, statement.take_space(), {},
                     std::move(out), in);
}

void decode_mbarrier(Statement& statement) {
  Builder& builder = statement.builder;
  const Rows zero{builder.constant(0)};
  const auto word = [&](std::size_t index) { return statement.read(statement[index], ptx::b32); };
  const bool is_relaxed = statement.take_any({"relaxed", "acquire", "release"}) == 0;
  statement.take_any({"cta", "cluster"});
  if (statement.take("arrive")) {
    const bool announces = statement.take("expect_tx");
    statement.take("noComplete");
    if (!is_relaxed) emit_fence(builder);
    const Rows arrivals = announces || statement.size() < 3 ? Rows{builder.constant(1)} : word(2);
    const Rows in = arrivals + (announces ? word(2) : zero) + zero;
    emit_on_mbarrier(statement, arrive_at_mbarrier, 1, statement.write(statement[0], ptx::b64), in);
  } else if (const auto step = statement.take_any({"expect_tx", "complete_tx"})) {
    emit_on_mbarrier(statement, arrive_at_mbarrier, 0, {},
                     zero + (*step == 0 ? word(1) + zero : zero + word(1)));
  } else if (statement.take_any({"test_wait", "try_wait"})) {
    statement.take("parity");
    const Rows parity = word(2);
    emit_on_mbarrier(statement, test_mbarrier, 1, statement.write(statement[0], ptx::pred), parity);
  } else {
    const bool sets_up = statement.take_one({"init", "inval"}) == 0;
    emit_on_mbarrier(statement, set_up_mbarrier, 0, {}, sets_up ? word(1) : Rows{});
  }
}

}  // namespace

std::optional<Mbarrier> Mbarrier::at(Warp& warp, const Op& op, int lane, Address address) {
  const Row low = row_filled_with(address);
  const Row high = row_filled_with(address >> 32);
  std::optional<Mbarrier> found;
  // As a load, the checks see whether it comes after the barrier's set-up.
  Access access(op, Access::Kind::load, mbarrier_bytes);
  access.is_of_mbarrier = true;
  make_request(warp, access, {low, high, 0}, lane_bit(lane), [&] {
    if (access.array->is_shared())
      found.emplace(Mbarrier(warp, op, lane, access.data + access.first));
  });
  if (found && found->state().mark == 1) return found;
  misuse(warp, op, lane, "barrier", "uses an mbarrier that has not been set up",
         "One thread sets it up, in shared memory, with mbarrier.init. Then all must pass "
         "__syncthreads(), or the cluster's barrier if other blocks use it.");
  return std::nullopt;
}

MbarrierState Mbarrier::state() const {
  MbarrierState state{};
  std::memcpy(&state, place_, sizeof state);
  return state;
}

void Mbarrier::count_down(std::int64_t arrivals, std::int64_t bytes) {
  MbarrierState now = state();
  if (arrivals > now.arrivals_due || std::abs(now.bytes_due - bytes) > MbarrierState::most) {
    return misuse(warp_, op_, lane_, "barrier",
                  "brings an mbarrier more arrivals or bytes than its phase can take",
                  "Every thread that arrives counts, so let one lane arrive for its warp, or set "
                  "the barrier up for all of them.");
  }
  now.arrivals_due -= arrivals;
  now.bytes_due -= bytes;
  if (now.arrivals_due == 0 && now.bytes_due == 0) {
    now.arrivals_due = now.arrivals;
    now.parity ^= 1;
    warp_.core->tell(&Observer::phase_ends, warp_, id());
  }
  std::memcpy(place_, &now, sizeof now);
  ++warp_.core->changes;
}

/// The copies have landed by now. Without `noinc`, the barrier is first made to wait for one more.
void decode_arrival_after_copies(Statement& statement) {
  Builder& builder = statement.builder;
  statement.take_one({"arrive"});
  const RowId zero = builder.constant(0);
  emit_fence(builder);
  emit_on_mbarrier(statement, arrive_at_mbarrier, 0, {},
                   {builder.constant(statement.take("noinc") ? 1 : 0), zero, zero});
}

void decode_async_store(Statement& statement) {
  statement.take("weak");
  statement.take_one({"mbarrier::complete_tx::bytes"});
  const ptx::StateSpace space = statement.take_space();
  const std::optional<int> size = statement.take_any({"v2", "v4"});
  const ptx::Type type = statement.take_type();
  const Rows words = pack(statement, statement.parts(1, size ? 2 << *size : 1), type);
  if (type.bytes() < word_bytes || !std::has_single_bit(words.size()) || words.size() > 4)
    statement.refuse();
  const Statement::Place barrier = statement.read_address(statement[2], space);
  statement.builder.code.works_asynchronously = true;
  Op& op = emit_access(statement, Role::copy, store_and_report, 0, space, {}, {},
                       barrier.address + words);
  op.width = words.size() * word_bytes;
  std::uint8_t& narrowest = statement.builder.code.narrowest_async_access;
  narrowest = std::min(narrowest, op.width);
  op.form.variant = static_cast<int>(barrier.offset);
}

const Decoders& mbarrier_instructions() {
  static const Decoders decoders{{"mbarrier", decode_mbarrier}};
  return decoders;
}

}  // namespace warpbook::emulator
