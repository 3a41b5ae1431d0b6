/// @file
/// A fault whose source lines have not been looked up yet.
#pragma once

#include <string>
#include <vector>

#include "common/emulator/include/emulated/services.h"
#include "common/emulator/trace/sites.h"

namespace warpbook::emulator {

/// A place to point at: a known line, or else a backtrace that leads to one.
struct Mark {
  Mark(Place known, std::string remark) : place(known), note(std::move(remark)) {}
  Mark(Backtrace calls, std::string remark)
      : backtrace(std::move(calls)), note(std::move(remark)) {}

  Place place{};
  Backtrace backtrace;
  std::string note;
};

/// One mistake can show in several ways. Where a launch has findings of a more basic kind, those
/// of a later kind are most likely its consequences, and are dropped.
enum class Precedence { basic, race, unwritten_shared };

struct Finding {
  std::string kind;
  std::string message;
  std::vector<Mark> marks;
  std::string advice{};
  Precedence precedence = Precedence::basic;
};

}  // namespace warpbook::emulator
