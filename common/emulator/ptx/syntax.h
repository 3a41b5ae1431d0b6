/// @file
/// PTX as it is written. Names are views into their module's text.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

namespace warpbook::ptx {

struct Type {
  enum class Kind : std::uint8_t { bits, unsigned_int, signed_int, ieee, bfloat, tf32, predicate };

  Kind kind = Kind::bits;
  std::uint8_t bits = 32;  ///< Of one element.
  std::uint8_t count = 1;  ///< 2 for `f16x2`.

  /// From a name without its dot, such as "s32".
  static std::optional<Type> named(std::string_view name);

  [[nodiscard]] constexpr int width() const { return bits * count; }
  [[nodiscard]] constexpr int bytes() const { return width() / 8; }
  [[nodiscard]] constexpr bool is_signed() const { return kind == Kind::signed_int; }
  [[nodiscard]] constexpr bool is_predicate() const { return kind == Kind::predicate; }
  [[nodiscard]] constexpr bool is_float() const { return kind >= Kind::ieee && !is_predicate(); }
  bool operator==(const Type&) const = default;
};

inline constexpr Type pred{Type::Kind::predicate, 1};
inline constexpr Type b32{Type::Kind::bits, 32};
inline constexpr Type b64{Type::Kind::bits, 64};
inline constexpr Type s32{Type::Kind::signed_int, 32};
inline constexpr Type f16{Type::Kind::ieee, 16};
inline constexpr Type bf16{Type::Kind::bfloat, 16};
inline constexpr Type f32{Type::Kind::ieee, 32};
inline constexpr Type f64{Type::Kind::ieee, 64};

struct Number {
  std::uint64_t bits = 0;
  int float_bits = 0;  ///< 32 or 64, or 0 for an integer.

  /// Its bits as an operand of this type.
  [[nodiscard]] std::uint64_t as(Type type) const;
};

// NOLINTNEXTLINE(misc-no-recursion): a list's parts are operands, though never lists.
struct Operand {
  enum class Kind : std::uint8_t {
    number,
    reg,       ///< `index` is among the function's registers.
    variable,  ///< `index` is among the function's variables.
    label,     ///< `index` is among the function's instructions.
    symbol,    ///< A name from outside the function, or a special register.
    list,      ///< `{a, b}`, `(a, b)`, `a|b` or a texture's `[a, {b, c}]`.
    sink,      ///< `_`.
  };

  Kind kind = Kind::number;
  bool negated = false;
  std::size_t index = 0;
  std::string_view name{};
  Number number{};
  std::uint64_t offset = 0;  ///< As in `[name+8]`.
  std::vector<Operand> parts{};
};

/// A line of source, by the number of its `.file`.
struct Line {
  std::uint64_t file = 0;
  std::uint64_t number = 0;
};

struct Instruction {
  std::string_view name;  ///< With its modifiers: `ld.global.f32`.
  std::optional<Operand> guard{};
  std::vector<Operand> operands{};
  std::size_t origin = 0;  ///< Among the function's origins.
  bool is_readable = true;
};

/// Where instructions come from: a line, and the origin of the call that it was inlined at.
struct Origin {
  Line line;
  std::optional<std::size_t> inlined_at;
};

enum class StateSpace : std::uint8_t { generic, global, constant, shared, local, param };

struct Variable {
  /// A part of the first value that is the address of a variable or a function.
  struct Pointer {
    std::size_t place;
    std::string_view symbol;
    std::uint64_t offset;
  };

  std::string_view name{};
  StateSpace space = StateSpace::param;
  std::uint64_t bytes = 0;
  std::uint64_t alignment = 1;
  bool is_extern = false;
  bool is_managed = false;
  std::vector<std::uint8_t> first_value{};  ///< Zeros follow it.
  std::vector<Pointer> pointers{};
};

struct Body {
  std::vector<Type> registers;
  std::vector<Variable> variables;  ///< The parameters, then the results, then its own.
  std::vector<Instruction> instructions;
  std::vector<Origin> origins;

  /// Names in its outermost scope, which debug information refers to.
  std::map<std::string_view, std::size_t> registers_by_name;
  std::map<std::string_view, std::size_t> labels;
};

struct Function {
  std::string_view name;
  bool is_kernel = false;
  std::vector<Variable> parameters{};
  std::vector<Variable> results{};
  std::uint64_t max_threads = 0;      ///< From `__launch_bounds__`, or 0.
  std::array<unsigned, 3> cluster{};  ///< From `__cluster_dims__`, or zeros.
  std::string_view text{};            ///< Of its body. Empty if it is only declared.
};

}  // namespace warpbook::ptx
