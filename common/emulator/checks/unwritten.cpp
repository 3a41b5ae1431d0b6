// Values that nothing has set. To read one from global memory is a fault. Elsewhere it is one only
// if it reaches global memory or an address, since threads beyond an edge often compute with
// garbage and throw the result away.
#include <span>

#include "common/emulator/checks/check.h"
#include "common/emulator/checks/checks.h"
#include "common/emulator/checks/garbage.h"

namespace warpbook::emulator {
namespace {

class UnwrittenCheck : public Check {
 public:
  using Check::Check;

  void block_starts(Block& block) override {
    slots_.resize(std::max(slots_.size(), block.slot + 1));
    Slot& slot = slots_[block.slot];
    slot.sources.clear();
    slot.warps.resize(block.warps.size());
    for (WarpState& state : slot.warps) {
      state.innocent = 0;
      if (state.trail.is_started()) state.trail.clear();
      for (Local& local : state.locals) local.unset.clear();
    }
    for (Array& array : block.shared) {
      if (!array.states) array.states = Pages(array.bytes);
      std::memset(array.state_at(0), Array::unwritten, array.bytes);
    }
  }

  void block_barrier(Block& block, int /*number*/) override {
    for (Warp& warp : block.warps) state_of(warp).innocent = ~warp.returned;
  }

  void step(Warp& warp, const Op& op, LaneMask lanes) override {
    if (warp.depth > 0) return;
    GarbageTrail& trail = state_of(warp).trail;
    if (op.role >= Role::load && op.role <= Role::copy) {
      Garbage address = trail.in_row(op.in[0]);
      address |= trail.in_row(op.in[1]);
      convict(warp, op, address.in(lanes), "decides an address", Precedence::basic);
    }
    const Garbage used = trail.step(warp, op, lanes);
    if (used.lanes != 0 && source_of(warp, used).first_use == nullptr)
      source_of(warp, used).first_use = &op;
  }

  void unset(Warp& warp, const Op& op, LaneMask lanes) override {
    if (warp.depth > 0) return;
    if (op.out.empty()) {
      Local& local = local_of(warp, op.immediate);
      local.unset.resize(code_.locals[op.immediate].bytes);
      for (LaneMask& mask : local.unset) mask |= lanes;
      local.stored = {};
    }
    for (const RowId row : op.out) {
      trail_of(warp).put(
          row, new_source(warp, {&op, &warp, first_lane(lanes), &code_.named[op.immediate]}, lanes),
          lanes);
    }
  }

  void shuffled(Warp& warp, const Op& op, LaneMask lanes, const Row& sources,
                LaneMask cheated) override {
    if (warp.depth > 0 || op.out.empty()) return;
    if (state_of(warp).trail.is_started()) trail_of(warp).shuffle(op, lanes, sources);
    if (cheated == 0) return;
    const int lane = first_lane(cheated);
    trail_of(warp).put(
        op.out[0], new_source(warp, {&op, &warp, lane, nullptr, sources[lane]}, cheated), cheated);
  }

  void made_fragment(Warp& warp, const Op& op) override {
    if (warp.depth == 0 && state_of(warp).trail.is_started())
      trail_of(warp).settle_fragment(warp, op);
  }

  void access(Warp& warp, const Access& access) override {
    if (access.array->space == Space::local) return access_local(warp, access);
    // Tiles that hang over an edge are multiplied and stored whole, with their unwritten parts.
    if (access.async != nullptr && access.array->is_shared() && !access.writes()) return;
    std::uint8_t* const states = access.array->state_at(0);
    if (states != nullptr &&
        (access.kind == Access::Kind::load || access.kind == Access::Kind::atomic)) {
      do_widest([&] { read(warp, access, states); });
    }
    if (!access.writes()) return;
    if (states != nullptr)
      fill_states(states, access,
                  access.kind == Access::Kind::copy_start ? Array::unwritten : Array::written);
    if (!warp.watchers.empty()) store_garbage(warp, access);
  }

 private:
  /// Where some garbage first came into a register.
  struct Source {
    const Op* op;
    const Warp* warp;
    int lane;
    const Description* array;  ///< Null for a shuffle.
    std::uint32_t offset = 0;  ///< Or the lane that the shuffle named.
    const Op* first_use = nullptr;
  };

