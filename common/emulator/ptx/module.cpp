#include "common/emulator/ptx/module.h"

#include <filesystem>

#include "common/emulator/ptx/body.h"
#include "common/emulator/ptx/declarations.h"
#include "common/emulator/ptx/private_names.h"

namespace warpbook::ptx {
namespace {

std::vector<Variable> take_parameters(Lexer& lexer) {
  std::vector<Variable> parameters;
  if (!lexer.accept("(")) return parameters;
  while (!lexer.accept(")")) {
    if (!parameters.empty()) lexer.expect(",");
    parameters.push_back(take_variable(lexer));
    if (parameters.back().space != StateSpace::param) lexer.fail("a parameter");
  }
  return parameters;
}

}  // namespace

bool is_unoptimised(std::string_view text) {
  const std::size_t start = std::min(text.find("\n.target"), text.size() - 1) + 1;
  return text.substr(start, text.find('\n', start) - start).find("debug") != std::string_view::npos;
}

Module::Module(std::vector<std::string> texts) {
  for (std::string& text : texts) {
    const std::uint64_t number = units_.size();
    if (number > 0) text = with_private_names_marked(text, "$file" + std::to_string(number));
    is_unoptimised_ = ptx::is_unoptimised(text);
    for (const char* sign : {"\n.target sm_90", "wgmma.", "cp.async.bulk", "::cluster"})
      is_for_hopper_ |= text.find(sign) != std::string::npos;
    units_.push_back({std::move(text), number << 32});
    for (Lexer lexer(units_.back().text); !lexer.at_end();) {
      if (!lexer.accept(";")) take_directive(lexer);
    }
  }
}

void Module::take_directive(Lexer& lexer) {
  if (!lexer.at_directive()) lexer.fail("a directive");
  const bool is_extern = lexer.accept(".extern");
  const std::string_view word = lexer.peek();
  if (word == ".entry" || word == ".func") return take_function(lexer);
  if (lexer.at_directive() && state_space_named(word.substr(1))) {
    Variable variable = take_variable(lexer);
    variable.is_extern = is_extern;
    Variable& known = variables_.try_emplace(variable.name, variable).first->second;
    if (!is_extern) known = variable;
    return;
  }
  lexer.take();
  if (word == ".version" || word == ".address_size") {
    lexer.take();
  } else if (word == ".target") {
    do {
      lexer.take();
    } while (lexer.accept(","));
  } else if (word == ".file") {
    const std::uint64_t number = lexer.take_integer();
    files_[units_.back().first_file + number] =
        std::filesystem::path(lexer.take_string()).lexically_normal();
    while (lexer.accept(",")) lexer.take_integer();
  } else if (word == ".section") {
    const std::string_view name = lexer.take();
    units_.back().sections[name] = lexer.take_braces();
  } else if (word != ".visible" && word != ".weak" && word != ".common") {
    lexer.skip_statement();
  }
}

void Module::take_function(Lexer& lexer) {
  Function function{.name = {}, .is_kernel = lexer.take() == ".entry"};
  function.results = take_parameters(lexer);
  function.name = lexer.take_name();
  function.parameters = take_parameters(lexer);
  while (lexer.at_directive()) {
    const std::string_view word = lexer.take();
    if (word == ".pragma") lexer.skip_statement();
    std::uint64_t product = 1;
    if (word == ".reqnctapercluster") function.cluster = {1, 1, 1};
    for (std::size_t axis = 0; lexer.at_number(); ++axis) {
      const std::uint64_t extent = lexer.take_integer();
      if (word == ".reqnctapercluster" && axis < function.cluster.size())
        function.cluster[axis] = extent;
      product *= extent;
      lexer.accept(",");
    }
    if (word == ".maxntid" || word == ".reqntid") function.max_threads = product;
  }
  if (lexer.accept(";")) {
    functions_.try_emplace(function.name, function);
  } else {
    function.text = lexer.take_braces();
    if (defining_units_.emplace(function.name, &units_.back()).second)
      functions_[function.name] = function;
  }
}

const std::vector<const Function*>& Module::pointed_at() {
  if (pointed_at_) return *pointed_at_;
  std::set<std::string_view> names;
  for (const auto& [name, variable] : variables_) {
    for (const Variable::Pointer& pointer : variable.pointers) names.insert(pointer.symbol);
  }
  for (const auto& [name, function] : functions_) {
    if (function.text.empty()) continue;
    for (const Instruction& instruction : body_of(function).instructions) {
      if (instruction.name.starts_with("call")) continue;
      for (const Operand& operand : instruction.operands) names.insert(operand.name);
    }
  }
  std::vector<const Function*> found;
  for (const auto& [name, function] : functions_) {
    if (names.contains(name) && !function.is_kernel && !function.text.empty()) {
      found.push_back(&function);
    }
  }
  return pointed_at_.emplace(std::move(found));
}

const Body& Module::body_of(const Function& function) {
  if (bodies_.contains(&function)) return bodies_.at(&function);
  Body body = parse_body(function);
  for (Origin& origin : body.origins)
    origin.line.file += defining_units_.at(function.name)->first_file;
  return bodies_[&function] = std::move(body);
}

const DebugInfo& Module::debug_info() {
  if (!debug_info_) {
    auto all = std::make_unique<DebugInfo>();
    for (auto& [text, first_file, sections] : units_) {
      all->add(sections[".debug_abbrev"], sections[".debug_info"], sections[".debug_loc"],
               first_file);
    }
    debug_info_ = std::move(all);
  }
  return *debug_info_;
}

std::string Module::file(std::uint64_t number) const {
  const auto found = files_.find(number);
  return found == files_.end() ? "" : found->second;
}

}  // namespace warpbook::ptx
