#include <fmt/format.h>

#include "common/emulator/rewrite/passes.h"

namespace warpbook::emulator {
namespace {

struct KernelDefinition {
  TokenRange parameters{0, 0};
  std::string launch_bounds;
  int body = 0;  ///< The opening brace.
};

std::optional<KernelDefinition> definition_at(const Tokens& tokens, int qualifier) {
  KernelDefinition kernel;
  for (int index = qualifier; tokens.beside(qualifier, index) && !tokens.is(index, ";");
       index = tokens.skip(index)) {
    const TokenRange inside{index + 1, tokens.skip(index) - 1};
    if (tokens.is(index, "{")) {
      kernel.body = index;
      return kernel;
    }
    if (!tokens.is(index, "(")) continue;
    if (tokens.is(index - 1, "__launch_bounds__")) kernel.launch_bounds = tokens.spelling(inside);
    if (!is_attribute(tokens, index - 1)) kernel.parameters = inside;
  }
  return std::nullopt;
}

/// The name of a parameter that is plainly a pointer: `T* name` or `T name[]`.
std::optional<std::string_view> pointer_name(const Tokens& tokens, TokenRange parameter) {
  const auto is_qualifier = [&](int index) {
    return tokens.is_any(index, {"const", "volatile", "__restrict__", "__restrict"});
  };
  int name = parameter.first;
  while (name + 1 < parameter.end && !tokens.is_any(name + 1, {"=", "[", "("})) ++name;
  if (name == parameter.first || !tokens.is_word(name) || is_qualifier(name)) return std::nullopt;
  int before = name - 1;
  while (is_qualifier(before)) --before;
  const bool pointer = tokens.is(before, "*");
  const bool array = before >= parameter.first && tokens.is(name + 1, "[");
  return pointer || array ? std::optional(tokens[name].text) : std::nullopt;
}

std::string introduction(const Tokens& tokens, const KernelDefinition& kernel) {
  std::string text = fmt::format(" WARPBOOK_INTRODUCE({})", kernel.launch_bounds);
  for (int index = kernel.parameters.first; index < kernel.parameters.end; ++index) {
    // With an #if in the list, there is no telling which parameters exist.
    if (!tokens.beside(kernel.body, index)) return text + "{}";
  }
  text += "{";
  for (const TokenRange& parameter : tokens.split_at_commas(kernel.parameters)) {
    if (const auto name = pointer_name(tokens, parameter)) {
      text += fmt::format(" WARPBOOK_PARAMETER({});", *name);
    }
  }
  return text + " }";
}

}  // namespace

void mark_loop_heads(const Tokens& tokens, Edits& edits) {
  for (int index = 0; index < tokens.size(); ++index) {
    const bool loop_follows = tokens.is_any(index + 1, {"do", "while"}) ||
                              (tokens.is(index + 1, "for") && tokens.spell(index + 2, "(;"));
    if (tokens.is(index, "{") && loop_follows)
      edits.insert_before(index + 1, "WARPBOOK_LOOP_HEAD(); ");
  }
}

void rewrite_kernels(const Tokens& tokens, Edits& edits) {
  for (int qualifier = 0; qualifier < tokens.size(); ++qualifier) {
    if (!tokens.is(qualifier, "__global__")) continue;
    const std::optional<KernelDefinition> kernel = definition_at(tokens, qualifier);
    if (!kernel) continue;
    edits.insert_after(kernel->body, introduction(tokens, *kernel));
    for (int index = kernel->body; index < tokens.skip(kernel->body); ++index) {
      if (tokens.is(index, "return") && tokens.is(index + 1, ";")) {
        edits.insert_after(index, " WARPBOOK_RETURN()");
      }
    }
  }
}

}  // namespace warpbook::emulator
