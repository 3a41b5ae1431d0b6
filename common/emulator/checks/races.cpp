// Pairs of accesses that nothing puts in order, whatever order they happened to run in. Global
// memory is checked in the blocks that run on the first core: see Sample::is_compared.
#include <unordered_map>

#include "common/emulator/checks/check.h"
#include "common/emulator/checks/checks.h"
#include "common/emulator/checks/history.h"
#include "common/emulator/checks/race_advice.h"

namespace warpbook::emulator {
namespace {

class RaceCheck : public Check {
 public:
  using Check::Check;

  void block_starts(Block& block) override {
    clock_.start(block);
    handovers_.start(block);
    slots_.resize(std::max(slots_.size(), block.slot + 1));
    slots_[block.slot].shared.resize(block.shared.size());
    slots_[block.slot].last_barrier = nullptr;
    forget_put_off(block);
  }

  void block_runs(Block& block) override { clock_.resume(block); }
  void warp_barrier(Warp& warp, LaneMask lanes) override { clock_.warp_barrier(warp, lanes); }
  void fence(Warp& warp, LaneMask lanes, Scope scope) override {
    handovers_.fence(warp, lanes, scope);
  }

  void arrival(Warp& warp, BarrierId barrier) override { handovers_.arrival(warp, barrier); }
  void phase_ends(Warp& /*warp*/, BarrierId barrier) override { handovers_.end_phase(barrier); }
  void passage(Warp& warp, BarrierId barrier) override { handovers_.passage(warp, barrier); }

  void block_barrier(Block& block, int /*number*/) override {
    clock_.block_barrier(block);
    handovers_.block_barrier(block);
    forget_put_off(block);
    const auto waits = [](const Warp& warp) { return !warp.paths.empty(); };
    const auto warp = std::find_if(block.warps.begin(), block.warps.end(), waits);
    if (warp != block.warps.end())
      slots_[block.slot].last_barrier = &warp->waiting_op(warp->paths[0]);
  }

  void access(Warp& warp, const Access& access) override {
    const Array& array = *access.array;
    if (access.async != nullptr && array.is_shared()) return;  // See async_proxy_check.
    if (access.op->manner != Manner::plain) handovers_.signal(warp, access);
    const bool is_checked = array.is_shared() || (array.is_global() && warp.block->is_compared &&
                                                  grid_.snapshot.holds(array));
    if (is_checked && !clock_.has_run_out()) do_widest([&] { check(warp, access); });
  }

 private:
  struct Slot {
    std::vector<History> shared;
    const Op* last_barrier = nullptr;
  };

  /// One cell's worth of each lane's access.
  struct Part {
    const Warp& warp;
    const Array& array;
    History& history;
    Cells cells;
    Stamps now;

    /// The lane of the thread that makes this lane's access.
    [[nodiscard]] int maker(int lane) const { return now[lane].thread() % warp_lanes; }
  };

  void forget_put_off(const Block& block) {
    for (History& history : slots_[block.slot].shared) history.put_off.clear();
  }

  History& history_of(const Array& array) {
    if (!array.is_shared()) return global_[&array];
    return slots_[array.owner->slot]
        .shared[static_cast<std::uint32_t>(array.start) >> shared_slot_bits];
  }

  void check(const Warp& warp, const Access& access) {
    const Array& array = *access.array;
    History& history = history_of(array);
    constexpr std::uint32_t last_place = ~std::uint32_t{0} >> Stamp::place_shift;
    const Stamp first_lane{clock_.now(),
                           std::min(code_.place_of(*access.op), last_place) << Stamp::place_shift |
                               warp.thread_rank(access.async != nullptr ? access.async->lane : 0)};
    constexpr std::size_t most_put_off = 1 << 12;
    if (!access.writes() && array.is_shared() && !launch_.has_clusters() &&
        history.last_write < clock_.of(*warp.block).last_barrier &&
        history.put_off.size() < most_put_off) {
      history.put_off.emplace_back(warp, first_lane, access);
      return;
    }
    if (access.writes()) {
      if (!history.put_off.empty()) catch_up(array, history);
      history.last_write = clock_.now();
    }
    for_each_part(array, history, {warp, first_lane, access},
                  access.shape == Access::Shape::one_run,
                  [&](const Part& part) { check_part(access, part); });
  }

  template <class Visit>
  static void for_each_part(const Array& array, History& history, const History::PutOff& request,
                            bool is_one_run, Visit visit) {
    if (request.width >> history.cell_shift == 0) history.refine(array, request.width);
    const int count = request.width >> history.cell_shift;
    for (int index = 0; index < count; ++index) {
      visit(Part{
          *request.warp,
          array,
          history,
          {row_of([&](int lane) { return (request.offsets[lane] >> history.cell_shift) + index; }),
           request.lanes, is_one_run && count == 1 && request.lanes == all_lanes},
          {row_filled_with(request.first_lane.time),
           row_of([&](int lane) { return request.first_lane.who + lane * request.lane_step; })}});
    }
  }

