#pragma once

#include "common/chapter/lab.h"

void draw_the_masks(warpbook::Lab& lab);
