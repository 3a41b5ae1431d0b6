// Loads, stores and fences.
#include "common/emulator/instructions/memory.h"

#include "common/emulator/instructions/instructions.h"
#include "common/emulator/instructions/lanewise.h"
#include "common/emulator/instructions/packing.h"

namespace warpbook::emulator {
namespace {

using ptx::Operand;
using ptx::StateSpace;

void load(Warp& warp, const Op& op, LaneMask lanes) {
  Access access(op, Access::Kind::load, op.width);
  std::array<Row*, 4> words{};
  for (std::size_t word = 0; word < op.out.size(); ++word) words[word] = &warp.row(op.out[word]);
  load_words(warp, access, addresses_of(warp, op), lanes, words);
}

void store(Warp& warp, const Op& op, LaneMask lanes) {
  Access access(op, Access::Kind::store, op.width);
  for (std::size_t word = 0; word + 2 < op.in.size(); ++word) {
    access.values[word] = &warp.row(op.in[word + 2]);
  }
  make_request(warp, access, addresses_of(warp, op), lanes, [&] { write_words(warp, access); });
}

void fence(Warp& warp, const Op& op, LaneMask lanes) {
  warp.core->tell(&Observer::fence, warp, lanes, op.scope);
}

/// The values of a load or a store.
struct Vector {
  ptx::Type type;
  std::vector<Operand> parts;

  [[nodiscard]] int bytes() const { return type.bytes() * static_cast<int>(parts.size()); }
  [[nodiscard]] int words() const { return (bytes() + word_bytes - 1) / word_bytes; }
};

Vector take_vector(Statement& statement, std::size_t operand) {
  const std::optional<int> size = statement.take_any({"v2", "v4"});
  Vector vector{statement.take_type(), statement.parts(operand, size ? 2 << *size : 1)};
  if (vector.bytes() == 0 || vector.bytes() > 16) statement.refuse();
  return vector;
}

/// Its place in its word, which it must not overrun.
int place_in_word(const Statement& statement, const Operand& parameter, const Vector& vector) {
  if (parameter.offset % std::min(vector.bytes(), word_bytes) != 0) statement.refuse();
  return static_cast<int>(parameter.offset % word_bytes);
}

void decode_ld(Statement& statement) {
  const StateSpace space = statement.take_space();
  const Ordering ordering = take_ordering(statement);
  const Vector vector = take_vector(statement, 0);
  Rows words;
  int skipped = 0;
  if (space == StateSpace::param && statement[1].kind == Operand::Kind::variable) {
    skipped = place_in_word(statement, statement[1], vector);
    for (int word = 0; word < vector.words(); ++word) {
      const std::uint64_t offset = statement[1].offset - skipped + word * word_bytes;
      words.push_back(statement.names.parameter_row(statement[1], offset, false));
    }
  } else {
    words = statement.builder.new_rows(vector.words());
    emit_access(statement, Role::load, widest<load>(), 1, space, ordering, words, {}).width =
        vector.bytes();
  }
  unpack(statement, vector.parts, vector.type, words, skipped);
}

void decode_st(Statement& statement) {
  if (statement.take("async")) return decode_async_store(statement);
  const StateSpace space = statement.take_space();
  const Ordering ordering = take_ordering(statement);
  const Vector vector = take_vector(statement, 1);
  const Rows words = pack(statement, vector.parts, vector.type);
  if (space != StateSpace::param) {
    emit_access(statement, Role::store, widest<store>(), 0, space, ordering, {}, words).width =
        vector.bytes();
    return;
  }
  const int place = place_in_word(statement, statement[0], vector);
  for (int word = 0; word < vector.words(); ++word) {
    const std::uint64_t offset = statement[0].offset - place + word * word_bytes;
    const RowId row = statement.names.parameter_row(statement[0], offset, true);
    const RowId value = vector.bytes() < word_bytes
                            ? with_bytes(statement.builder, row, words[0], vector.bytes(), place)
                            : words[word];
    statement.builder.move({row}, {value});
  }
}

void decode_fence(Statement& statement) {
  if (statement.take("proxy")) {
    statement.take_one({"async"});
    if (statement.take_space() == StateSpace::global) return;
    statement.builder.emit(Role::other, [](Warp& warp, const Op&, LaneMask) {
      warp.core->tell(&Observer::proxy_fence, warp);
    });
    return;
  }
  statement.take("mbarrier_init");
  statement.take_any({"sc", "acq_rel", "acquire", "release"});
  const bool is_for_block = statement.take_one({"cta", "cluster", "gl", "gpu", "sys"}) == 0;
  statement.builder.emit(Role::other, fence).scope = is_for_block ? Scope::block : Scope::device;
}

void decode_prefetch(Statement& statement) {
  statement.take_space();
  statement.take("tensormap");
  statement.take_starting("L");
}

}  // namespace

Ordering take_ordering(Statement& statement) {
  Ordering ordering;
  if (statement.take("volatile")) ordering.manner = Manner::is_volatile;
  if (const auto order = statement.take_any({"relaxed", "acquire", "release", "acq_rel"})) {
    ordering = {.manner = Manner::atomic,
                .releases = *order >= 2,
                .acquires = *order % 2 == 1 ? Acquires::at_once : Acquires::after_a_fence};
  }
  if (statement.take_any({"cta", "cluster", "gpu", "sys"}) == 0) ordering.scope = Scope::block;
  while (statement.take_any({"weak", "nc", "ca", "cg", "cs", "lu", "cv", "wb", "wt"}) ||
         statement.take_starting("L1::") || statement.take_starting("L2::")) {
  }
  return ordering;
}

Op& emit_access(Statement& statement, Role role, Handler run, std::size_t address, StateSpace space,
                Ordering ordering, Rows out, const Rows& values) {
  Builder& builder = statement.builder;
  const Statement::Place place = statement.read_address(statement[address], space);
  if (ordering.releases) builder.emit(Role::other, fence).scope = ordering.scope;
  const bool may_be_global = space == StateSpace::generic || space == StateSpace::global;
  builder.code.is_order_dependent |= ordering.manner != Manner::plain && may_be_global;
  Op& op = builder.emit(role, run, std::move(out), place.address + values);
  op.immediate = place.offset;
  op.manner = ordering.manner;
  op.scope = ordering.scope;
  // NVIDIA's own samples read on after a counter or a volatile flag with no second fence.
  op.acquires = ordering.acquires.value_or(Acquires::at_once);
  return op;
}

void emit_fence(Builder& builder) { builder.emit(Role::other, fence); }

void misuse(Warp& warp, const Op& op, int lane, const char* fault, std::string words,
            const char* advice) {
  warp.core->fail(warp,
                  {.kind = Trouble::Kind::misuse,
                   .op = op,
                   .lane = lane,
                   .words = std::move(words),
                   .fault = fault,
                   .advice = advice},
                  cudaErrorLaunchFailure);
}

void emit_word_store(Builder& builder, const Rows& address, RowId word) {
  builder.emit(Role::store, widest<store>(), {}, address + Rows{word}).width = word_bytes;
}

const Decoders& memory_instructions() {
  static const Decoders decoders{{"ld", decode_ld},        {"ldu", decode_ld},
                                 {"st", decode_st},        {"fence", decode_fence},
                                 {"membar", decode_fence}, {"prefetch", decode_prefetch}};
  return decoders;
}

}  // namespace warpbook::emulator
