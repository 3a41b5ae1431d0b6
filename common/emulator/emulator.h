/// @file
/// How a harness steers the emulator and collects its findings. Kernels need none of this.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "common/cuda/card_constants.h"
#include "common/report/report.h"

namespace warpbook::emulator {

/// A change to every launch. A checker can test a suspicion by seeing whether one cures a failure.
enum class Experiment {
  none,
  swap_grid,    ///< The grid's x and y change places.
  swap_reach,   ///< How many threads the grid spans along x and along y change places.
  grow_grid,    ///< The grid gets one more block along x, and along y if it has rows of threads.
  limits_only,  ///< Launches are checked against the limits, but do not run.
  values_only,  ///< They run once, which finds bad addresses, but no race or unwritten value.
  blind_host,   ///< An answer's host code is shown nonsense in place of the device's data.
};

/// A line at which to show one thread's variables.
struct Breakpoint {
  Location location;
  Extent block{};
  Extent thread{};
};

struct Options {
  /// A launch with more accesses than this is counted, and checked for races in global memory, on a
  /// sample of its blocks. Every block still runs, with all the other checks.
  std::uint64_t traced_accesses = 24'000'000;
  /// A whole program's launches get every check until their Grid::work comes to this much. Later
  /// ones get fewer.
  std::uint64_t checked_work = 3'000'000'000;
  /// A block whose warps go round their loops more often than this, together, is stopped.
  std::uint64_t loop_iterations = 100'000'000;
  /// This many launches of each report get maps of which thread touches which element.
  std::uint64_t mapped_launches = 0;
  /// Whether each new fault also goes to standard error.
  bool print_faults = true;
  /// Whether to look for what is probably a mistake too. That needs a whole program, from its start
  /// to its end.
  bool warns = false;
  Experiment experiment = Experiment::none;
  /// 0 runs blocks and warps in order. Any other number seeds a schedule that interleaves them.
  std::uint64_t schedule = 0;
  std::optional<Breakpoint> breakpoint{};
  /// Each launch that is counted gets an Estimate for each of these.
  std::vector<CardConstants> cards{};
  std::string ptxas{};  ///< The program that counts a kernel's registers for those cards.
  /// Unless it is 0, a launch stops taking blocks after about this many instructions. That is
  /// enough for an estimate, but leaves its results unfinished.
  std::uint64_t most_instructions = 0;
};

/// A program whose environment names a file here writes its report to it, however it ends.
inline constexpr const char* report_variable = "WARPBOOK_REPORT";
/// These override the Options of the same names.
inline constexpr const char* traced_accesses_variable = "WARPBOOK_TRACED_ACCESSES";
inline constexpr const char* checked_work_variable = "WARPBOOK_CHECKED_WORK";
inline constexpr const char* loop_iterations_variable = "WARPBOOK_LOOP_ITERATIONS";
inline constexpr const char* mapped_launches_variable = "WARPBOOK_MAPPED_LAUNCHES";
inline constexpr const char* schedule_variable = "WARPBOOK_SCHEDULE";
/// How many multiprocessors the device says that it has.
inline constexpr const char* multiprocessors_variable = "WARPBOOK_MULTIPROCESSORS";

/// Gives the device the limits of another compute capability, such as 75, in place of 8.0's
/// and 9.0's.
inline constexpr const char* capability_variable = "WARPBOOK_CAPABILITY";

/// While one lives, the device has as many multiprocessors as the largest of these cards, so that a
/// program which asks sizes its grids for them. A count that the environment gives already stays.
class MultiprocessorsOf {
 public:
  explicit MultiprocessorsOf(const std::vector<CardConstants>& cards) {
    int most = cards.empty() ? current_ : 0;
    for (const CardConstants& card : cards)
      most = std::max(most, static_cast<int>(card.multiprocessors));
    set(most);
  }
  ~MultiprocessorsOf() { set(before_); }
  MultiprocessorsOf(const MultiprocessorsOf&) = delete;
  MultiprocessorsOf& operator=(const MultiprocessorsOf&) = delete;

 private:
  static void set(int count) {
    if (current_ == 0 && std::getenv(multiprocessors_variable) != nullptr) return;
    current_ = count;
    count == 0 ? unsetenv(multiprocessors_variable)
               : setenv(multiprocessors_variable, std::to_string(count).c_str(), 1);
  }

  static inline int current_ = 0;  ///< The innermost one's, or 0.
  int before_ = current_;
};

/// False in a GPU build, where the rest of this header does nothing.
bool is_present();

void configure(const Options& options);

/// Everything since the last call.
Report take_report();

/// Runs after host code has crashed and its fault has joined the report. The process then ends.
void on_crash(const std::function<void()>& handler);

/// The part of an allocation that kernels are meant to use, and what for.
struct BufferUse {
  const void* start;
  std::size_t bytes;
  std::string name;
  std::size_t element_bytes;
  std::size_t row_length;      ///< In elements. Lets a message give the row and column.
  bool is_output;              ///< An output counts as uninitialised, and an input as read-only.
  bool holds_columns = false;  ///< Whether each of those rows is a column of the matrix.
  bool is_in_place = false;    ///< An input that may be written.
};

void describe_buffer(const BufferUse& use);

}  // namespace warpbook::emulator
