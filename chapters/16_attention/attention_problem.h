// What the chapter's steps must compute.
#pragma once

#include "chapters/16_attention/steps/attention.h"
#include "common/verify/call.h"

// What a problem's extents, which are heads, queries and keys, leave open.
struct Kind {
  int width;
  bool is_causal;
  int group = 1;

  auto operator<=>(const Kind&) const = default;  // NOLINT(modernize-use-nullptr): it has no 0.
};

const warpbook::Problem& attention_problem(Kind kind);

warpbook::Call call_of(Kind kind, const std::function<void(const Attention&)>& step);
