#include "common/cuda/architectures.h"

#include <algorithm>
#include <cmath>

#include "common/base/text.h"

extern const char* const architectures_csv;

namespace warpbook {

const std::vector<Architecture>& architectures() {
  static const std::vector<Architecture> table = [] {
    std::vector<Architecture> rows;
    for (const std::string& line : split_lines(architectures_csv)) {
      if (line.empty() || line.starts_with('#') || line.starts_with("capability")) continue;
      const std::vector<std::string> cells = split(line, ',');
      const auto figure = [&](std::size_t column) {
        return cells.at(column).empty() ? Architecture::Figure() : std::stoi(cells[column]);
      };
      rows.push_back({static_cast<int>(std::lround(10 * std::stod(cells[0]))), cells.at(1),
                      cells.at(2), figure(3), figure(4), figure(5), figure(6), figure(7), figure(8),
                      figure(9), figure(10), figure(11), cells.at(12), cells.at(13)});
    }
    return rows;
  }();
  return table;
}

const Architecture* published_for(int capability) {
  for (const Architecture& architecture : architectures()) {
    if (architecture.capability == capability) return &architecture;
  }
  return nullptr;
}

Residency residency(const Room& room, int threads, int registers, int shared_bytes) {
  const auto rounded_up = [](int count, int unit) { return (count + unit - 1) / unit * unit; };
  // Each of a multiprocessor's four quarters has its own registers, and hands them out in lots.
  constexpr int quarters = 4;
  constexpr int lot = 256;
  const int warps_with_registers =
      room.registers / quarters / rounded_up(32 * std::max(registers, 1), lot) * quarters;
  const int block_warps = rounded_up(threads, 32) / 32;
  const int reserved_bytes = room.capability >= 80 ? 1024 : 0;
  const int block_shared =
      rounded_up(std::max(shared_bytes + reserved_bytes, 1), room.capability >= 80 ? 128 : 256);
  return std::min(
      {Residency{room.warps / block_warps, "warp slots"}, Residency{room.blocks, "block slots"},
       Residency{warps_with_registers / block_warps, "registers"},
       Residency{room.shared_kib * 1024 / block_shared, "shared memory"}},
      [](const Residency& one, const Residency& other) { return one.blocks < other.blocks; });
}

std::optional<double> occupancy(int capability, int threads, int registers, int shared_bytes) {
  const Architecture* const limits = published_for(capability);
  if (limits == nullptr || !limits->warps || !limits->blocks || !limits->registers ||
      !limits->shared_kib)
    return {};
  const Room room{capability, *limits->warps, *limits->blocks, *limits->shared_kib,
                  *limits->registers};
  const int block_warps = (threads + 31) / 32;
  return 1.0 * residency(room, threads, registers, shared_bytes).blocks * block_warps / room.warps;
}

}  // namespace warpbook
