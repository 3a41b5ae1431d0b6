#include "common/emulator/estimate/tracer.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <span>
#include <unordered_map>

#include "common/emulator/checks/request_cost.h"
#include "common/emulator/machine/warp.h"

namespace warpbook::emulator {
namespace {

constexpr double followed_warps = 256;
constexpr double followed_steps = 2e6;  ///< Of those warps together. A line counts as a step.
constexpr double most_visits = 1 << 17;
constexpr int atomic_counter_bits = 14;
constexpr int slice_run_bytes = 512;  ///< So many neighbouring bytes lie in one slice of L2.

std::uint32_t hash_of(std::uint64_t line) {
  auto hash = static_cast<std::uint32_t>(line ^ line >> 25) * 0x9E37'79B1;
  hash = (hash ^ hash >> 15) * 0x85EB'CA6B;
  return (hash ^ hash >> 13) * 0xC2B2'AE35;
}

bool is_sampled(std::uint64_t line, int halvings) { return hash_of(line) <= ~0U >> halvings; }

/// The words that hold these bytes of a line.
std::uint32_t words_of(std::uint32_t offset, std::uint32_t bytes) {
  const std::uint32_t first = offset % line_bytes / word_bytes;
  const std::uint32_t last = (offset % line_bytes + bytes - 1) / word_bytes;
  return ~0U >> (31 - last) & ~0U << first;
}

/// The lines of one request.
class LineUses {
 public:
  void add(std::uint64_t line, std::uint32_t words) {
    for (std::size_t index = count_; index-- > 0;) {
      if (uses_[index].line == line) return void(uses_[index].words |= words);
    }
    uses_[count_++] = {line, words};
  }

  /// Only the lines in the sample, which with no halvings is all of them.
  void add(const Access& access, int halvings) {
    const std::uint64_t start = access.array->start / line_bytes;
    if (access.shape != Access::Shape::scattered) {
      const std::uint32_t end = access.first + access.span;
      for (std::uint32_t offset = access.first; offset < end;) {
        const std::uint32_t bytes = std::min(end - offset, line_bytes - offset % line_bytes);
        const std::uint64_t line = start + offset / line_bytes;
        if (is_sampled(line, halvings)) uses_[count_++] = {line, words_of(offset, bytes)};
        offset += bytes;
      }
      return;
    }
    for (const int lane : LanesOf{access.lanes}) {
      const std::uint64_t line = start + access.offsets[lane] / line_bytes;
      if (is_sampled(line, halvings)) add(line, words_of(access.offsets[lane], access.width));
    }
  }

  /// A warp's local memory has a line for each word, which holds that word of every lane.
  void add_local(const Warp& warp, const Access& access) {
    const std::uint64_t owner = warp.block->turn.rank * warp_lanes + warp.number;
    for (const int lane : LanesOf{access.lanes}) {
      const std::uint64_t word = access.first_row + access.offsets[lane] / word_bytes;
      add(~(owner << 20 | word), lane_bit(lane));
    }
  }

  [[nodiscard]] std::span<const LineUse> all() const { return {uses_.data(), count_}; }