  struct Local {
    std::vector<LaneMask> unset;  ///< For each byte. Empty if it is all set.
    Garbage stored;               ///< The latest garbage that was put in it.
  };

  struct WarpState {
    LaneMask innocent =
        0;  ///< They came to the latest barrier, so no return kept them from a fill.
    GarbageTrail trail;
    std::vector<Local> locals;
  };

  struct Slot {
    std::vector<Source> sources;
    std::vector<WarpState> warps;
  };

  /// A shared byte that holds garbage has a state from here on, which says whose it is.
  static constexpr std::uint8_t first_garbage_state = 2;
  static constexpr std::size_t most_sources = 126;

  WarpState& state_of(const Warp& warp) { return slots_[warp.block->slot].warps[warp.number]; }
  Source& source_of(const Warp& warp, const Garbage& garbage) {
    return slots_[warp.block->slot].sources[garbage.source];
  }

  Local& local_of(const Warp& warp, std::size_t number) {
    std::vector<Local>& locals = state_of(warp).locals;
    if (locals.empty()) locals.resize(code_.locals.size());
    return locals[number];
  }

  /// Most warps never meet garbage, and so are never watched.
  GarbageTrail& trail_of(Warp& warp) {
    GarbageTrail& trail = state_of(warp).trail;
    if (!trail.is_started()) {
      trail.start(code_);
      warp.watch(*this);
    }
    return trail;
  }

  Garbage new_source(const Warp& warp, const Source& source, LaneMask lanes) {
    std::vector<Source>& sources = slots_[warp.block->slot].sources;
    auto known = std::find_if(sources.begin(), sources.end(),
                              [&](const Source& other) { return other.op == source.op; });
    if (known == sources.end())
      known = sources.size() < most_sources ? sources.insert(known, source) : known - 1;
    const bool may_be_padding = source.array != nullptr && (source.array->may_have_padding ||
                                                            source.array->element_bytes == 0);
    return {lanes, static_cast<std::uint8_t>(known - sources.begin()), may_be_padding};
  }

  void read(Warp& warp, const Access& access, const std::uint8_t* states) {
    const std::uint8_t first_run = grid_.first_run_state;
    for (int word = 0; word * word_bytes < access.width; ++word) {
      const LaneMask lanes =
          access.array->is_shared()
              ? lanes_in_state(states, access, word,
                               [](unsigned state) { return state != Array::written; })
              : lanes_in_state(states, access, word, [&](unsigned state) {
                  return (state == Array::unwritten) | (state == first_run);
                });
      if (lanes != 0) read_garbage(warp, access, word, lanes);
    }
  }

  [[gnu::noinline]] void read_garbage(Warp& warp, const Access& access, int word, LaneMask lanes) {
    const Op& op = *access.op;
    const Array& array = *access.array;
    const int lane = first_lane(lanes);
    const std::uint32_t offset = access.offsets[lane] + word * word_bytes;
    const int state =
        array.owner == warp.block ? *array.state_at(offset) - first_garbage_state : -1;
    const Garbage garbage =
        state >= 0 ? Garbage{lanes, static_cast<std::uint8_t>(state / 2), state % 2 != 0}
                   : new_source(warp, {&op, &warp, lane, &array, offset}, lanes);
    const bool is_update =
        op.role == Role::atomic && static_cast<Update>(op.form.variant) != Update::exchange;
    // A library may read more than it needs, and a struct may be copied with its padding.
    const bool is_meant = array.is_global() && !garbage.may_be_padding && op.role != Role::atomic &&
                          (code_.sites[op.site].is_own || op.role == Role::copy);
    if (is_update || is_meant) return convict(warp, op, {lanes, garbage.source}, "");
    load_garbage(warp, op, word, garbage);
  }

  void load_garbage(Warp& warp, const Op& op, std::size_t word, Garbage garbage) {
    if (warp.depth > 0) return;
    if (op.role != Role::matrix_load) {
      if (word < op.out.size()) trail_of(warp).put(op.out[word], garbage, garbage.lanes);
      return;
    }
    garbage.lanes = all_lanes;
    for (const RowId row : op.out) trail_of(warp).put(row, garbage, all_lanes);
  }

