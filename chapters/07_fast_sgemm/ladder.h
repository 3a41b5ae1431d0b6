// The chapter's steps, and the section that compares them.
#pragma once

#include "common/chapter/lab.h"

inline constexpr const char* cublas_name = "cublasSgemm";

// The chapter's steps in order, or other steps, and then cuBLAS as their baseline.
warpbook::Study ladder(const std::string& name);
warpbook::Study against_cublas(const std::string& name, std::vector<warpbook::Step> steps);

void time_the_steps(warpbook::Lab& lab);
