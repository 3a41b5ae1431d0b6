#pragma once

#include "common/verify/call.h"

/// Whether this build has NPP, NVIDIA's library for images.
bool has_npp();

/// Puts a 5 x 5 filter's weights where NPP wants them, and gives the call that uses them.
warpbook::Call set_up_npp(const warpbook::Arguments& given);