 private:
  std::array<LineUse, warp_lanes> uses_;
  std::size_t count_ = 0;
};

/// Calls `visit` with each piece of memory that an atomic touches, and with how many turns it takes
/// there: as many as the lanes on the piece's busiest element.
template <class Visit>
void for_each_queue(const Access& access, std::uint32_t piece_bytes, Visit visit) {
  Row sorted;
  auto* end = sorted.begin();
  for (const int lane : LanesOf{access.lanes}) *end++ = access.offsets[lane];
  std::sort(sorted.begin(), end);
  for (auto* first = sorted.begin(); first < end;) {
    int most = 1;
    auto* next = first + 1;
    for (int run = 1; next < end && *next / piece_bytes == *first / piece_bytes; ++next)
      most = std::max(most, run = next[0] == next[-1] ? run + 1 : 1);
    visit(*std::exchange(first, next), most);
  }
}

int distinct_elements(const Access& access) {
  int count = 0;
  for_each_queue(access, 1, [&](std::uint32_t, int) { ++count; });
  return count;
}

/// Lanes take turns at a bank, even if they want the same word.
float shared_atomic_passes(const Access& access) {
  std::array<float, shared_banks> depths{};
  for (const int lane : LanesOf{access.lanes})
    ++depths.at(access.offsets[lane] / bank_bytes % shared_banks);
  return *std::max_element(depths.begin(), depths.end());
}

float bank_passes(const Access& access, int width, const Row& offsets) {
  const Traffic traffic = access.writes() ? Traffic::shared_store : Traffic::shared_load;
  return static_cast<float>(cost_of_request(traffic, width, access.lanes, offsets).cost);
}

class Tracer : public Observer {
 public:
  Tracer(Grid& grid, const std::vector<OpCost>& costs, double effort, Trace& trace)
      : grid_(grid), costs_(costs), whole_(trace), effort_(effort) {}

  void block_starts(Block& block) override {
    if (residents_.size() <= block.slot) residents_.resize(block.slot + 1);
    Resident& resident = residents_[block.slot] = {};
    if (!is_followed(block.turn.rank)) return;
    resident.trace = &own_.followed[block.turn.rank];
    if (block.turn.rank == 0) whole_.first = resident.trace;
    resident.trace->resize(block.warps.size());
    for (Warp& warp : block.warps) warp.watch(*this);
  }

  void step(Warp& warp, const Op& op, LaneMask /*lanes*/) override {
    WarpTrace& trace = (*residents_[warp.block->slot].trace)[warp.number];
    ++trace.all_steps;
    if (trace.places.size() + trace.lines.size() <
        followed_steps * effort_ / warp.block->warps.size())
      trace.places.push_back(code_.place_of(op));
  }

  void access(Warp& warp, const Access& access) override {
    if (access.kind == Access::Kind::copy_end || access.is_free) return;
    Resident& resident = residents_[warp.block->slot];
    if (access.array->is_global()) {
      sample_lines(warp, access, resident.turns[warp.number]++);
      if (access.kind == Access::Kind::atomic) count_atomic_turns(access);
      if (access.op->manner != Manner::plain && grid_.launch.may_wait)
        follow_chain(warp, access, resident);
    }
    if (resident.trace == nullptr) return;
    WarpTrace& trace = (*resident.trace)[warp.number];
    if (trace.all_steps == trace.places.size()) follow(warp, access, trace);
  }

  void block_ends(Block& block) override {
    std::uint64_t steps = 0;
    for (const Warp& warp : block.warps) {
      steps += warp.steps;
      own_.longest_warp = std::max(own_.longest_warp, warp.steps);
    }
    ++own_.blocks;
    own_.steps += steps;
    own_.longest_block = std::max(own_.longest_block, steps);
  }

  void finish() override {
    if (!whole_.chosen.empty() && !whole_.chosen.contains(0)) own_.followed.erase(0);
    whole_.followed.merge(own_.followed);
    whole_.array_bytes.merge(own_.array_bytes);
    whole_.blocks += own_.blocks;
    whole_.steps += own_.steps;
    whole_.longest_block = std::max(whole_.longest_block, own_.longest_block);
    whole_.longest_warp = std::max(whole_.longest_warp, own_.longest_warp);
    whole_.longest_chain = std::max(whole_.longest_chain, own_.longest_chain);
    whole_.visits.insert(whole_.visits.end(), own_.visits.begin(), own_.visits.end());
    whole_.halvings = std::max(whole_.halvings, own_.halvings);
    thin_out(whole_);
    if (own_.atomic_turns.empty()) return;  // A kernel that has any runs on one core.
    whole_.atomic_turns = std::move(own_.atomic_turns);
    whole_.real_atomic_turns = std::move(own_.real_atomic_turns);
    whole_.atomic_turns_by_place = std::move(own_.atomic_turns_by_place);
  }

