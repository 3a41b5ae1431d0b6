#pragma once

#include "common/chapter/lab.h"

// The tables of pytorch/warpbook_torch/compare.py. They need a GPU, and that package.
void compare_with_pytorch(warpbook::Lab& lab);
