#pragma once

#include "common/chapter/lab.h"

void draw_small_rows(warpbook::Lab& lab);
