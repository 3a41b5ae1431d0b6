#include "common/emulator/estimate/op_costs.h"

#include <algorithm>
#include <set>

#include "common/base/text.h"
#include "common/emulator/estimate/sameness.h"

namespace warpbook::emulator {
namespace {

/// An instruction's name, in its parts: `div`, `rn`, `f32`.
class Mnemonic {
 public:
  explicit Mnemonic(std::string_view name) : parts_(split(name, '.')) {}

  [[nodiscard]] bool is(std::initializer_list<std::string_view> opcodes) const {
    return std::count(opcodes.begin(), opcodes.end(), parts_[0]) > 0;
  }
  [[nodiscard]] bool has(std::initializer_list<std::string_view> modifiers) const {
    return std::find_first_of(parts_.begin(), parts_.end(), modifiers.begin(), modifiers.end()) !=
           parts_.end();
  }

 private:
  std::vector<std::string> parts_;
};

using Uses = std::initializer_list<std::pair<Arithmetic, float>>;

OpCost instructions(float slots, Uses uses = {}) {
  OpCost cost{slots};
  for (const auto& [pipe, count] : uses) cost.pipes.at(static_cast<std::size_t>(pipe)) = count;
  return cost;
}

OpCost real_cost(const Mnemonic& name) {
  using enum Arithmetic;
  const Arithmetic pipe = name.has({"f64"}) ? fp64 : name.has({"f32"}) ? fp32 : fp16;
  if (name.is({"abs", "neg"})) return {};  // Any instruction can do these to its operands.
  if (name.is({"div", "rcp", "sqrt", "rsqrt", "sin", "cos", "ex2", "lg2", "tanh"})) {
    if (pipe == fp64 && !name.has({"ftz"})) return instructions(16, {{fp64, 8}, {special, 1}});
    // An exact result is a rough one, made better by Newton's method.
    if (!name.has({"approx", "full"}))
      return instructions(10, {{fp32, 5}, {special, name.is({"div"}) ? 2 : 1}});
    return instructions(name.has({"ftz"}) ? 1 : 3, {{special, 1}});
  }
  const bool only_chooses = name.is({"setp", "set", "selp", "min", "max", "copysign", "testp"});
  if (only_chooses && (pipe != fp64 || name.is({"selp"}))) {
    const float words = pipe == fp64 ? 2 : 1;
    return instructions(words, {{integer, words}});
  }
  return instructions(1, {{pipe, pipe == fp16 ? 2 : 1}});  // One half takes as long as a pair.
}

/// There is no divider. Most of the work is to find the divisor's reciprocal.
OpCost division_cost(const Mnemonic& name, bool knows_reciprocal) {
  using enum Arithmetic;
  if (name.has({"s64", "u64"})) return instructions(64, {{integer, 45}, {special, 2}});
  const float signs = name.has({"s32", "s16"}) ? 4 : 0;
  if (knows_reciprocal) return instructions(7 + signs, {{integer, 6 + signs}});
  return instructions(18 + signs, {{integer, 9 + signs}, {special, 3}});
}

OpCost integer_cost(const Mnemonic& name) {
  using enum Arithmetic;
  const float words = name.has({"s64", "u64", "b64"}) ? 2 : 1;
  if (name.is({"popc", "clz", "bfind", "brev"})) return instructions(words, {{special, words}});
  // An address is a widening product and a 64-bit sum in PTX, and one instruction in all.
  if (name.has({"wide"})) return instructions(0.5, {{integer, 0.25}});
  if (name.is({"add", "sub"})) return instructions(1, {{integer, 0.5}});  // Two pipes share these.
  if (name.has({"hi"})) return instructions(words * words, {{integer, 2 * words * words}});
  if (name.is({"shl"})) return instructions(words, {{integer, words / 2}});
  if (name.is({"mul", "mad"})) return instructions(words * words, {{integer, words * words / 2}});
  if (name.has({"pred"})) return instructions(0.5, {{integer, 0.5}});
  return instructions(words, {{integer, words}});
}

OpCost conversion_cost(const Mnemonic& name) {
  using enum Arithmetic;
  // A card with few FP64 units is as slow to convert a double as to add one.
  if (name.has({"f64"})) return instructions(1, {{conversion, 1}, {fp64, 1}});
  if (name.has({"rzi", "rni", "rmi", "rpi"})) return instructions(1, {{conversion, 1}});
  if (name.has({"f32", "f16", "bf16"})) return instructions(1, {{integer, 1}});
  return instructions(0.5, {{integer, 0.5}});
}

bool is_real(const Mnemonic& name) {
  return name.has({"f32", "f64", "f16", "f16x2", "bf16", "bf16x2"});
}

OpCost cost_of(const Op& op, const Mnemonic& name, const Values& values) {
  if (op.is_pure() && values.of_inputs(op) == Sameness::constant) return {};
  if (op.role == Role::product) {
    const float rate = 16.0F / static_cast<float>(op.form.operands[0].bits);
    return instructions(1, {{Arithmetic::tensor, static_cast<float>(op.operations) / rate}});
  }
  if (name.is({"mov", "cvta"}) || name.has({"param"})) return {};
  if (name.is({"cvt"})) return conversion_cost(name);
  if (op.is_pure()) return is_real(name) ? real_cost(name) : integer_cost(name);
  OpCost cost = instructions(1);
  cost.is_barrier = name.is({"bar", "barrier"}) && !name.has({"warp", "arrive"});
  cost.l1_passes = name.is({"shfl", "match"}) || cost.is_barrier ? 1 : 0;
  cost.commits_copies = name.has({"commit_group", "wait_all"});
  cost.waits_for_copies = name.has({"wait_group", "wait_all"});
  cost.skips_l1 = op.manner != Manner::plain || name.has({"cg", "cv"});
  cost.is_read_only = name.has({"nc", "const"});
  if (op.role == Role::atomic && !is_real(name) && !name.has({"cas", "exch"})) {
    cost.is_merged = values.of(op.in[0]) <= Sameness::for_warp;
    cost.adds_one = name.has({"add"}) && values.is_one(op.in.back());
  }
  return cost;
}

/// The last place in each loop, by its first.
std::map<std::uint32_t, std::uint32_t> loops_in(const Code& code) {
  std::map<std::uint32_t, std::uint32_t> loops;
  for (const Op& op : code.ops) {
    if (op.role == Role::jump && op.immediate <= code.place_of(op))
      loops[op.immediate] = code.place_of(op);
  }
  return loops;
}

void mark_predicated(const Code& code, std::vector<OpCost>& costs) {
  constexpr float most_slots = 7;
  for (const Op& op : code.ops) {
    const std::uint32_t place = code.place_of(op);
    if (op.role != Role::jump || !op.is_guarded() || op.immediate <= place) continue;
    float slots = 0;
    for (std::uint32_t next = place + 1; next < op.immediate && slots <= most_slots; ++next)
      slots += code.ops[next].role <= Role::store ? costs[next].slots : most_slots + 1;
    if (slots > most_slots) continue;
    costs[place].slots = 0;
    for (std::uint32_t next = place + 1; next < op.immediate; ++next)
      costs[next].predicated_by = place;
  }
}

void mark_neighbours(const Code& code, std::vector<OpCost>& costs) {
  // The loads since each pair of address rows was last written, by their offsets.
  std::map<RowId, std::map<std::uint64_t, std::uint32_t>> loads;
  for (const Op& op : code.ops) {
    if (op.role == Role::load && op.width == word_bytes && op.manner == Manner::plain) {
      auto& known = loads[op.in[0]];
      known[op.immediate] = code.place_of(op);
      const auto offset = [&](int word) { return op.immediate + std::int64_t{word} * word_bytes; };
      int first = 0;
      int end = 1;
      while (first > -4 && known.contains(offset(first - 1))) --first;
      while (end < 4 && known.contains(offset(end))) ++end;
      for (int word = first; end - first >= 4 && word < end; ++word)
        costs[known.at(offset(word))].has_neighbours = true;
    }
    if (op.role == Role::jump || op.role == Role::other) loads.clear();
    for (const RowId row : op.out) loads.erase(row);
  }
}

}  // namespace

std::vector<OpCost> costs_of(const Code& code) {
  std::vector<OpCost> costs(code.ops.size());
  const std::map<std::uint32_t, std::uint32_t> loops = loops_in(code);
  std::uint32_t loops_end = 0;
  Values values(code);
  std::set<RowId> divisors;
  for (const Op& op : code.ops) {
    const std::uint32_t place = code.place_of(op);
    if (loops.contains(place)) {
      values.enter_loop(place, loops.at(place));
      loops_end = std::max(loops_end, loops.at(place));
    }
    const Site& site = code.sites[op.site];
    const auto& listing = code.instances[site.instance].body->instructions;
    if (op.role == Role::jump || op.role == Role::leave) {
      costs[place].slots = op.is_counted ? 1 : 0;
    } else if ((op.is_counted || !op.is_pure()) && site.instruction < listing.size()) {
      const Mnemonic name(listing[site.instruction].name);
      if (name.is({"div", "rem"}) && !is_real(name)) {
        const bool is_repeated = !divisors.insert(op.in.back()).second || place < loops_end;
        costs[place] =
            division_cost(name, is_repeated && values.of(op.in.back()) <= Sameness::for_launch);
      } else {
        costs[place] = cost_of(op, name, values);
        // A constant double does not fit in an instruction. Outside a loop, it is fetched each
        // time.
        const auto is_constant = [&](RowId row) { return values.of(row) == Sameness::constant; };
        if (costs[place].in(Arithmetic::fp64) > 0 && place >= loops_end &&
            std::any_of(op.in.begin(), op.in.end(), is_constant))
          costs[place].slots += 2;
      }
    }
    costs[place].is_polled = op.manner != Manner::plain && code.is_polled(op);
    values.pass(op);
  }
  mark_neighbours(code, costs);
  mark_predicated(code, costs);
  return costs;
}

}  // namespace warpbook::emulator
