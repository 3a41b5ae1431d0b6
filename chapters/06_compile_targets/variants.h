// The subject, compiled in one way, by the real compiler.
#pragma once

#include <string>
#include <vector>

#include "common/chapter/lab.h"
#include "common/cuda/nvcc.h"

struct Variant {
  std::string name;
  int target;
  std::vector<std::string> flags{};
  warpbook::Nvcc::Output output = warpbook::Nvcc::Output::machine_code;

  // Compiles it, the first time that it is asked for.
  [[nodiscard]] const warpbook::Compiled& compiled() const;

  // What ptxas said of one kernel, now or in the recording.
  [[nodiscard]] warpbook::Resources resources(warpbook::Lab& lab, const std::string& kernel) const;

  // "needs a newer driver", if there is a GPU and it cannot load this.
  [[nodiscard]] std::optional<std::string> obstacle(const warpbook::Lab& lab) const;

  // A step that runs one of its kernels on (in, out, count).
  [[nodiscard]] warpbook::Step step(const char* kernel) const;
};

// nvcc's release, now or in the recording. If there is none, it says so and returns nothing.
std::string toolkit_release(warpbook::Lab& lab);

// Every target that nvcc offers, now or in the recording.
std::vector<int> offered_targets(warpbook::Lab& lab);

// The GPU's own target, or the newest before it that nvcc offers. With no GPU, the oldest.
int own_target(warpbook::Lab& lab);
