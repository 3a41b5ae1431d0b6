#pragma once

#include "common/chapter/lab.h"

// Diagrams of small runs.
void draw_small_runs(warpbook::Lab& lab);

// Filters the file that --image names, and saves the results where --save-in says.
void filter_a_photo(warpbook::Lab& lab);
