#include "common/verify/room.h"

#include <fmt/format.h>
#include <unistd.h>

#include "common/base/text.h"
#include "common/cuda/architectures.h"
#include "common/emulator/emulator.h"

namespace warpbook {
namespace {

/// About how many memory accesses a simple kernel makes.
double accesses(const Problem& problem, const Shape& shape) {
  return problem.bytes(shape) / sizeof(float) + problem.operations(shape);
}

}  // namespace

std::optional<std::string> shortage_of_memory(const Problem& problem, const Shape& shape) {
  const auto shortage = [&](double needed, const char* where, double available) {
    return fmt::format("{} needs {} {}, where {} is available. Choose a smaller --size.",
                       problem.describe(shape), byte_size(needed), where, byte_size(available));
  };
  double bytes = 0;
  for (const Layout& layout : problem.layouts(shape))
    bytes += static_cast<double>(layout.size()) * static_cast<double>(bytes_of(layout.number));
  const auto on_device = static_cast<double>(free_device_bytes());
  if (bytes > on_device) {
    return shortage(bytes, emulator::is_present() ? "on the emulated device" : "on the GPU",
                    on_device);
  }
  constexpr double host_copies = 3;  // The inputs, the reference and what comes back.
  const double on_host =
      static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
  if (host_copies * bytes > on_host) return shortage(host_copies * bytes, "on the host", on_host);
  return std::nullopt;
}

std::optional<std::string> shortage_of_room(const Problem& problem, const Shape& shape) {
  if (auto shortage = shortage_of_memory(problem, shape)) return shortage;
  constexpr double most_emulated = 3e8;
  if (emulator::is_present() && accesses(problem, shape) > most_emulated) {
    return fmt::format(
        "{} is too much for the emulator: about {:.0f} million accesses a step, where the limit "
        "is {:.0f} million. Choose a smaller --size, or use a GPU.",
        problem.describe(shape), accesses(problem, shape) / 1e6, most_emulated / 1e6);
  }
  return std::nullopt;
}

std::optional<std::string> too_slow_in_fp64(const Problem& problem, const Shape& shape,
                                            const DeviceFacts& card) {
  const Architecture* const published = published_for(card.capability);
  if (problem.layouts(shape).at(0).number != Number::float64 || card.peak_clock_mhz == 0)
    return std::nullopt;
  constexpr int fewest_lanes = 2;  // Of any card since Turing.
  const int lanes = published == nullptr ? fewest_lanes : published->fp64.value_or(fewest_lanes);
  const double seconds =
      problem.operations(shape) / (2e6 * lanes * card.multiprocessors * card.peak_clock_mhz);
  return seconds > 1 ? std::optional(fmt::format("would take {:.0f} s", seconds)) : std::nullopt;
}

bool is_quick_to_emulate(const Problem& problem, const Shape& shape) {
  return accesses(problem, shape) <= 2e7;
}

}  // namespace warpbook
