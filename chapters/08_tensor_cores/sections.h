// The chapter's experiments.
#pragma once

#include "common/chapter/lab.h"

inline constexpr warpbook::Needs ampere{80};
inline constexpr warpbook::Needs hopper{.capability = 90, .exactly = true, .or_emulator = true};

// ladder.cpp
std::vector<std::string> step_names();
void time_the_steps(warpbook::Lab& lab);
void try_other_shapes(warpbook::Lab& lab);
void try_drawn_shapes(warpbook::Lab& lab);
void sweep_the_sizes(warpbook::Lab& lab);
void draw_the_banks(warpbook::Lab& lab);
void check_the_edges(warpbook::Lab& lab);

// pictures.cpp
void draw_the_fragments(warpbook::Lab& lab);

// accuracy.cpp
void time_the_split(warpbook::Lab& lab);
void sweep_the_errors(warpbook::Lab& lab);
void break_the_split(warpbook::Lab& lab);
