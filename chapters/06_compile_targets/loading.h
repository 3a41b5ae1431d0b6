// The sections on how code reaches the GPU.
#pragma once

#include "common/chapter/lab.h"

void time_the_loading(warpbook::Lab& lab);
void time_the_launches(warpbook::Lab& lab);
void provoke_the_failures(warpbook::Lab& lab);