  [[gnu::noinline]] void catch_up(const Array& array, History& history) {
    do_widest([&] {
      for (const History::PutOff& load : history.put_off) {
        for_each_part(array, history, load, false,
                      [&](const Part& part) { remember(part, History::loads); });
      }
    });
    history.put_off.clear();
  }

  void check_part(const Access& access, const Part& part) {
    const bool is_atomic = access.kind == Access::Kind::atomic;
    const History::Table own = is_atomic         ? History::atomics
                               : access.writes() ? History::stores
                                                 : History::loads;
    for (const History::Table table : {History::loads, History::other_loads, History::stores,
                                       History::atomics, History::other_atomics}) {
      const bool is_same_kind =
          own != History::stores && (table == own || table == own + 1) &&
          !(is_atomic && access.op->scope == Scope::block && !part.array.is_shared());
      if (is_same_kind || part.history.tables[table].is_empty()) continue;
      const Stamps earlier = part.history.tables[table].read(part.cells);
      const LaneMask doubtful = part.cells.lanes & ~surely_ordered(part, earlier);
      if (doubtful != 0) weigh(access, part, table, earlier, doubtful);
    }
    if (own != History::stores) return remember(part, own);

    StampTable& stores = table_of(part, own);
    stores.write(part.cells, part.now, part.cells.lanes);
    if (access.shape == Access::Shape::one_run || std::has_single_bit(access.lanes)) return;
    const Stamps kept = stores.read(part.cells);
    const LaneMask beaten =
        access.lanes & lanes_where([&](int lane) { return kept.who[lane] != part.now.who[lane]; });
    if (beaten != 0) weigh_own_lanes(access, part, kept, beaten);
  }

  /// The common cases of Clock::is_ordered, for all lanes at once.
  [[nodiscard]] LaneMask surely_ordered(const Part& part, const Stamps& earlier) const {
    const Clock::BlockTimes& times = clock_.of(*part.warp.block);
    // Each block has shared memory of its own, so older stamps there mean nothing.
    const std::uint32_t oldest = !part.array.is_shared()  ? 1
                                 : launch_.has_clusters() ? times.start
                                                          : times.last_barrier;
    const std::uint32_t since = clock_.running_since();
    const std::uint32_t warp_barrier = times.whole_warp_barriers[part.warp.number];
    return lanes_where([&](int lane) {
      const std::uint32_t time = earlier.time[lane];
      const std::uint32_t difference =
          (earlier.who[lane] ^ part.now.who[lane]) & Stamp::thread_mask;
      return (time < oldest) |
             ((time >= since) & ((time < times.last_barrier) | (difference == 0) |
                                 ((difference < warp_lanes) & (time < warp_barrier))));
    });
  }

  StampTable& table_of(const Part& part, int table) const {
    StampTable& stamps = part.history.tables[table];
    if (stamps.is_empty()) stamps.allocate(part.history.cells_in(part.array), launch_.is_large());
    return stamps;
  }

  /// The first access that is still unordered stays in the first table, and the latest other one in
  /// the second.
  void remember(const Part& part, History::Table table) {
    StampTable& first = table_of(part, table);
    const LaneMask fresh = part.cells.lanes & surely_ordered(part, first.read(part.cells));
    first.write(part.cells, part.now, fresh);
    LaneMask others = part.cells.lanes & ~fresh;
    if (!part.cells.is_one_row && fresh != 0) {
      const Stamps kept = first.read(part.cells);
      others |= fresh & lanes_where([&](int lane) { return kept.who[lane] != part.now.who[lane]; });
    }
    if (others != 0) table_of(part, table + 1).write(part.cells, part.now, others);
  }

  /// The bytes of a lane's stored value that fall in this part.
  static const std::byte* value_in(const Access& access, const Part& part, int lane) {
    const std::uint32_t skipped =
        (part.cells.numbers[lane] << part.history.cell_shift) - access.offsets[lane];
    return reinterpret_cast<const std::byte*>(&(*access.values[skipped / word_bytes])[lane]) +
           skipped % word_bytes;
  }

  /// Whether the two are meant to meet: they are atomic, or one reads a flag that the other sets.
  [[nodiscard]] bool are_signals(const Op& op, Stamp earlier, const Warp& warp) const {
    const Op& other = code_.ops[earlier.place()];
    const auto either = [&](auto test) { return test(op, other) || test(other, op); };
    // A loop around a compare-and-swap starts from a guess, and does not mind if that is stale.
    if (either([](const Op& one, const Op& two) {
          return one.role == Role::load && two.manner == Manner::compare_and_swap;
        }))
      return true;
    if (op.manner == Manner::plain || other.manner == Manner::plain) return false;
    if (op.scope == Scope::block || other.scope == Scope::block)
      return clock_.block_of(earlier) == warp.block->turn.rank;
    if (op.manner != Manner::is_volatile || other.manner != Manner::is_volatile) return true;
    return op.steers || other.steers;
  }

