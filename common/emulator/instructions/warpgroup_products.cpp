// wgmma. Each warp of the warpgroup works out its own 16 rows, at once. checks/async_proxy.cpp and
// checks/accumulators.cpp find what would have gone wrong if that had taken longer.
#include <charconv>

#include "common/emulator/instructions/async_proxy.h"
#include "common/emulator/instructions/instructions.h"
#include "common/emulator/instructions/tensor_cores.h"

namespace warpbook::emulator {
namespace {

constexpr int warp_rows = 16;
constexpr int warpgroup_warps = 4;
constexpr int widest_product = 256;
constexpr int depth_bytes = 32;  ///< Of each row of either operand.

/// In Form::variant. The inputs are whether to add, b's descriptor, a's descriptor or its four
/// registers, and the sums.
enum ProductFlag { has_a_in_registers = 1, transposes_a = 2, transposes_b = 4, negates = 8 };

/// By the step along k, and then by the row of a or the column of b.
using FactorTile = std::array<std::array<double, widest_product>, depth_bytes / 2>;

/// How a matrix lies in shared memory. Eight runs of it, each as long as the swizzle is wide, lie
/// together, and the two offsets lead from one such group to the next.
struct Descriptor {
  explicit Descriptor(std::uint64_t bits)
      : start(field(bits, 0)),
        leading(field(bits, 16)),
        stride(field(bits, 32)),
        run_bytes(bits >> 62 == 0 ? chunk_bytes : 256 >> (bits >> 62)),
        has_base_offset((bits >> 49 & 7) != 0) {}

  static std::uint32_t field(std::uint64_t bits, int shift) {
    return (bits >> shift & 0x3FFF) * chunk_bytes;
  }

  /// Where a chunk of a line lies. A line runs along k, or if it is transposed, across it.
  [[nodiscard]] std::uint32_t place(int line, int chunk, bool is_transposed) const {
    const bool swaps = is_transposed && run_bytes == chunk_bytes;
    const std::uint32_t byte = chunk * chunk_bytes;
    return swizzled(start + line / 8 * (swaps ? leading : stride) + line % 8 * run_bytes +
                        byte / run_bytes * (swaps ? stride : leading) + byte % run_bytes,
                    run_bytes);
  }

