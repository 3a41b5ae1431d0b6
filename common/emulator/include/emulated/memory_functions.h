/// @file
/// Gives a program's own `memcpy` and `memmove` calls other names. clang copies a `float4` by
/// calling `memcpy` too, and only that copy has to be aligned.
#pragma once

#include <stddef.h>

extern "C" {
void* memcpy(void* to, const void* from, size_t bytes) noexcept __asm__("warpbook_copy_bytes");
void* memmove(void* to, const void* from, size_t bytes) noexcept __asm__("warpbook_copy_bytes");
}

#include <string.h>
