// TMA: cp.async.bulk, of plain runs of bytes and of a tensor's boxes. A copy is made at once.
// checks/async_proxy.cpp finds the accesses that would have raced with a slower one.
#include <fmt/format.h>

#include "common/emulator/instructions/async_proxy.h"
#include "common/emulator/instructions/instructions.h"
#include "common/emulator/instructions/lanewise.h"
#include "common/emulator/instructions/mbarriers.h"
#include "common/emulator/protocol/tensor_map.h"

namespace warpbook::emulator {
namespace {

using protocol::TensorMap;

/// The inputs of every bulk copy. The far end is an address, or a tensor map's. The coordinates of
/// a box take the size's place.
enum BulkInput {
  near_input = 0,
  far_input = 2,
  barrier_input = 4,
  blocks_input = 6,
  size_input = 7
};

/// In Form::variant.
enum BulkFlag { is_bulk_store = 1, is_of_tensor = 2, is_multicast = 4 };

/// One thread's copy. Its near end is in shared memory.
class BulkCopy {
 public:
  BulkCopy(Warp& warp, const Op& op, int lane) : warp_(warp), op_(op), lane_(lane) {}

  void run() {
    if (!(has(is_of_tensor) ? plan_box() : plan_run())) return;
    if (has(is_bulk_store)) {
      move_pieces(warp_, op_, {lane_}, Access::Kind::load, chunk_bytes,
                  near_pieces(address(near_input)));
      return move_far(Access::Kind::store);
    }
    move_far(Access::Kind::load);
    if (!has(is_multicast)) return deliver(address(near_input), address(barrier_input));
    for (const int rank : LanesOf{word(blocks_input) & 0xFFFF})
      deliver(address_in_block(address(near_input), rank),
              address_in_block(address(barrier_input), rank));
  }

 private:
  [[nodiscard]] bool has(BulkFlag flag) const { return (op_.form.variant & flag) != 0; }
  [[nodiscard]] Address address(BulkInput input) const { return warp_.wide(&op_.in[input], lane_); }
  [[nodiscard]] std::uint32_t word(std::size_t input) const {
    return warp_.row(op_.in[input])[lane_];
  }

  bool refuse(const char* fault, std::string words, const char* advice) {
    misuse(warp_, op_, lane_, fault, std::move(words), advice);
    return false;
  }

  bool make_room(std::uint64_t bytes) {
    if (bytes > hopper_shared_limit) {
      return refuse("out_of_bounds", fmt::format("asks for a bulk copy of {} bytes", bytes),
                    "It must fit in shared memory.");
    }
    held_.resize(bytes);
    return true;
  }

  bool plan_run() {
    if ((word(size_input) | address(near_input) | address(far_input)) % chunk_bytes != 0) {
      return refuse("misaligned", "asks for a bulk copy whose size or address is no multiple of 16",
                    "Copy what is left over at either end with plain loads and stores.");
    }
    if (!make_room(word(size_input))) return false;
    for (std::size_t offset = 0; offset < held_.size(); offset += chunk_bytes)
      far_chunks_.push_back({address(far_input) + offset, &held_[offset]});
    return true;
  }

  bool read_map(TensorMap& map) {
    const Address start = address(far_input);
    if (local_region.contains(start) || shared_region.contains(start)) {
      return refuse("out_of_bounds", "gives TMA a copy of a tensor map, in local or shared memory",
                    "Declare the kernel's parameter as const __grid_constant__, and pass it on by "
                    "reference.");
    }
    for (std::size_t byte = 0; byte < sizeof map; ++byte)
      reinterpret_cast<std::byte*>(&map)[byte] =
          peek(warp_, lane_, start + byte).value_or(std::byte{});
    const auto is_size = [](std::uint32_t bytes, std::uint32_t least, std::uint32_t most) {
      return std::has_single_bit(bytes) && bytes >= least && bytes <= most;
    };
    const auto is_too_long = [](std::uint32_t extent) { return extent > TensorMap::longest_box; };
    if (map.mark != TensorMap::encoded || !is_size(map.element_bytes, 1, 8) ||
        !is_size(map.swizzle_bytes, chunk_bytes, 128) ||
        std::ranges::any_of(map.box, is_too_long) ||
        map.box[0] * map.element_bytes % chunk_bytes != 0) {
      return refuse("invalid_call", "gives TMA something that is no tensor map",
                    "Check what cuTensorMapEncodeTiled returned, and that the map is where the GPU "
                    "can read it.");
    }
    if (map.axes == op_.in.size() - size_input) return true;
    return refuse("invalid_call",
                  fmt::format("gives {} coordinates for a tensor map of rank {}",
                              op_.in.size() - size_input, map.axes),
                  "The instruction's .2d or .3d must match the map.");
  }

  [[nodiscard]] std::int64_t coordinate(std::uint32_t axis) const {
    return static_cast<std::int32_t>(word(size_input + axis));
  }

  bool plan_box() {
    TensorMap map{};
    if (!read_map(map)) return false;
    if (address(near_input) % 128 != 0 || coordinate(0) * map.element_bytes % chunk_bytes != 0) {
      return refuse(
          "misaligned", "asks for a box that is not aligned",
          "In shared memory it must start on a multiple of 128 bytes, and in the tensor on "
          "one of 16. A swizzled box should start where its pattern does, on up to 1,024.");
    }
    const std::uint32_t row_bytes = map.box[0] * map.element_bytes;
    std::uint64_t rows = 1;
    for (std::uint32_t axis = 1; axis < map.axes; ++axis) rows *= map.box[axis];
    if (!make_room(rows * row_bytes)) return false;
    swizzle_bytes_ = map.swizzle_bytes;
    element_bytes_ = static_cast<int>(map.element_bytes);
    for (std::uint64_t row = 0; row * row_bytes < held_.size(); ++row)
      plan_row(map, row, row_bytes);
    return true;
  }