  /// What a store or an atomic puts in this word.
  Garbage stored_in(Warp& warp, const Access& access, int word) {
    if (warp.watchers.empty() || warp.depth > 0 || access.op->role == Role::copy) return {};
    const GarbageTrail& trail = state_of(warp).trail;
    Garbage garbage = trail.steered();
    if (access.kind == Access::Kind::atomic) {
      garbage |= trail.in_row(access.op->in[2 + word]);
    } else {
      for (const RowId row : access.op->in) {
        if (&warp.row(row) == access.values[word]) garbage |= trail.in_row(row);
      }
    }
    return garbage.in(access.lanes);
  }

  void store_garbage(Warp& warp, const Access& access) {
    const Array& array = *access.array;
    for (int word = 0; word * word_bytes < access.width; ++word) {
      const Garbage garbage = stored_in(warp, access, word);
      if (garbage.lanes == 0) continue;
      if (!array.is_shared()) {
        if (!garbage.may_be_padding) convict(warp, *access.op, garbage, "reaches " + array.name);
        continue;
      }
      if (array.owner != warp.block) continue;  // The states name this block's sources.
      for (const int lane : LanesOf{garbage.lanes}) {
        std::memset(array.state_at(access.offsets[lane] + word * word_bytes),
                    first_garbage_state + 2 * garbage.source + (garbage.may_be_padding ? 1 : 0),
                    std::min(access.width, word_bytes));
      }
    }
  }

  void access_local(Warp& warp, const Access& access) {
    if (access.first_row >= code_.rows) return;  // It is in a recursive call's frame.
    Local& local = local_of(warp, (access.array->start >> local_number_shift) % local_numbers);
    const auto for_each_place = [&](auto visit) {
      if (access.shape == Access::Shape::one_element) return visit(access.first, access.lanes);
      for (const int lane : LanesOf{access.lanes}) visit(access.offsets[lane], lane_bit(lane));
    };
    for (int word = 0; word * word_bytes < access.width; ++word) {
      const std::uint32_t skipped = word * word_bytes;
      if (access.writes()) {
        const Garbage garbage = stored_in(warp, access, word);
        if (garbage.lanes != 0) {
          local.unset.resize(access.array->bytes);
          local.stored = garbage;
        }
        if (local.unset.empty()) continue;
        for_each_place([&](std::uint32_t offset, LaneMask lanes) {
          for (int byte = 0; byte < std::min(access.width, word_bytes); ++byte)
            assign(local.unset[offset + skipped + byte], garbage.lanes, lanes);
        });
      } else if (!local.unset.empty()) {
        LaneMask unset = 0;
        for_each_place([&](std::uint32_t offset, LaneMask lanes) {
          unset |= local.unset[offset + skipped] & lanes;
        });
        if (unset == 0) continue;
        const int lane = first_lane(unset);
        const Garbage stored{unset, local.stored.source, local.stored.may_be_padding};
        load_garbage(warp, *access.op, word,
                     local.stored.lanes != 0 ? stored
                                             : new_source(warp,
                                                          {access.op, &warp, lane, access.array,
                                                           access.offsets[lane] + skipped},
                                                          unset));
      }
    }
  }

  /// `outcome` is what the garbage does at `op`, if that is not simply to be read.
  void convict(const Warp& warp, const Op& op, const Garbage& garbage, std::string_view outcome,
               std::optional<Precedence> precedence = {}) {
    if (garbage.lanes == 0) return;
    const Source& source = source_of(warp, garbage);
    if (!is_news(*source.op)) return;
    Finding finding = source.array == nullptr               ? from_shuffle(source)
                      : source.array->space == Space::local ? from_local(source, op)
                                                            : from_memory(source);
    if (!outcome.empty()) finding.marks.push_back(mark(op, fmt::format("where it {}", outcome)));
    finding.precedence = precedence.value_or(finding.precedence);
    report(warp, finding);
  }

