/// @file
/// The file and line of a call, without a macro.
#pragma once

namespace warpbook {

/// As a default argument, `CallSite::here()` is the place of the call. It stands in for
/// `std::source_location`, which clang 14 lacks.
struct CallSite {
  const char* file;
  int line;

  static constexpr CallSite here(const char* file = __builtin_FILE(), int line = __builtin_LINE()) {
    return {file, line};
  }
};

}  // namespace warpbook