 private:
  struct Resident {
    BlockTrace* trace = nullptr;
    std::array<std::uint32_t, 32> turns{};  ///< By warp.
    std::uint64_t chain = 0;                ///< How many blocks in a row it has had to wait for.
  };

  struct Signal {
    std::uint64_t sender;
    std::uint64_t chain;
  };

  bool is_followed(std::uint64_t rank) {
    if (rank == 0) return true;
    std::call_once(*whole_.choosing, [&] { choose_blocks(); });
    return whole_.chosen.contains(rank);
  }

  /// The first block has run by now. It is often at an edge, and so is not chosen unless all are.
  void choose_blocks() {
    const BlockTrace& first = *whole_.first;
    double length = 0;
    for (const WarpTrace& warp : first)
      length += static_cast<double>(warp.places.size() + warp.lines.size());
    const auto blocks = static_cast<double>(grid_.blocks_to_run);
    const double count =
        std::ceil(effort_ * std::min(followed_warps / static_cast<double>(first.size()),
                                     followed_steps / length));
    // Multiples of the golden ratio spread evenly, whatever the grid's shape.
    for (int index = 0; index < std::min(count, blocks); ++index) {
      const double share = std::fmod(0.5 + index * std::numbers::phi, 1);
      whole_.chosen.insert(count >= blocks ? index
                                           : 1 + static_cast<std::uint64_t>(share * (blocks - 1)));
    }
  }

  static Deed deed_of(const Access& access) {
    if (access.kind == Access::Kind::atomic) return Deed::atomic;
    return access.writes() ? Deed::store : Deed::load;
  }

  /// It ends with the same sample however the blocks were shared out among cores.
  void thin_out(Trace& trace) const {
    constexpr int most_halvings = 24;
    for (;; ++trace.halvings) {
      std::erase_if(trace.visits, [&](const Visit& visit) {
        return !is_sampled(visit.use.line, trace.halvings);
      });
      if (trace.visits.size() <= most_visits_ || trace.halvings == most_halvings) return;
    }
  }

  void sample_lines(const Warp& warp, const Access& access, std::uint32_t turn) {
    LineUses uses;
    uses.add(access, own_.halvings);
    if (uses.all().empty()) return;
    own_.array_bytes.emplace(access.array->start, access.array->bytes);
    for (const LineUse& use : uses.all()) {
      own_.visits.push_back(
          {use, warp.block->turn.rank, turn, code_.place_of(*access.op), deed_of(access)});
    }
    if (own_.visits.size() > most_visits_) thin_out(own_);
  }

  /// Only a block's first signal at an address counts. Whoever waits could have gone on from there.
  void follow_chain(const Warp& warp, const Access& access, Resident& resident) {
    const std::uint64_t rank = warp.block->turn.rank;
    const Address address = access.array->start + access.first;
    const auto known = signals_.find(address);
    const bool is_anothers = known != signals_.end() && known->second.sender != rank;
    if (is_anothers && costs_[code_.place_of(*access.op)].is_polled)
      resident.chain = std::max(resident.chain, known->second.chain + 1);
    own_.longest_chain = std::max(own_.longest_chain, resident.chain);
    if (access.writes() && (is_anothers || known == signals_.end()))
      signals_[address] = {rank, resident.chain};
  }

  void count_atomic_turns(const Access& access) {
    own_.atomic_turns.resize(1 << atomic_counter_bits);
    own_.real_atomic_turns.resize(1 << atomic_counter_bits);
    const auto counter_of = [](std::uint64_t piece) {
      return hash_of(piece) >> (32 - atomic_counter_bits);
    };
    const std::uint32_t place = code_.place_of(*access.op);
    std::uint64_t& at_place = own_.atomic_turns_by_place[place];
    const auto count = [&](std::uint32_t offset, int turns) {
      const Address address = access.array->start + offset;
      own_.atomic_turns[counter_of(address / slice_run_bytes)] += turns;
      if (access.op->form.result.is_float())
        own_.real_atomic_turns[counter_of(address / sector_bytes)] += turns;
      at_place += turns;
    };
    if (access.shape != Access::Shape::one_element)
      return for_each_queue(access, sector_bytes, count);
    count(access.first, costs_[place].is_merged ? 1 : std::popcount(access.lanes));
  }