  [[nodiscard]] Finding from_shuffle(const Source& source) const {
    return {"uninitialised",
            fmt::format("{} shuffles a value from lane {}, which has exited or is not in the mask.",
                        who(*source.warp, source.lane), source.offset),
            {mark(*source.op, "the shuffle")},
            "Keep the whole warp alive, and let lanes with no data pass a neutral value.",
            Precedence::unwritten};
  }

  [[nodiscard]] Finding from_local(const Source& source, const Op& op) const {
    const Op& use = source.op->role != Role::unset ? *source.op
                    : source.first_use != nullptr  ? *source.first_use
                                                   : op;
    const std::string variable = source.op->role == Role::unset
                                     ? source.array->name
                                     : source.array->element_text(source.offset);
    return {"uninitialised",
            fmt::format("{} uses {}, which has not been given a value.",
                        who(*source.warp, source.lane), variable),
            {mark(use, "the use"), origin_mark(*source.array)},
            "A local variable starts as garbage, even if a GPU often happens to leave 0 there. "
            "Give it a value where it is declared: 0 for a sum, or = {} for a whole array.",
            Precedence::race};
  }

  [[nodiscard]] Finding from_memory(const Source& source) const {
    const Description& array = *source.array;
    Finding finding{
        "uninitialised",
        fmt::format("{} reads {}, which nothing has written.", who(*source.warp, source.lane),
                    array.element_text(source.offset)),
        {mark(*source.op, "the read"), origin_mark(array)},
        "Device memory starts as garbage. To add into an output, clear it first. If one thread "
        "makes the whole sum, keep it in a local variable and store once. An input needs its "
        "cudaMemcpy.",
        Precedence::race};
    if (array.took_count_for_bytes(array.uploads)) {
      const Finding cause = short_transfer(array, array.uploads);
      finding.marks.insert(finding.marks.begin(), cause.marks[0]);
      finding.message += fmt::format(
          " The call that should have filled it covered only {} of its {}: it was given a count of "
          "elements.",
          with_commas(array.uploads.first_bytes), count_of(array.bytes, "byte"));
      finding.advice = cause.advice;
    } else if (array.uploads.count == 1 && !array.is_shared()) {
      finding.marks.push_back(
          {{}, array.uploads.first_at, "its only copy or fill, which missed that"});
      finding.advice =
          "Check that call's size. It is in bytes, as is the width of a 2-D copy, and sizeof a "
          "pointer is not the size of its array.";
    }
    if (!array.is_shared()) return finding;
    finding.precedence = Precedence::unwritten;
    finding.advice =
        "Shared memory starts as garbage in every block. Fill each cell that is read, a halo's "
        "corners "
        "too, and then call __syncthreads(). A counter needs a zero, and so may a cell beyond the "
        "edge.";
    for (const Warp& warp : source.warp->block->warps) {
      const LaneMask early = warp.returned & ~slots_[warp.block->slot].warps[warp.number].innocent;
      if (early == 0) continue;
      const int lane = first_lane(early);
      finding.marks[1] = mark(
          code_.ops[warp.returned_at[lane]],
          thread_text(warp.thread_index(lane)) + " returned here, before it could fill its part");
      finding.advice += " A thread with no output of its own must still help to fill the tile.";
      break;
    }
    return finding;
  }

  std::vector<Slot> slots_;
};

class WriteMarker : public Observer {
 public:
  explicit WriteMarker(const Grid& grid) : state_(grid.first_run_state) {}

  void access(Warp& /*warp*/, const Access& access) override {
    std::uint8_t* const states = access.array->state_at(0);
    if (states == nullptr || !access.writes()) return;
    const auto mark = [states, mine = state_](std::uint32_t first, std::uint32_t bytes) {
      for (std::uint8_t& state : std::span(states + first, bytes))
        state = state == Array::unwritten ? mine : state;
    };
    if (access.shape != Access::Shape::scattered)
      return do_widest([&] { mark(access.first, access.span); });
    for (const int lane : LanesOf{access.lanes}) mark(access.offsets[lane], access.width);
  }

 private:
  std::uint8_t state_;
};

}  // namespace

NewObserver unwritten_check(Grid& grid) { return std::make_unique<UnwrittenCheck>(grid); }
NewObserver write_marker(Grid& grid) { return std::make_unique<WriteMarker>(grid); }

}  // namespace warpbook::emulator