  /// What lies outside the tensor is left out: it loads as zeros, and is not stored.
  void plan_row(const TensorMap& map, std::uint64_t row, std::uint32_t row_bytes) {
    std::byte* const held = &held_[row * row_bytes];
    Address start = map.start;
    for (std::uint32_t axis = 1; axis < map.axes; row /= map.box[axis++]) {
      const std::uint64_t index = coordinate(axis) + row % map.box[axis];
      if (index >= map.extents[axis]) return;
      start += index * map.strides[axis];
    }
    const std::uint64_t end = std::uint64_t{map.extents[0]} * map.element_bytes;
    for (std::uint32_t byte = 0; byte < row_bytes;) {
      const std::uint64_t offset = coordinate(0) * map.element_bytes + byte;
      const bool is_whole = offset < end && offset + chunk_bytes <= end;
      if (offset < end)
        (is_whole ? far_chunks_ : far_elements_).push_back({start + offset, held + byte});
      byte += is_whole ? chunk_bytes : map.element_bytes;
    }
  }

  std::vector<Piece> near_pieces(Address start) {
    std::vector<Piece> pieces;
    for (std::size_t offset = 0; offset < held_.size(); offset += chunk_bytes)
      pieces.push_back({swizzled(start + offset, swizzle_bytes_), &held_[offset]});
    return pieces;
  }

  void move_far(Access::Kind kind) {
    move_pieces(warp_, op_, {lane_}, kind, chunk_bytes, far_chunks_);
    move_pieces(warp_, op_, {lane_}, kind, element_bytes_, far_elements_);
  }

  void deliver(Address start, Address barrier_address) {
    std::optional<Mbarrier> barrier = Mbarrier::at(warp_, op_, lane_, barrier_address);
    if (!barrier) return;
    move_pieces(warp_, op_, {lane_, barrier->id()}, Access::Kind::store, chunk_bytes,
                near_pieces(start));
    barrier->count_down(0, static_cast<std::int64_t>(held_.size()));
  }

  Warp& warp_;
  const Op& op_;
  int lane_;
  std::uint32_t swizzle_bytes_ = chunk_bytes;
  int element_bytes_ = 1;
  std::vector<std::byte> held_;
  std::vector<Piece> far_chunks_;
  std::vector<Piece> far_elements_;  ///< At a row's end.
};

void copy_in_bulk(Warp& warp, const Op& op, LaneMask lanes) {
  for (const int lane : LanesOf{lanes}) BulkCopy(warp, op, lane).run();
}

/// With its offset added in.
Rows whole_address(Statement& statement, const ptx::Operand& operand, ptx::StateSpace space) {
  const auto [rows, offset] = statement.read_address(operand, space);
  Builder& builder = statement.builder;
  return builder
      .emit(Role::compute, vector_handler("add.s64"), builder.new_rows(2),
            rows + builder.wide_constant(offset))
      .out;
}

}  // namespace

void decode_bulk_copy(Statement& statement) {
  using ptx::StateSpace;
  Builder& builder = statement.builder;
  builder.code.works_asynchronously = true;
  if (statement.take("commit_group")) return emit_commit(builder, Queue::bulk_stores);
  if (statement.take("wait_group")) {
    statement.take("read");
    return emit_group_wait(builder, Queue::bulk_stores, statement.number(0));
  }
  const bool has_tensor = statement.take("tensor");
  const int axes = has_tensor ? 1 + statement.take_one({"1d", "2d", "3d", "4d", "5d"}) : 0;
  statement.take("tile");
  statement.take("L2::cache_hint");
  const StateSpace to = statement.take_space();
  if (statement.take("prefetch") && statement.take("L2")) return;
  const StateSpace from = statement.take_space();
  const bool stores = statement.take_one({"bulk_group", "mbarrier::complete_tx::bytes"}) == 0;
  const bool multicasts = statement.take("multicast::cluster");
  if ((stores ? from : to) != StateSpace::shared || (stores && to != StateSpace::global) ||
      (!stores && from != StateSpace::global))
    statement.refuse();

  const std::vector<ptx::Operand> far = statement.parts(stores ? 0 : 1, 1 + axes);
  const std::size_t barrier = has_tensor ? 2 : 3;
  Rows in = whole_address(statement, statement[stores ? 1 : 0], StateSpace::shared);
  in = in + whole_address(statement, far[0], StateSpace::global);
  in = in + (stores ? builder.wide_constant(0)
                    : whole_address(statement, statement[barrier], StateSpace::shared));
  in = in +
       (multicasts ? statement.read(statement[barrier + 1], ptx::b32) : Rows{builder.constant(0)});
  for (int axis = 1; axis <= axes; ++axis) in = in + statement.read(far[axis], ptx::s32);
  if (!has_tensor) in = in + statement.read(statement[2], ptx::b32);
  builder.emit(Role::copy, copy_in_bulk, {}, in).form.variant = (stores ? is_bulk_store : 0) |
                                                                (has_tensor ? is_of_tensor : 0) |
                                                                (multicasts ? is_multicast : 0);
}

}  // namespace warpbook::emulator