  std::uint32_t start, leading, stride, run_bytes;
  bool has_base_offset;
};

double number_in(std::uint32_t bits, ptx::Type type) {
  if (type == ptx::f16) return from_half(bits & 0xFFFF);
  return std::bit_cast<float>(type == ptx::bf16 ? bits << 16 : bits & ~0x1FFFU);
}

/// Reads `count` rows of a, or columns of b, from `first` on.
void read_shared_operand(Warp& warp, const Op& op, const Descriptor& descriptor, int first,
                         int count, bool is_transposed, FactorTile& operand) {
  const ptx::Type type = op.form.operands[0];
  const int bytes = type.bytes();
  const int depth = depth_bytes / bytes;
  const int lines = is_transposed ? depth : count;
  const int chunks = (is_transposed ? count : depth) * bytes / chunk_bytes;
  const Address window =
      warp.block->shared_near(descriptor.start)->start / shared_window_bytes * shared_window_bytes;

  std::array<std::byte, std::size_t{widest_product} * depth_bytes> held{};
  std::array<Piece, held.size() / chunk_bytes> pieces;
  for (int index = 0; index < lines * chunks; ++index) {
    const int line = index / chunks + (is_transposed ? 0 : first);
    const int chunk = index % chunks + (is_transposed ? first * bytes / chunk_bytes : 0);
    pieces[index] = {window + descriptor.place(line, chunk, is_transposed),
                     &held[index * chunk_bytes]};
  }
  move_pieces(warp, op, {.lane = 0, .queue = Queue::products}, Access::Kind::load, chunk_bytes,
              std::span(pieces).first(lines * chunks));
  for (int step = 0; step < depth; ++step) {
    for (int index = 0; index < count; ++index) {
      const std::byte* const place =
          &held[(is_transposed ? step * count + index : index * depth + step) * bytes];
      operand[step][index] = number_in(
          bytes == 2 ? word_at<std::uint16_t>(place) : word_at<std::uint32_t>(place), type);
    }
  }
}

/// They lie as in mma.sync.
void read_operand_registers(const Warp& warp, const Op& op, FactorTile& operand) {
  const ptx::Type type = op.form.operands[0];
  const int run = word_bytes / type.bytes();
  for (int matrix = 0; matrix < 4; ++matrix) {
    for (int lane = 0; lane < warp_lanes; ++lane) {
      for (int part = 0; part < run; ++part) {
        operand[(matrix / 2 * 4 + lane % 4) * run + part][matrix % 2 * 8 + lane / 4] =
            number_in(warp.row(op.in[3 + matrix])[lane] >> 16 * part, type);
      }
    }
  }
}

void multiply_in_warpgroup(Warp& warp, const Op& op, LaneMask lanes) {
  if (!gather_whole_warp(warp, op, lanes)) return;
  if (static_cast<std::size_t>(warp.number | (warpgroup_warps - 1)) >= warp.block->warps.size()) {
    return misuse(warp, op, 0, "barrier", "uses wgmma, but its warpgroup is not whole",
                  "A warpgroup is four warps, and starts at a multiple of 128 threads.");
  }
  const auto has = [&](ProductFlag flag) { return (op.form.variant & flag) != 0; };
  const int cols = 2 * static_cast<int>(op.out.size());
  const Descriptor of_b(warp.wide(&op.in[1], 0));
  const Descriptor of_a(has(has_a_in_registers) ? 0 : warp.wide(&op.in[3], 0));
  if (of_a.has_base_offset || of_b.has_base_offset) {
    return warp.core->fail(warp,
                           {.kind = Trouble::Kind::unsupported,
                            .op = op,
                            .lane = 0,
                            .words = "a matrix descriptor with a base offset"},
                           cudaErrorNotSupported);
  }
  FactorTile a;
  FactorTile b;
  read_shared_operand(warp, op, of_b, 0, cols, has(transposes_b), b);
  if (has(has_a_in_registers)) {
    read_operand_registers(warp, op, a);
  } else {
    read_shared_operand(warp, op, of_a, warp.number % warpgroup_warps * warp_rows, warp_rows,
                        has(transposes_a), a);
  }

  const bool adds = has_lane(warp.predicate(op.in[0]), 0);
  const int depth = depth_bytes / op.form.operands[0].bytes();
  const RowId* const sums = &op.in[op.in.size() - op.out.size()];
  std::array<Row, widest_product / 2> results;
  for (int row = 0; row < warp_rows; ++row) {
    for (int left = 0; left < cols; left += 8) {
      std::array<double, 8> part{};
      for (int step = 0; step < depth; ++step) {
        for (int col = 0; col < 8; ++col) part[col] += a[step][row] * b[step][left + col];
      }
      for (int col = 0; col < 8; ++col) {
        const int index = left / 2 + row / 8 * 2 + col % 2;
        const int lane = row % 8 * 4 + col / 2;
        const double before = adds ? std::bit_cast<float>(warp.row(sums[index])[lane]) : 0;
        results[index][lane] = sum_bits(before + (has(negates) ? -part[col] : part[col]), op.form);
      }
    }
  }
  for (std::size_t index = 0; index < op.out.size(); ++index)
    warp.row(op.out[index]) = results[index];
}

/// The n of `m64nNkK`.
int take_product_width(Statement& statement, ptx::Type type) {
  const std::string_view shape = statement.take_starting("m64n").value_or("m64n").substr(4);
  int cols = 0;
  const std::string_view depth(std::from_chars(shape.begin(), shape.end(), cols).ptr, shape.end());
  if (cols < 8 || cols > widest_product || cols % 8 != 0 ||
      depth != (type.bits == 16 ? "k16" : "k8"))
    statement.refuse();
  return cols;
}

void decode_wgmma(Statement& statement) {
  Builder& builder = statement.builder;
  builder.code.works_asynchronously = true;
  statement.take_one({"sync"});
  statement.take_one({"aligned"});
  if (statement.take("fence")) return;
  if (statement.take("commit_group")) return emit_commit(builder, Queue::products);
  if (statement.take("wait_group"))
    return emit_group_wait(builder, Queue::products, statement.number(0));

  statement.take_one({"mma_async"});
  Form form{.result = statement.take_type(), .operands = {statement.take_type()}};
  const ptx::Type type = form.operands[0];
  if (form.result != ptx::f32 || statement.take_type() != type ||
      (type != ptx::f16 && type != ptx::bf16 && type.kind != ptx::Type::Kind::tf32))
    statement.refuse();
  const int cols = take_product_width(statement, type);
  const bool is_a_held = statement[1].kind == ptx::Operand::Kind::list;
  form.variant = (is_a_held ? has_a_in_registers : 0) |
                 (statement.number(4) != statement.number(5) ? negates : 0);
  if (type.bits == 16) {
    if (!is_a_held && statement.number(6) != 0) form.variant |= transposes_a;
    if (statement.number(is_a_held ? 6 : 7) != 0) form.variant |= transposes_b;
  }

  Rows in = statement.read(statement[3], ptx::pred);
  in = in + statement.read(statement[2], ptx::b64);
  for (const ptx::Operand& part : statement.parts(1, is_a_held ? 4 : 1))
    in = in + statement.read(part, is_a_held ? ptx::b32 : ptx::b64);
  Rows out;
  for (const ptx::Operand& part : statement.parts(0, cols / 2)) {
    in = in + statement.read(part, ptx::b32);
    out = out + statement.write(part, ptx::b32);
  }
  Op& op = builder.emit(Role::warpgroup_product, widest<multiply_in_warpgroup>(), out, in);
  op.form = form;
  op.arithmetic = Arithmetic::tensor;
  op.operations = cols * depth_bytes / type.bytes();
}

/// The emulator has no limit on registers.
void decode_setmaxnreg(Statement& statement) {
  statement.take_one({"inc", "dec"});
  for (const char* modifier : {"sync", "aligned", "u32"}) statement.take_one({modifier});
}

}  // namespace

const Decoders& warpgroup_instructions() {
  static const Decoders decoders{{"wgmma", decode_wgmma}, {"setmaxnreg", decode_setmaxnreg}};
  return decoders;
}

}  // namespace warpbook::emulator
