#include "common/emulator/ptx/declarations.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cstring>

namespace warpbook::ptx {
namespace {

constexpr std::uint64_t largest_variable = std::uint64_t{1} << 32;

Number take_literal(Lexer& lexer) {
  if (lexer.accept("WARP_SZ")) return {32};
  const std::string_view token = lexer.peek();
  const int marker = token.size() > 2 && token[0] == '0' ? token[1] | 0x20 : 0;
  Number number{.float_bits = marker == 'f' ? 32 : 64};
  std::from_chars_result result{};
  if (marker == 'f' || marker == 'd') {
    result = std::from_chars(token.begin() + 2, token.end(), number.bits, 16);
  } else if (token.find('.') != std::string_view::npos) {
    double value = 0;
    result = std::from_chars(token.begin(), token.end(), value);
    number.bits = std::bit_cast<std::uint64_t>(value);
  } else {
    return {lexer.take_integer()};
  }
  if (result.ec != std::errc() || result.ptr != token.end()) lexer.fail("a number");
  lexer.take();
  return number;
}

/// `name`, or `generic(name)`, and an offset.
Variable::Pointer take_pointer(Lexer& lexer, std::size_t place) {
  const bool is_wrapped = lexer.accept("generic");
  if (is_wrapped) lexer.expect("(");
  const std::string_view symbol = lexer.take_name();
  if (is_wrapped) lexer.expect(")");
  return {place, symbol, take_offset(lexer)};
}

void take_element(Lexer& lexer, Type type, Variable& variable) {
  std::vector<std::uint8_t>& value = variable.first_value;
  const std::size_t place = value.size();
  value.resize(place + type.bytes());
  if (lexer.at_name()) {
    if (type.bytes() != 8) lexer.fail("a number");
    return variable.pointers.push_back(take_pointer(lexer, place));
  }
  const std::uint64_t bits = take_number(lexer).as(type);
  if (!lexer.accept("(")) {
    std::memcpy(&value[place], &bits, type.bytes());
    return;
  }
  // In an array of bytes a pointer comes as eight, from 0xFF(name) on.
  const Variable::Pointer pointer = take_pointer(lexer, place);
  if (bits == 0xFF) variable.pointers.push_back(pointer);
  lexer.expect(")");
}

void take_first_value(Lexer& lexer, Type type, Variable& variable) {
  int depth = 0;
  do {
    while (lexer.accept("{")) ++depth;
    take_element(lexer, type, variable);
    while (depth > 0 && lexer.accept("}")) --depth;
  } while (depth > 0 && lexer.accept(","));
  variable.bytes = std::max<std::uint64_t>(variable.bytes, variable.first_value.size());
  if (!variable.pointers.empty() && variable.pointers.back().place + 8 > variable.bytes) {
    lexer.fail("the rest of a pointer");
  }
}

}  // namespace

Number take_number(Lexer& lexer) {
  if (lexer.accept("~")) return {~lexer.take_integer()};
  const bool is_negative = lexer.accept("-");
  Number number = take_literal(lexer);
  if (!is_negative) return number;
  number.bits = number.float_bits == 0 ? 0 - number.bits
                                       : number.bits ^ std::uint64_t{1} << (number.float_bits - 1);
  return number;
}

std::uint64_t take_offset(Lexer& lexer) {
  return lexer.accept("+") || lexer.peek() == "-" ? take_number(lexer).bits : 0;
}

std::optional<StateSpace> state_space_named(std::string_view name) {
  if (name == "global") return StateSpace::global;
  if (name == "const") return StateSpace::constant;
  if (name == "shared" || name == "shared::cta" || name == "shared::cluster")
    return StateSpace::shared;
  if (name == "local") return StateSpace::local;
  if (name == "param") return StateSpace::param;
  return std::nullopt;
}

Variable take_variable(Lexer& lexer) {
  Variable variable;
  std::optional<Type> type;
  std::uint64_t elements = 1;
  bool describes_pointee = false;
  while (lexer.at_directive()) {
    const std::string_view word = lexer.take().substr(1);
    if (word == "align") {
      const std::uint64_t alignment = lexer.take_integer();
      if (!std::has_single_bit(alignment) || alignment > 1 << 16) lexer.fail("an alignment");
      if (!describes_pointee) variable.alignment = alignment;
    } else if (word == "attribute") {
      for (const char* token : {"(", ".managed", ")"}) lexer.expect(token);
      variable.is_managed = true;
    } else if (word == "ptr") {
      describes_pointee = true;
    } else if (word == "v2" || word == "v4") {
      elements = word[1] - '0';
    } else if (const auto space = state_space_named(word)) {
      if (!describes_pointee) variable.space = *space;
    } else if (!(type = Type::named(word)) || type->is_predicate()) {
      throw Unsupported("variables of type ." + std::string(word));
    }
  }
  if (!type) lexer.fail("a type");
  variable.name = lexer.take_name();
  variable.bytes = elements * type->bytes();
  variable.alignment = std::max(variable.alignment, variable.bytes);
  while (lexer.accept("[")) {
    const std::uint64_t extent = lexer.at_number() ? lexer.take_integer() : 0;
    if (extent >= largest_variable || (variable.bytes *= extent) >= largest_variable) {
      throw Unsupported("variables of 4 GiB or more");
    }
    lexer.expect("]");
  }
  if (lexer.accept("=")) take_first_value(lexer, *type, variable);
  return variable;
}

}  // namespace warpbook::ptx