  /// Whether a thread that is ordered before this one has since used the element's value, which it
  /// got from an atomic. That is how the last block to take a ticket knows that it may reset it.
  [[nodiscard]] bool follows_ticket(const Part& part, int lane) const {
    const StampTable& latest = part.history.tables[History::other_atomics];
    if (latest.is_empty()) return false;
    const Stamp stamp = latest.read(part.cells)[lane];
    return stamp.time != 0 && code_.ops[stamp.place()].is_read &&
           clock_.is_ordered(stamp, part.warp, part.maker(lane));
  }

  [[gnu::noinline]] void weigh(const Access& access, const Part& part, History::Table table,
                               const Stamps& earlier, LaneMask lanes) {
    const bool earlier_writes = table != History::loads && table != History::other_loads;
    for (const int lane : LanesOf{lanes}) {
      if (are_signals(*access.op, earlier[lane], part.warp)) continue;
      if (table >= History::atomics && access.kind != Access::Kind::atomic &&
          follows_ticket(part, lane))
        continue;
      if (table == History::stores && access.writes() && access.kind != Access::Kind::atomic) {
        // Threads that all store the same value, as in `*found = true`, leave no doubt about the
        // result.
        const std::size_t offset = std::size_t{part.cells.numbers[lane]} << part.history.cell_shift;
        if (access.kind == Access::Kind::copy_start ||
            std::memcmp(access.data + offset, value_in(access, part, lane),
                        std::size_t{1} << part.history.cell_shift) == 0) {
          continue;
        }
      }
      if (!clock_.is_ordered(earlier[lane], part.warp, part.maker(lane)) &&
          !handovers_.covers(earlier[lane], part.warp, access.op->manner))
        return tell(part, lane, {earlier[lane], earlier_writes}, {part.now[lane], access.writes()});
    }
  }

  [[gnu::noinline]] void weigh_own_lanes(const Access& access, const Part& part, const Stamps& kept,
                                         LaneMask beaten) {
    if (access.kind == Access::Kind::copy_start || access.op->manner == Manner::atomic) return;
    for (const int lane : LanesOf{beaten}) {
      const int winner = kept[lane].thread() % warp_lanes;
      if (std::memcmp(value_in(access, part, lane), value_in(access, part, winner),
                      std::size_t{1} << part.history.cell_shift) != 0) {
        return tell(part, lane, {part.now[lane], true}, {kept[lane], true});
      }
    }
  }

  struct Side {
    Stamp stamp;
    bool writes;
  };

  [[nodiscard]] const Op& op_of(const Side& side) const { return code_.ops[side.stamp.place()]; }

  void tell(const Part& part, int lane, const Side& earlier, const Side& now) {
    if (!is_news(op_of(earlier), op_of(now))) return;
    const auto thread = [&](const Side& side) {
      return thread_text(index_in(launch_.block, side.stamp.thread()),
                         launch_.block_index(clock_.block_of(side.stamp)));
    };
    const auto verb_of = [&](const Side& side) {
      return op_of(side).role == Role::atomic ? "atomically updates" : verb(side.writes);
    };
    const auto mark_of = [&](const Side& side) {
      return mark(op_of(side), fmt::format("{}, by {}", noun(side.writes), thread(side)));
    };
    const std::string element =
        part.array.element_text(std::int64_t{part.cells.numbers[lane]} << part.history.cell_shift);
    const Block& block = *part.warp.block;
    const Race race{op_of(earlier),
                    op_of(now),
                    earlier.writes,
                    now.writes,
                    clock_.block_of(earlier.stamp) != block.turn.rank ? Race::Distance::two_blocks
                    : clock_.is_in_warp(earlier.stamp, part.warp)     ? Race::Distance::one_warp
                                                                      : Race::Distance::one_block,
                    part.array.is_shared(),
                    handovers_.gap_in(earlier.stamp, part.warp),
                    slots_[block.slot].last_barrier};
    report(part.warp,
           {"race",
            fmt::format("In {}, {} {} {} and {} {} it, with {}.", launch_.kernel, thread(earlier),
                        verb_of(earlier), element, thread(now), verb_of(now),
                        race.distance == Race::Distance::two_blocks ? "nothing to order them"
                                                                    : "no barrier between them"),
            {mark_of(earlier), mark_of(now)},
            advice_for(race, code_),
            Precedence::race});
  }

  Clock clock_;
  Handovers handovers_{clock_};
  std::vector<Slot> slots_;
  std::unordered_map<const Array*, History> global_;
};

}  // namespace

NewObserver race_check(Grid& grid) { return std::make_unique<RaceCheck>(grid); }

}  // namespace warpbook::emulator
