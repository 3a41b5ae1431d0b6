#include "common/emulator/rewrite/passes.h"

namespace warpbook::emulator {
namespace {

bool opens_launch(const Tokens& tokens, int index) {
  return tokens.spell(index, "<<<") && !tokens[index].in_head && !tokens.is(index - 1, "operator");
}

/// The first token of the `>>>` that closes the launch. The configuration may hold a `>>>` of its
/// own, from nested templates, so the last one in the statement counts.
std::optional<int> closing_chevrons(const Tokens& tokens, int open) {
  std::optional<int> close;
  for (int index = open + 3; tokens.beside(open, index); index = tokens.skip(index)) {
    if (tokens.is_any(index, {";", ")", "}"}) || opens_launch(tokens, index)) break;
    if (tokens.spell(index, ">>>")) close = index;
  }
  return close;
}

/// The `<` that opens the template arguments that end at `close`.
std::optional<int> opening_angle(const Tokens& tokens, int close) {
  int depth = 0;
  for (int index = close; tokens.beside(close, index) && !tokens.is(index, ";"); --index) {
    if (tokens.is_any(index, {")", "]", "}"})) index = tokens.partner(index).value_or(index);
    if (tokens.is(index, ">") && !tokens.is(index - 1, "-")) ++depth;
    if (tokens.is(index, "<") && --depth == 0) return index;
  }
  return std::nullopt;
}

bool is_name(const Tokens& tokens, int anchor, int index) {
  return tokens.is_word(index) && tokens.beside(anchor, index) &&
         !tokens.is_any(index,
                        {"if", "else", "for", "while", "do", "switch", "return", "constexpr"});
}

/// The first token of one link in the kernel's name, such as `scale<float>`, `table[2]` or
/// `(*pointer)`, given the token after it.
int start_of_link(const Tokens& tokens, int end) {
  int start = end;
  while (tokens.beside(end, start - 1)) {
    const int last = start - 1;
    if (is_name(tokens, end, last)) return last;
    // In `if (wide) (*pointer)<<<...`, the first brackets belong to the statement.
    if (tokens.is(last, ")") && start != end) break;
    std::optional<int> open;
    if (tokens.is(last, ">")) open = opening_angle(tokens, last);
    if (tokens.is_any(last, {")", "]"})) open = tokens.partner(last);
    if (!open) break;
    start = *open;
  }
  return start;
}

/// The first token of the expression that names the kernel, or `open` if there is none.
int start_of_kernel(const Tokens& tokens, int open) {
  int start = start_of_link(tokens, open);
  while (true) {
    const int link = tokens.is(start - 1, "template") ? start - 1 : start;
    int joint = link - 2;
    if (tokens.is(link - 1, ".")) {
      joint = link - 1;
    } else if (tokens.spell(joint, "::") && tokens.is(joint - 1, ")")) {
      return joint;
    } else if (!tokens.spell(joint, "::") && !tokens.spell(joint, "->") &&
               !tokens.spell(joint, "##")) {
      return start;
    }
    start = start_of_link(tokens, joint);
  }
}

}  // namespace

void rewrite_launches(const Tokens& tokens, Edits& edits) {
  for (int open = 0; open < tokens.size(); ++open) {
    if (!opens_launch(tokens, open)) continue;
    const std::optional<int> close = closing_chevrons(tokens, open);
    if (!close) continue;  // Malformed: the compiler will say so, at the right line.

    if (const int kernel = start_of_kernel(tokens, open); kernel != open) {
      edits.insert_before(kernel, " WARPBOOK_KERNEL(");
      edits.replace({open, open + 3}, ").with(");
    } else {
      edits.replace({open, open + 3}, " WARPBOOK_CHEVRONS(");
    }
    edits.replace({*close, *close + 3}, ")");
    open = *close;
  }
}

}  // namespace warpbook::emulator
