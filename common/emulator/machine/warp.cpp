#include "common/emulator/machine/warp.h"

#include <algorithm>
#include <cstring>

#include "common/emulator/machine/vectors.h"

namespace warpbook::emulator {
namespace {

Row fixed_values(const Warp& warp, const FixedRow& fixed) {
  switch (fixed.kind) {
    case FixedRow::Kind::constant: return row_filled_with(fixed.word);
    case FixedRow::Kind::of_block: return row_filled_with(fixed.formula(warp, 0));
    case FixedRow::Kind::of_thread:
      return row_of([&](int lane) { return fixed.formula(warp, lane); });
    case FixedRow::Kind::parameter: break;
  }
  std::uint32_t word = 0;
  const Array& parameters = warp.grid->launch.parameters;
  if (fixed.word < parameters.bytes) {
    std::memcpy(&word, parameters.data + fixed.word,
                std::min<std::size_t>(sizeof word, parameters.bytes - fixed.word));
  }
  return row_filled_with(word);
}

}  // namespace

Array* Block::shared_near(std::uint32_t address) {
  const auto distance = [&](const Array& array) {
    return (address - array.start) % shared_window_bytes;
  };
  return &*std::ranges::min_element(shared, {}, distance);
}

bool Warp::choose() {
  if (active != 0) paths.push_back({active, place, depth});
  active = 0;
  const Path* next = nullptr;
  for (const Path& path : paths) {
    if (path.state != Path::State::ready) continue;
    if (next == nullptr ||
        std::pair(next->depth, path.place) < std::pair(path.depth, next->place)) {
      next = &path;
    }
  }
  if (next == nullptr) return false;

  place = next->place;
  depth = next->depth;
  rows = frame(depth);
  rejoin_at = ~std::uint32_t{0};
  std::erase_if(paths, [&](const Path& path) {
    if (path.state != Path::State::ready || path.depth != depth) return false;
    if (path.place == place) {
      active |= path.lanes;
    } else {
      rejoin_at = std::min(rejoin_at, path.place);
    }
    return path.place == place;
  });
  return true;
}

bool Warp::prepare_frame(std::uint32_t at_depth) {
  if (at_depth < frames_filled) return true;
  constexpr std::size_t most_rows = (std::size_t{32} << 20) / sizeof(Row);
  const std::size_t needed = (std::size_t{at_depth} + 1) * grid->code.rows;
  if (at_depth >= call_depths || (at_depth > 0 && needed > most_rows)) return false;
  const bool is_new = frames.size() < needed;
  if (is_new) {
    frames.resize(needed);
    return_places.resize(at_depth + 1);
  }

  const std::uint32_t running_depth = std::exchange(depth, at_depth);
  for (const FixedRow& fixed : grid->code.fixed_rows) {
    if (is_new || fixed.kind == FixedRow::Kind::of_block) {
      do_widest([&] { assign(frame(at_depth)[fixed.row], fixed_values(*this, fixed)); });
    }
  }
  depth = running_depth;
  rows = frame(depth);
  frames_filled = at_depth + 1;
  return true;
}

}  // namespace warpbook::emulator
