/// @file
/// Many programs include the driver API's header and never call it. The emulator lacks that API.
#pragma once
#pragma GCC system_header

#include <stdint.h>

#define CUDA_VERSION 13000
