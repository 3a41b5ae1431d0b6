// A GPU may finish an asynchronous copy at any time before its wait. Here it takes as long as it
// may, so a kernel that counts on anything quicker fails.
#include "common/emulator/instructions/instructions.h"
#include "common/emulator/instructions/lanewise.h"
#include "common/emulator/instructions/memory.h"

namespace warpbook::emulator {
namespace {

/// Lanes that want only some of their bytes read no more than those: the rest may not exist.
void read_some_bytes(Warp& warp, Access& access, const Addresses& source, const Row& sizes,
                     LaneMask lanes, std::array<Row, 4>& words) {
  access.width = 1;
  for (std::uint32_t byte = 0;; ++byte) {
    lanes &= lanes_where([&](int lane) { return sizes[lane] > byte; });
    if (lanes == 0) return;
    Row read;
    load_words(warp, access, {source.low, source.high, source.offset + byte}, lanes, {&read});
    for (const int lane : LanesOf{lanes})
      words[byte / word_bytes][lane] |= read[lane] << byte % word_bytes * 8;
    access.is_free = true;
  }
}

void start_copy(Warp& warp, const Op& op, LaneMask lanes) {
  const Addresses source{warp.row(op.in[2]), warp.row(op.in[3]),
                         static_cast<std::uint64_t>(op.form.variant)};
  const Row& sizes = warp.row(op.in[4]);
  const LaneMask whole = lanes & lanes_where([&](int lane) { return sizes[lane] >= op.width; });
  std::array<Row, 4> words{};
  Access read(op, Access::Kind::load, op.width);
  load_words(warp, read, source, whole, {words.data(), &words[1], &words[2], &words[3]});
  read_some_bytes(warp, read, source, sizes, lanes & ~whole, words);

  Access target(op, Access::Kind::copy_start, op.width);
  make_request(warp, target, addresses_of(warp, op), lanes, [&] {
    if (read.array != nullptr && !read.array->is_global()) {
      return warp.core->fail(warp,
                             {.kind = Trouble::Kind::wrong_space,
                              .op = op,
                              .lane = first_lane(lanes),
                              .array = read.array},
                             cudaErrorIllegalAddress);
    }
    constexpr std::size_t most_pending = 1 << 12;
    if (warp.copies.size() == most_pending) warp.copies.erase(warp.copies.begin());
    warp.copies.push_back({target, words, warp.copy_groups});
    for (const int lane : LanesOf{target.lanes})
      std::memset(place_of(warp, target, lane), 0xFF, op.width);
  });
}

void commit_copies(Warp& warp, const Op& /*op*/, LaneMask lanes) {
  for (const int lane : LanesOf{lanes}) ++warp.copy_groups[lane];
}

/// Lands the copies that have had at least so many commits since they started.
void land_copies(Warp& warp, LaneMask lanes, std::uint64_t commits) {
  for (PendingCopy& copy : warp.copies) {
    Access access = copy.target;
    access.lanes &= lanes & lanes_where([&](int lane) {
                      return warp.copy_groups[lane] - copy.groups[lane] >= commits;
                    });
    if (access.lanes == 0) continue;
    copy.target.lanes &= ~access.lanes;
    if (copy.target.lanes != 0) access.shape = copy.target.shape = Access::Shape::scattered;
    access.kind = Access::Kind::copy_end;
    access.values = {copy.words.data(), &copy.words[1], &copy.words[2], &copy.words[3]};
    warp.core->tell(&Observer::access, warp, access);
    write_words(warp, access);
  }
  std::erase_if(warp.copies, [](const PendingCopy& copy) { return copy.target.lanes == 0; });
}

void wait_for_copies(Warp& warp, const Op& op, LaneMask lanes) {
  land_copies(warp, lanes, op.immediate + 1);
}

void land_all_copies(Warp& warp, const Op& /*op*/, LaneMask lanes) { land_copies(warp, lanes, 0); }

void decode_copy(Statement& statement) {
  statement.take_one({"async"});
  if (statement.take("bulk")) return decode_bulk_copy(statement);
  Builder& builder = statement.builder;
  if (statement.take("mbarrier")) {
    builder.emit(Role::other, land_all_copies);
    return decode_arrival_after_copies(statement);
  }
  if (const auto step = statement.take_any({"commit_group", "wait_all", "wait_group"})) {
    if (*step != 2) builder.emit(Role::other, commit_copies);
    if (*step != 0)
      builder.emit(Role::other, wait_for_copies).immediate = *step == 2 ? statement.number(0) : 0;
    return;
  }
  take_ordering(statement);
  if (statement.take_space() != ptx::StateSpace::shared ||
      statement.take_space() != ptx::StateSpace::global) {
    statement.refuse();
  }
  const std::uint64_t bytes = statement.number(2);
  if (bytes != 4 && bytes != 8 && bytes != 16) statement.refuse();
  const Statement::Place source = statement.read_address(statement[1], ptx::StateSpace::global);
  const Rows size = statement.read(statement[statement.size() > 3 ? 3 : 2], ptx::b32);
  Op& op = emit_access(statement, Role::copy, widest<start_copy>(), 0, ptx::StateSpace::shared, {},
                       {}, source.address + size);
  op.width = bytes;
  op.form.variant = static_cast<int>(source.offset);
}

}  // namespace

const Decoders& copy_instructions() {
  static const Decoders decoders{{"cp", decode_copy}};
  return decoders;
}

}  // namespace warpbook::emulator
