/// @file
/// How many registers a kernel's threads need on a card. PTX does not say: ptxas decides.
#pragma once

#include <map>
#include <string>

namespace warpbook::emulator {

struct Registers {
  int count = 32;  ///< A guess, until ptxas has been asked.
  int target = 0;  ///< The compute capability that it compiled for, or 0.
};

/// By the kernel's name. It compiles only `kernel`, unless that is empty. If ptxas does not know
/// the target, or cannot compile the text for it, the PTX's own target serves.
std::map<std::string, Registers> count_registers(const std::string& ptxas, const std::string& ptx,
                                                 const std::string& kernel, int capability);

}  // namespace warpbook::emulator