  void follow(const Warp& warp, const Access& access, WarpTrace& trace) const {
    using Memory = TracedRequest::Memory;
    TracedRequest request{static_cast<std::uint32_t>(trace.places.size() - 1),
                          deed_of(access),
                          Memory::shared,
                          0,
                          0,
                          0};
    LineUses uses;
    if (access.array->is_shared()) {
      cost_in_shared_memory(access, request);
    } else if (access.array->is_global()) {
      uses.add(access, 0);
      request.memory = Memory::global;
      if (request.deed == Deed::atomic && !costs_[code_.place_of(*access.op)].is_merged) {
        for_each_queue(access, sector_bytes,
                       [&](std::uint32_t, int turns) { request.extra_turns += turns - 1; });
        request.is_real = access.op->form.result.is_float();
      }
      // L1 has banks too, and looks for four lines at a time.
      request.passes = std::max(bank_passes(access, access.width, access.offsets),
                                std::ceil(static_cast<float>(uses.all().size()) / 4));
    } else if (access.array->space == Space::local) {
      uses.add_local(warp, access);
      request.memory = Memory::local;
      request.passes = std::ceil(static_cast<float>(uses.all().size()) / 4) *
                       static_cast<float>(std::max(access.width / word_bytes, 1));
    } else {
      // An instruction can take a constant as its operand. Several must be fetched one by one.
      request.memory = Memory::constant;
      const int elements = distinct_elements(access);
      request.passes = elements == 1 ? 0 : 2 * static_cast<float>(elements);
      request.slots = elements == 1 ? -1 : 0;
    }
    request.lines = uses.all().size();
    trace.lines.insert(trace.lines.end(), uses.all().begin(), uses.all().end());
    trace.requests.push_back(request);
  }

  void cost_in_shared_memory(const Access& access, TracedRequest& request) const {
    constexpr std::uint32_t vector_bytes = 16;
    const auto is_unlike_first = [&](int lane) {
      return (access.offsets[lane] - access.first) % vector_bytes != 0;
    };
    const OpCost& cost = costs_[code_.place_of(*access.op)];
    if (access.kind == Access::Kind::atomic && !cost.is_merged && !cost.adds_one) {
      request.passes = shared_atomic_passes(access);
      if (!access.op->form.result.is_float()) return;
      // For reals there is no such instruction. Each lane loads, adds and swaps until it wins.
      request.slots = 4 * request.passes;
      request.passes *= 2 + request.passes / 4;
    } else if (cost.has_neighbours && lanes_where(is_unlike_first) == 0) {
      const Row starts = row_of([&](int lane) { return access.offsets[lane] & -vector_bytes; });
      request.passes = bank_passes(access, vector_bytes, starts) / 4;
      request.slots = -0.75;
    } else {
      request.passes = bank_passes(access, access.width, access.offsets);
    }
  }

  const Grid& grid_;
  const Code& code_ = grid_.code;
  const std::vector<OpCost>& costs_;
  Trace& whole_;
  Trace own_;  ///< This core's part of it.
  double effort_;
  std::size_t most_visits_ = most_visits * effort_;
  std::unordered_map<Address, Signal> signals_;
  std::vector<Resident> residents_;  ///< By the block's slot.
};

}  // namespace

NewObserver tracer(Grid& grid, const std::vector<OpCost>& costs, double effort, Trace& trace) {
  return std::make_unique<Tracer>(grid, costs, effort, trace);
}

}  // namespace warpbook::emulator
