#include "common/emulator/decode/expansion.h"

#include <fmt/format.h>

#include <algorithm>

#include "common/emulator/instructions/control.h"
#include "common/emulator/instructions/guards.h"
#include "common/emulator/instructions/instructions.h"
#include "common/emulator/instructions/lanewise.h"

// NOLINTBEGIN(misc-no-recursion): a call is expanded within its caller, to a limited depth.
namespace warpbook::emulator {
namespace {

using ptx::Operand;
using ptx::StateSpace;

constexpr std::size_t deepest_expansion = 64;
constexpr std::size_t most_ops_to_expand = 200'000;
constexpr std::size_t most_ops = 2'000'000;

/// A kernel that needs more than can be had. Unlike other refusals, it stops all decoding.
[[noreturn]] void refuse_size() { throw std::length_error("so large a kernel"); }

std::size_t words_in(const ptx::Variable& variable) {
  if (variable.bytes > max_local_bytes) refuse_size();
  return (variable.bytes + word_bytes - 1) / word_bytes;
}

bool is_variable(const Operand& operand) { return operand.kind == Operand::Kind::variable; }

}  // namespace

std::size_t words_in(const std::vector<ptx::Variable>& variables) {
  std::size_t words = 0;
  for (const ptx::Variable& variable : variables) words += words_in(variable);
  return words;
}

Expansion::Expansion(Decoder& decoder, const ptx::Function& function, const Rows& passed,
                     std::uint32_t called_at)
    : decoder_(decoder),
      builder_(decoder.builder),
      function_(function),
      body_(decoder.module.body_of(function)),
      number_(decoder.code.instances.size()),
      location_(called_at),
      first_label_(builder_.new_labels(body_.instructions.size() + 1)),
      instance_(begin_instance()),
      frame_(decoder, instance_),
      subscripts_(decoder, instance_, frame_) {
  if (function.is_kernel) return;
  auto next = passed.begin();
  for (std::size_t index = 0; index < function.parameters.size() + function.results.size();
       ++index) {
    const auto end = next + static_cast<std::ptrdiff_t>(words_in(body_.variables[index]));
    words_[index] = {std::exchange(next, end), end};
  }
}

Instance& Expansion::begin_instance() {
  const bool is_unoptimised = decoder_.module.is_unoptimised();
  const ptx::SourceFunction* const source =
      is_unoptimised ? decoder_.module.debug_info().function(function_.name) : nullptr;
  decoder_.warned_of.emplace_back();
  set_site(0);
  builder_.place_label(decoder_.entry_labels.emplace_back(builder_.new_labels(1)));
  return decoder_.code.instances.emplace_back(
      Instance{&body_, source, std::vector<Rows>(body_.registers.size()), {}, function_.name});
}

Rows Expansion::own_rows(std::size_t count, bool are_predicates) {
  Rows rows = builder_.new_rows(count, are_predicates);
  for (const RowId row : rows) builder_.row_kinds[row].instance = number_;
  return rows;
}

Rows Expansion::rows_of_register(std::size_t index) {
  const ptx::Type type = body_.registers[index];
  Rows& rows = instance_.registers[index];
  if (rows.empty()) rows = own_rows(rows_in(type), type.is_predicate());
  return rows;
}

/// nvcc folds a floating-point variable that is never set into a NaN.
Rows Expansion::literal(std::uint64_t bits, ptx::Type type) {
  const bool is_nan = bits == (type.width() == 64 ? 0x7FF8'0000'0000'0000 : 0x7FC0'0000);
  return is_nan && decoder_.warned_of[number_] ? own_rows(2) : builder_.wide_constant(bits);
}

std::optional<Address> Expansion::address_of_symbol(std::string_view name) {
  // Cooperative groups keep some things in the part of shared memory that the driver sets aside.
  if (name == "%reserved_smem_offset_1") {
    return decoder_.shared_start({.name = name, .bytes = reserved_shared_bytes});
  }
  const ptx::Module& module = decoder_.module;
  const auto variable = module.variables().find(name);
  if (variable == module.variables().end() && !module.functions().contains(name))
    return std::nullopt;
  const bool is_shared =
      variable != module.variables().end() && variable->second.space == StateSpace::shared;
  return is_shared ? decoder_.shared_start(variable->second) : decoder_.decoding.address_of(name);
}

std::optional<Rows> Expansion::address_of(const Operand& operand) {
  std::optional<Address> address;
  if (operand.kind == Operand::Kind::symbol) {
    address = address_of_symbol(operand.name);
  } else if (!is_variable(operand)) {
    return frame_.address_of(operand, operand.offset);
  } else if (body_.variables[operand.index].space == StateSpace::shared) {
    address = decoder_.shared_start(body_.variables[operand.index]);
  } else if (function_.is_kernel && operand.index < function_.parameters.size()) {
    address = parameter_region.start + margin + parameter_offsets(function_)[operand.index];
  } else if (body_.variables[operand.index].space >= StateSpace::local) {
    return frame_.address_of(operand.index, operand.offset);
  }
  if (!address) return std::nullopt;
  return builder_.wide_constant(*address + operand.offset);
}

const Rows& Expansion::words_of(const Operand& variable) {
  if (!is_variable(variable)) throw ptx::Unsupported("a parameter that is no variable");
  const auto [known, is_new] = words_.try_emplace(variable.index);
  if (is_new) known->second = own_rows(words_in(body_.variables[variable.index]));
  return known->second;
}

RowId Expansion::parameter_row(const Operand& variable, std::uint64_t offset, bool writes) {
  const bool is_launched =
      function_.is_kernel && is_variable(variable) && variable.index < function_.parameters.size();
  const Rows& words = words_of(variable);
  if (offset / word_bytes >= words.size() || (is_launched && writes)) {
    throw ptx::Unsupported("an access outside a parameter");
  }
  return is_launched ? builder_.parameter(parameter_offsets(function_)[variable.index] + offset)
                     : words[offset / word_bytes];
}

void Expansion::set_site(std::size_t index) {
  bool is_own = true;
  std::optional<std::size_t> origin;
  if (index < body_.instructions.size()) origin = body_.instructions[index].origin;
  for (; origin; origin = body_.origins[*origin].inlined_at) {
    if (const auto location = decoder_.own_location(body_.origins[*origin].line)) {
      location_ = *location;
      break;
    }
    is_own = false;
  }
  builder_.site = decoder_.code.sites.size();
  decoder_.code.sites.push_back({location_, number_, static_cast<std::uint32_t>(index), is_own});
}

void Expansion::find_warning() {
  if (instance_.source == nullptr) return;
  const ptx::Line first = instance_.source->line;
  for (const Location& use : decoder_.decoding.unset_uses) {
    const auto line = static_cast<std::uint64_t>(use.line);
    const auto reaches = [&](const ptx::Origin& origin) {
      return origin.line.file == first.file && origin.line.number >= line;
    };
    if (use.file == decoder_.module.file(first.file) && line >= first.number &&
        std::any_of(body_.origins.begin(), body_.origins.end(), reaches)) {
      decoder_.warned_of[number_] = decoder_.add_named(
          {.space = Space::local, .name = use.note, .declared_at = Location{use.file, use.line}});
      return;
    }
  }
}

/// A function may take the address of its parameter.
void Expansion::copy_parameters_to_memory() {
  std::set<std::size_t> copied;
  for (const ptx::Instruction& instruction : body_.instructions) {
    if (!instruction.name.starts_with("mov") || instruction.operands.size() != 2) continue;
    const Operand& source = instruction.operands[1];
    if (!is_variable(source) || source.index >= function_.parameters.size() ||
        !copied.insert(source.index).second)
      continue;
    std::uint64_t offset = 0;
    for (const RowId word : words_of(source)) {
      emit_word_store(builder_,
                      frame_.address_of(source.index, std::exchange(offset, offset + word_bytes)),
                      word);
    }
  }
}

void Expansion::emit_breakpoint() {
  const std::optional<Location>& wanted = decoder_.decoding.breakpoint;
  if (!wanted || has_breakpoint_ || !decoder_.code.sites[builder_.site].is_own) return;
  const Location& here = decoder_.code.locations[location_];
  if (here.line != wanted->line || here.file != wanted->file) return;
  has_breakpoint_ = true;
  builder_.emit(Role::other, reach_breakpoint);
  for (std::size_t index = 0; index < body_.registers.size(); ++index) {
    for (const RowId row : rows_of_register(index)) builder_.row_kinds[row].is_kept = true;
  }
}

/// `call (results), function, (arguments), prototype`, where only the function is always there.
void Expansion::emit_call(Statement& statement) {
  const std::size_t position = statement[0].kind == Operand::Kind::list ? 1 : 0;
  const auto words_in_list = [&](std::size_t index) {
    Rows rows;
    if (index >= statement.size()) return rows;
    for (const Operand& part : statement[index].parts) rows = rows + words_of(part);
    return rows;
  };
  const Rows results = position == 1 ? words_in_list(0) : Rows{};
  const Rows arguments = words_in_list(position + 1);
  const Operand& target = statement[position];
  const auto known = decoder_.module.functions().find(target.name);
  if (known == decoder_.module.functions().end()) {
    for (const ptx::Function* function : decoder_.module.pointed_at())
      decoder_.keep_out_of_line(*function);
  } else {
    const ptx::Function& callee = known->second;
    if (callee.text.empty()) return call_builtin(builder_, callee.name, results, arguments);
    if (callee.is_kernel || words_in(callee.parameters) != arguments.size() ||
        words_in(callee.results) != results.size()) {
      statement.refuse();
    }
    const auto& stack = decoder_.stack;
    if (std::count(stack.begin(), stack.end(), &callee) == 0 && stack.size() < deepest_expansion &&
        decoder_.code.ops.size() < most_ops_to_expand && builder_.guard == Op::always) {
      return Expansion(decoder_, callee, arguments + results, location_).emit();
    }
    decoder_.keep_out_of_line(callee);
  }
  const Rows address = statement.read(target, ptx::b64);
  builder_.move(decoder_.transfer_rows(arguments.size()), arguments);
  builder_.emit(Role::other, call_function, {}, address).immediate = arguments.size();
  builder_.move(results, decoder_.transfer_rows(results.size()));
}

/// Unoptimised, every `return` is a jump to the last instruction. So is the closing brace.
bool Expansion::is_return_statement(const ptx::Instruction& instruction, std::size_t index) const {
  const std::size_t last = body_.instructions.size() - 1;
  return function_.is_kernel && instance_.source != nullptr && instruction.name == "bra.uni" &&
         index + 1 < last && instruction.operands.size() == 1 &&
         instruction.operands[0].index == last &&
         decoder_.text_of(location_).find("return") != std::string::npos;
}

void Expansion::emit_instruction(const ptx::Instruction& instruction, std::size_t index) {
  Statement statement(builder_, *this, instruction);
  if (!instruction.is_readable) statement.refuse();
  if (instruction.guard) {
    Operand guard = *instruction.guard;
    const bool is_negated = std::exchange(guard.negated, false);
    builder_.guard = statement.read(guard, ptx::pred)[0];
    builder_.guard_flip = is_negated ? all_lanes : 0;
  }
  const std::string_view opcode = statement.opcode();
  if (opcode == "call") return emit_call(statement);
  if (opcode == "ret") return builder_.jump(label(body_.instructions.size()));
  if (is_return_statement(instruction, index)) builder_.emit(Role::guard, note_return);
  if (instance_.source != nullptr && decoder_.code.sites[builder_.site].is_own) {
    subscripts_.follow(instruction, statement);
    if ((opcode == "div" || opcode == "rem") && !statement.has_float_type() &&
        statement[2].kind == Operand::Kind::reg) {
      const Rows divisor = rows_of_register(statement[2].index);
      builder_.emit(Role::guard, guard_divisor, {}, divisor).form.result =
          type_of_register(statement[2].index);
    }
  }
  if (instruction.name == "add.u64" && statement[2].kind == Operand::Kind::number) {
    if (const std::optional<Rows> local = frame_.address_of(statement[1], statement.number(2))) {
      return builder_.move(statement.write(statement[0], ptx::b64), *local);
    }
  }
  std::vector<Op>& ops = decoder_.code.ops;
  const auto first = static_cast<std::ptrdiff_t>(ops.size());
  decode(statement);
  // Moves are not counted, since ptxas removes nearly all of them.
  const auto counted = std::find_if(ops.begin() + first, ops.end(),
                                    [](const Op& op) { return op.role != Role::move; });
  if (counted != ops.end()) counted->is_counted = true;
}

void Expansion::emit() {
  decoder_.stack.push_back(&function_);
  find_warning();
  if (!function_.is_kernel) copy_parameters_to_memory();
  std::vector<bool> is_target(body_.instructions.size() + 1);
  for (const ptx::Instruction& instruction : body_.instructions) {
    for (const Operand& operand : instruction.operands) {
      for (const Operand& part : operand.parts)
        is_target[part.kind == Operand::Kind::label ? part.index : 0] = true;
      is_target[operand.kind == Operand::Kind::label ? operand.index : 0] = true;
    }
  }
  for (std::size_t index = 0; index < body_.instructions.size(); ++index) {
    if (decoder_.code.sites.size() > most_ops) refuse_size();
    set_site(index);
    if (is_target[index]) builder_.place_label(label(index));
    emit_breakpoint();
    try {
      emit_instruction(body_.instructions[index], index);
    } catch (const ptx::Unsupported& refusal) {
      builder_.emit(Role::leave, refuse_to_run).immediate =
          decoder_.add_named({.name = refusal.what()});
    }
    builder_.guard = Op::always;
    builder_.guard_flip = 0;
  }
  builder_.place_label(label(body_.instructions.size()));
  decoder_.stack.pop_back();
}

}  // namespace warpbook::emulator
// NOLINTEND(misc-no-recursion)
