// The chapter's last steps, each with its problem.
#pragma once

#include "chapters/15_softmax/row_problems.h"
#include "chapters/15_softmax/steps/steps.h"
#include "common/chapter/lab.h"

inline constexpr warpbook::Needs clusters{.capability = 90, .exactly = true, .or_emulator = true};

// Clusters, if the device has them.
Reach reach_of(const warpbook::Lab& lab);

// `number` is float32 or bfloat16.
const warpbook::Problem& softmax_in(warpbook::Number number);
warpbook::Call softmax_call(warpbook::Number number, Reach reach);

// Its one step is called layer-norm, rms-norm or fused.
warpbook::Study norm_study(Norm norm, warpbook::Number number, Reach reach);

// "FP32" or "BF16".
std::string name_of(warpbook::Number number);
