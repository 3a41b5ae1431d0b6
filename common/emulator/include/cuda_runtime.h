/// @file
/// Stands in for the CUDA language and runtime. As under nvcc, every `.cu` file gets it first.
#pragma once
#pragma GCC system_header

#include "emulated/memory_functions.h"

// nvcc's own header brings these in, and programs rely on it.
#include <assert.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "cuda_runtime_api.h"
#include "device_launch_parameters.h"
#include "emulated/api_overloads.h"
#include "emulated/atomics.h"
#include "emulated/declarations.h"
#include "emulated/intrinsics.h"
#include "emulated/launch.h"
#include "emulated/math.h"
#include "emulated/synchronise.h"
