// The tensor cores: ldmatrix, stmatrix, mma and WMMA.
#include "common/emulator/instructions/tensor_cores.h"

#include <charconv>

#include "common/emulator/instructions/instructions.h"

namespace warpbook::emulator {
namespace {

/// How a matrix is spread over a warp's registers. It is cut into blocks of 8 rows, and in each, a
/// lane holds a run of neighbours in row `lane / 4`. The right-hand operand is seen transposed, as
/// n by k. For mma this is the manual's layout. For WMMA the manual gives none, and this is an
/// H100's.
struct Fragment {
  enum Operand { left, right, sums };

  Operand operand;
  ptx::Type type;
  int rows;
  int cols;

  [[nodiscard]] int per_register() const { return 32 / type.bits; }
  [[nodiscard]] int run() const { return operand == sums ? 2 : per_register(); }
  [[nodiscard]] int elements() const { return rows * cols / warp_lanes; }
  [[nodiscard]] int registers() const { return elements() / per_register(); }

  /// The row and the column of a lane's element.
  [[nodiscard]] std::pair<int, int> cell(int lane, int element) const {
    const int block = element / run();
    const int down = rows / 8;
    const int across = cols / (4 * run());
    return {(operand == right ? block / across : block % down) * 8 + lane / 4,
            ((operand == right ? block % across : block / down) * 4 + lane % 4) * run() +
                element % run()};
  }
};

/// Form::variant has m, n and k in its first three bytes, and then whether memory holds columns.
/// Form::operands has the types of the left, the right and the sums.
Fragment fragment_of(const Form& form, Fragment::Operand operand) {
  const int m = form.variant & 0xFF;
  const int n = form.variant >> 8 & 0xFF;
  const int k = form.variant >> 16 & 0xFF;
  return {operand, form.operands.at(operand), operand == Fragment::right ? n : m,
          operand == Fragment::sums ? n : k};
}

constexpr int holds_columns = 1 << 24;

std::uint32_t half_of(std::uint32_t word, int which) { return word >> 16 * which & 0xFFFF; }

Row transposed(const Row& pairs) {
  return row_of([&](int lane) {
    const auto cell = [&](int row) { return half_of(pairs[row * 4 + lane / 8], lane / 4 % 2); };
    return cell(lane % 4 * 2 + 1) << 16 | cell(lane % 4 * 2);
  });
}

void load_matrices(Warp& warp, const Op& op, LaneMask lanes) {
  if (!gather_whole_warp(warp, op, lanes)) return;
  std::array<Row, 4> words{};
  Access access(op, Access::Kind::load, 16);
  load_words(warp, access, addresses_of(warp, op), low_bits(all_lanes, 8 * op.out.size()),
             {words.data(), &words[1], &words[2], &words[3]});
  for (std::size_t matrix = 0; matrix < op.out.size(); ++matrix) {
    const Row pairs = row_of([&](int lane) { return words[lane % 4][8 * matrix + lane / 4]; });
    warp.row(op.out[matrix]) = op.form.variant != 0 ? transposed(pairs) : pairs;
  }
  warp.core->tell(&Observer::made_fragment, warp, op);
}

void store_matrices(Warp& warp, const Op& op, LaneMask lanes) {
  if (!gather_whole_warp(warp, op, lanes)) return;
  const std::size_t matrices = op.in.size() - 2;
  std::array<Row, 4> words{};
  for (std::size_t matrix = 0; matrix < matrices; ++matrix) {
    const Row& given = warp.row(op.in[2 + matrix]);
    const Row pairs = op.form.variant != 0 ? transposed(given) : given;
    for (int lane = 0; lane < warp_lanes; ++lane)
      words[lane % 4][8 * matrix + lane / 4] = pairs[lane];
  }
  Access access(op, Access::Kind::store, 16);
  access.values = {words.data(), &words[1], &words[2], &words[3]};
  make_request(warp, access, addresses_of(warp, op), low_bits(all_lanes, 8 * matrices),
               [&] { write_words(warp, access); });
}

void move_matrix(Warp& warp, const Op& op, LaneMask lanes) {
  if (gather_whole_warp(warp, op, lanes)) warp.row(op.out[0]) = transposed(warp.row(op.in[0]));
}

/// The addresses of one cell for each lane, in the matrix that a WMMA operation's first inputs
/// give.
template <class CellOfLane>
std::array<Row, 2> cell_addresses(const Warp& warp, const Op& op, int element_bytes,
                                  CellOfLane cell_of) {
  std::array<Row, 2> rows{};
  for (int lane = 0; lane < warp_lanes; ++lane) {
    const auto [line, place] = cell_of(lane);
    const Address address = addresses_of(warp, op)[lane] +
                            (Address{warp.row(op.in[2])[lane]} * line + place) * element_bytes;
    rows[0][lane] = address;
    rows[1][lane] = address >> 32;
  }
  return rows;
}

/// Reads as ldmatrix would, in pieces of 16 bytes, down the lines of memory and then across.
template <Fragment::Operand Operand>
void load_fragment(Warp& warp, const Op& op, LaneMask lanes) {
  if (!gather_whole_warp(warp, op, lanes)) return;
  const Fragment fragment = fragment_of(op.form, Operand);
  const bool is_turned = ((op.form.variant & holds_columns) != 0) != (Operand == Fragment::right);
  const int bytes = fragment.type.bytes();
  const int lines = is_turned ? fragment.cols : fragment.rows;
  const int line_bytes = (is_turned ? fragment.rows : fragment.cols) * bytes;
  const int piece_bytes = std::min(line_bytes, 16);
  const int pieces = lines * line_bytes / piece_bytes;

  std::array<std::byte, 1024> matrix{};
  for (int first = 0; first < pieces; first += warp_lanes) {
    const auto start_of = [&](int lane) {
      return std::pair((first + lane) % lines, (first + lane) / lines * piece_bytes / bytes);
    };
    const auto addresses = cell_addresses(warp, op, bytes, start_of);
    const auto used = static_cast<LaneMask>(low_bits(all_lanes, pieces - first));
    std::array<Row, 4> words{};
    Access access(op, Access::Kind::load, piece_bytes);
    load_words(warp, access, {addresses[0], addresses[1], 0}, used,
               {words.data(), &words[1], &words[2], &words[3]});
    for (const int lane : LanesOf{used}) {
      const auto [line, place] = start_of(lane);
      for (int word = 0; word * word_bytes < piece_bytes; ++word) {
        std::memcpy(&matrix[line * line_bytes + place * bytes + word * word_bytes],
                    &words[word][lane], word_bytes);
      }
    }
  }
  // A fragment of halves always has eight registers, and repeats itself to fill them.
  for (std::size_t index = 0; index < op.out.size(); ++index) {
    warp.row(op.out[index]) = row_of([&](int lane) {
      std::uint32_t word = 0;
      for (int part = 0; part < fragment.per_register(); ++part) {
        const auto [row, col] =
            fragment.cell(lane, index % fragment.registers() * fragment.per_register() + part);
        const int offset =
            is_turned ? col * line_bytes + row * bytes : row * line_bytes + col * bytes;
        std::memcpy(reinterpret_cast<std::byte*>(&word) + part * bytes, &matrix[offset], bytes);
      }
      return word;
    });
  }
  warp.core->tell(&Observer::made_fragment, warp, op);
}

/// Each lane stores its own sums, in pairs where those lie side by side.
void store_fragment(Warp& warp, const Op& op, LaneMask lanes) {
  if (!gather_whole_warp(warp, op, lanes)) return;
  const Fragment fragment = fragment_of(op.form, Fragment::sums);
  const bool is_turned = (op.form.variant & holds_columns) != 0;
  const int together = is_turned ? 1 : 2;
  for (int element = 0; element < fragment.elements(); element += together) {
    const auto addresses = cell_addresses(warp, op, fragment.type.bytes(), [&](int lane) {
      const auto [row, col] = fragment.cell(lane, element);
      return is_turned ? std::pair(col, row) : std::pair(row, col);
    });
    const RowId* const registers = &op.in[3 + element / fragment.per_register()];
    const Row upper_halves =
        row_of([&](int lane) { return half_of(warp.row(*registers)[lane], 1); });
    Access access(op, Access::Kind::store, together * fragment.type.bytes());
    access.values[0] =
        element % fragment.per_register() != 0 ? &upper_halves : &warp.row(registers[0]);
    if (access.width > word_bytes) access.values[1] = &warp.row(registers[1]);
    make_request(warp, access, {addresses[0], addresses[1], 0}, lanes,
                 [&] { write_words(warp, access); });
  }
  warp.core->tell(&Observer::warp_barrier, warp, lanes);
}

using Matrix = std::array<std::array<double, 32>, 32>;

/// With `turns`, a cell's row and column change places.
void read_fragment(const Warp& warp, const Fragment& fragment, const RowId* registers,
                   Matrix& matrix, bool turns) {
  const ptx::Type type = fragment.type;
  for (int element = 0; element < fragment.elements(); ++element) {
    const Row& words = warp.row(registers[element / fragment.per_register()]);
    const int shift = element % fragment.per_register() * type.bits;
    const auto [top, left] = fragment.cell(0, element);
    const int run = fragment.run();
    for (int lane = 0; lane < warp_lanes; ++lane) {
      const std::uint32_t bits = words[lane] >> shift;
      const int row = top + lane / 4;
      const int col = left + lane % 4 * run;
      double& cell = turns ? matrix[col][row] : matrix[row][col];
      if (type == ptx::f16) {
        cell = from_half(bits);
      } else {
        cell = type.is_float()
                   ? value_of(bits, type)
                   : static_cast<double>(static_cast<std::int64_t>(as_type(bits, type)));
      }
    }
  }
}

/// Its inputs are the registers of the left, the right and the sums.
void multiply(Warp& warp, const Op& op, LaneMask lanes) {
  if (!gather_whole_warp(warp, op, lanes)) return;
  std::array<Matrix, 3> matrices;
  const RowId* registers = op.in.data();
  for (const auto operand : {Fragment::left, Fragment::right, Fragment::sums}) {
    const Fragment fragment = fragment_of(op.form, operand);
    read_fragment(warp, fragment, registers, matrices[operand], operand == Fragment::right);
    registers += fragment.registers();
  }
  auto& [left, right, sums] = matrices;
  Fragment result = fragment_of(op.form, Fragment::sums);
  const int depth = fragment_of(op.form, Fragment::left).cols;
  for (int row = 0; row < result.rows; ++row) {
    for (int first = 0; first < result.cols; first += 8) {
      std::array<double, 8> part{};
      for (int step = 0; step < depth; ++step) {
        for (int col = 0; col < 8; ++col) part[col] += left[row][step] * right[step][first + col];
      }
      for (int col = 0; col < 8; ++col) sums[row][first + col] += part[col];
    }
  }
  result.type = op.form.result;
  for (int element = 0; element < result.elements(); ++element) {
    Row& words = warp.row(op.out[element / result.per_register()]);
    const int shift = element % result.per_register() * result.type.bits;
    const auto [top, start] = result.cell(0, element);
    for (int lane = 0; lane < warp_lanes; ++lane) {
      words[lane] = (shift == 0 ? 0 : words[lane]) |
                    sum_bits(sums[top + lane / 4][start + lane % 4 * 2], op.form) << shift;
    }
  }
  warp.core->tell(&Observer::made_fragment, warp, op);
}

/// `.sync.aligned.m16n8k16`, as Form::variant has it.
int take_shape(Statement& statement) {
  statement.take_one({"sync"});
  statement.take("aligned");
  std::string_view text = statement.take_starting("m").value_or("");
  int shape = 0;
  for (int axis = 0; axis < 3 && !text.empty(); ++axis) {
    unsigned extent = 0;
    text = {std::from_chars(text.begin() + 1, text.end(), extent).ptr, text.end()};
    if (!std::has_single_bit(extent) || extent > 32) statement.refuse();
    shape |= static_cast<int>(extent) << 8 * axis;
  }
  return shape;
}

/// The registers of a fragment that is operand `index`.
Rows fragment_rows(Statement& statement, std::size_t index, const Fragment& fragment, bool writes) {
  const ptx::Type type = fragment.type;
  if (type.bits < 8 || type.bits > 32 || type.count > 1 ||
      (fragment.operand == Fragment::sums && type.bits < 16) || fragment.rows < 8 ||
      fragment.cols < 4 * fragment.run() || fragment.rows * fragment.cols * type.bytes() > 1024) {
    statement.refuse();
  }
  const bool repeats =
      statement.opcode() == "wmma" && type == ptx::f16 && fragment.operand != Fragment::sums;
  Rows rows;
  for (const ptx::Operand& part : statement.parts(index, repeats ? 8 : fragment.registers())) {
    rows = rows + (writes ? statement.write(part, ptx::b32) : statement.read(part, ptx::b32));
  }
  if (rows.size() < static_cast<std::size_t>(fragment.registers())) statement.refuse();
  if (!writes) rows.resize(fragment.registers());
  return rows;
}

void decode_product(Statement& statement) {
  Form form{.variant = take_shape(statement)};
  for (int operand = 0; operand < 2; ++operand) {
    // WMMA's fragments are the same whichever way they lay in memory.
    const int layout = statement.take_one({"row", "col"});
    if (statement.opcode() == "mma" && layout != operand) statement.refuse();
  }
  form.saturates = statement.take("satfinite");
  form.result = statement.take_type();
  form.operands = {ptx::f16, ptx::f16, statement.take_type()};
  if (form.operands[2].kind != ptx::Type::Kind::ieee || statement.opcode() == "mma") {
    form.operands = {form.operands[2], statement.take_type(), statement.take_type()};
  }
  if (form.result.is_float() != form.operands[0].is_float() ||
      form.result.is_float() != form.operands[1].is_float() ||
      form.result.is_float() != form.operands[2].is_float()) {
    statement.refuse();
  }
  Rows in;
  for (const auto operand : {Fragment::left, Fragment::right, Fragment::sums}) {
    in = in + fragment_rows(statement, 1 + operand, fragment_of(form, operand), false);
  }
  Fragment result = fragment_of(form, Fragment::sums);
  result.type = form.result;
  Op& op = statement.builder.emit(Role::product, widest<multiply>(),
                                  fragment_rows(statement, 0, result, true), in);
  op.form = form;
  op.arithmetic = Arithmetic::tensor;
  op.operations = 2 * result.elements() * fragment_of(form, Fragment::left).cols;
}

void decode_wmma(Statement& statement) {
  if (statement.take("mma")) return decode_product(statement);
  const bool stores = statement.take_one({"load", "store"}) == 1;
  const auto operand =
      static_cast<Fragment::Operand>(statement.take_one({"a", "b", stores ? "d" : "c"}));
  if (stores && operand != Fragment::sums) statement.refuse();
  const bool is_by_columns = statement.take_one({"row", "col"}) == 1;
  const ptx::StateSpace space = statement.take_space();
  Form form{.result = statement.take_type(),
            .variant = take_shape(statement) | (is_by_columns ? holds_columns : 0)};
  form.operands.fill(form.result);
  const Fragment fragment = fragment_of(form, operand);
  const int line = is_by_columns != (operand == Fragment::right) ? fragment.rows : fragment.cols;
  const Rows stride = statement.size() > 2 ? statement.read(statement[2], ptx::b32)
                                           : Rows{statement.builder.constant(line)};
  const Rows registers = fragment_rows(statement, stores ? 1 : 0, fragment, !stores);
  constexpr std::array<Handler, 3> loads{
      load_fragment<Fragment::left>, load_fragment<Fragment::right>, load_fragment<Fragment::sums>};
  Op& op = stores ? emit_access(statement, Role::store, store_fragment, 0, space, {}, {},
                                stride + registers)
                  : emit_access(statement, Role::matrix_load, loads.at(operand), 1, space, {},
                                registers, stride);
  op.form = form;
}

void decode_ldmatrix(Statement& statement) {
  for (const char* modifier : {"sync", "aligned", "m8n8", "b16"}) statement.take_one({modifier});
  Rows out;
  for (const ptx::Operand& part : statement.parts(0, 1 << statement.take_one({"x1", "x2", "x4"}))) {
    out = out + statement.write(part, ptx::b32);
  }
  emit_access(statement, Role::matrix_load, widest<load_matrices>(), 1, statement.take_space(), {},
              out, {})
      .form = {.result = ptx::f16, .variant = statement.take("trans")};
}

void decode_stmatrix(Statement& statement) {
  for (const char* modifier : {"sync", "aligned", "m8n8", "b16"}) statement.take_one({modifier});
  Rows in;
  for (const ptx::Operand& part : statement.parts(1, 1 << statement.take_one({"x1", "x2", "x4"})))
    in = in + statement.read(part, ptx::b32);
  emit_access(statement, Role::store, widest<store_matrices>(), 0, statement.take_space(), {}, {},
              in)
      .form.variant = statement.take("trans");
}

void decode_movmatrix(Statement& statement) {
  for (const char* modifier : {"sync", "aligned", "m8n8", "trans", "b16"})
    statement.take_one({modifier});
  const Rows in = statement.read(statement[1], ptx::b32);
  statement.builder.emit(Role::other, move_matrix, statement.write(statement[0], ptx::b32), in);
}

}  // namespace

const Decoders& tensor_instructions() {
  static const Decoders decoders{{"mma", decode_product},
                                 {"wmma", decode_wmma},
                                 {"ldmatrix", decode_ldmatrix},
                                 {"stmatrix", decode_stmatrix},
                                 {"movmatrix", decode_movmatrix}};
  return decoders;
}

}  // namespace warpbook::emulator
