#include <fmt/format.h>

#include "common/emulator/rewrite/passes.h"

namespace warpbook::emulator {
namespace {

/// The declaration that holds the qualifier at `index`, without its semicolon.
TokenRange declaration_around(const Tokens& tokens, int index) {
  int first = index;
  while (tokens.beside(index, first - 1)) {
    const int open = tokens.partner(first - 1).value_or(0);
    if (tokens.is(first - 1, ")") && is_attribute(tokens, open - 1)) {
      first = open - 1;
    } else if (tokens.spell(first - 2, "::")) {
      first -= 2;
    } else if (tokens.is_word(first - 1)) {
      --first;
    } else {
      break;
    }
  }
  int end = index;
  while (tokens.beside(index, end) && !tokens.is_any(end, {";", ")", "}"})) end = tokens.skip(end);
  return {first, end};
}

bool has_word(const Tokens& tokens, TokenRange range, std::string_view word) {
  for (int index = range.first; index < range.end; index = tokens.skip(index)) {
    if (tokens.is(index, word)) return true;
  }
  return false;
}

/// The variables' names. Each is the last word of its declarator, outside brackets.
std::vector<TokenRange> declared_names(const Tokens& tokens, TokenRange declaration) {
  std::vector<TokenRange> names;
  for (const TokenRange& declarator : tokens.split_at_commas(declaration)) {
    std::optional<TokenRange> name;
    for (int index = declarator.first; index < declarator.end && !tokens.is(index, "=");
         index = tokens.skip(index)) {
      if (name && tokens.spell(index - 2, "##")) {
        name->end = index + 1;
      } else if (tokens.is_word(index) && !is_attribute(tokens, index)) {
        name = {index, index + 1};
      }
    }
    if (name) names.push_back(*name);
  }
  return names;
}

/// Wraps the declaration in a struct, from which the compiler can tell each variable's type.
void rewrite_shared(const Tokens& tokens, int qualifier, Edits& edits) {
  const TokenRange declaration = declaration_around(tokens, qualifier);
  const std::vector<TokenRange> names = declared_names(tokens, declaration);
  if (names.empty() || names.back().first <= qualifier) return;
  const bool dynamic = has_word(tokens, declaration, "extern");
  const std::string holder = tokens.spelling(names.front());

  edits.insert_before(declaration.first, fmt::format("struct WARPBOOK_HOLDER({}) {{ ", holder));
  for (int index = declaration.first; index < declaration.end; index = tokens.skip(index)) {
    if (tokens.is_any(index, {"__shared__", "__device__", "extern", "static"})) {
      edits.replace(index, "");
    }
    if (dynamic && tokens.spell(index, "[]")) edits.insert_after(index, "1");
  }
  edits.insert_after(declaration.end - 1, "; }");
  for (const TokenRange& name : names) {
    edits.insert_after(declaration.end - 1,
                       fmt::format("; WARPBOOK_{}_SHARED({}, {})", dynamic ? "DYNAMIC" : "STATIC",
                                   holder, tokens.spelling(name)));
  }
}

/// Whether the qualifier is followed by a parameter list before any initialiser.
bool declares_function(const Tokens& tokens, int qualifier) {
  for (int index = qualifier; tokens.beside(qualifier, index); index = tokens.skip(index)) {
    if (tokens.is(index, "operator")) return true;
    if (tokens.is(index, "(") && !is_attribute(tokens, index - 1)) return true;
    if (tokens.is_any(index, {";", "=", "{"})) return false;
  }
  return true;
}

void announce_variables(const Tokens& tokens, int qualifier, Edits& edits) {
  if (declares_function(tokens, qualifier)) return;
  const TokenRange declaration = declaration_around(tokens, qualifier);
  const bool is_template = tokens.is(declaration.first - 1, ">");
  const bool is_lambda = tokens.is(declaration.first - 1, "]");
  if (is_template || is_lambda || !tokens.is(declaration.end, ";")) return;
  for (const std::string_view word : {"extern", "constexpr", "__shared__"}) {
    if (has_word(tokens, declaration, word)) return;
  }
  const bool constant = has_word(tokens, declaration, "__constant__");
  for (const TokenRange& name : declared_names(tokens, declaration)) {
    edits.insert_after(declaration.end,
                       fmt::format(" WARPBOOK_VARIABLE({}, {});", tokens.spelling(name), constant));
  }
}

}  // namespace

void rewrite_variables(const Tokens& tokens, Edits& edits) {
  const auto is_space = [&](int index) {
    return tokens.is_any(index, {"__device__", "__constant__", "__managed__"});
  };
  for (int index = 0; index < tokens.size(); ++index) {
    if (tokens[index].in_head) continue;
    if (tokens.is(index, "__shared__")) rewrite_shared(tokens, index, edits);
    if (is_space(index) && !is_space(index + 1)) announce_variables(tokens, index, edits);
    // A macro cannot hide this one: the standard library has `__attribute__((__noinline__))`.
    if (tokens.is(index, "__noinline__") && !tokens.is(index - 1, "(")) edits.replace(index, "");
  }
}

}  // namespace warpbook::emulator
