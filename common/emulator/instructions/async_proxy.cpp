#include "common/emulator/instructions/async_proxy.h"

#include "common/emulator/instructions/lanewise.h"

namespace warpbook::emulator {

void move_pieces(Warp& warp, const Op& op, const AsyncWork& work, Access::Kind kind, int width,
                 std::span<const Piece> pieces) {
  for (std::size_t first = 0; first < pieces.size(); first += warp_lanes) {
    const auto batch =
        pieces.subspan(first, std::min<std::size_t>(warp_lanes, pieces.size() - first));
    const auto lanes = static_cast<LaneMask>(low_bits(all_lanes, static_cast<int>(batch.size())));
    Row low{};
    Row high{};
    std::array<Row, 4> words{};
    Access access(op, kind, width);
    access.async = &work;
    access.values = {words.data(), &words[1], &words[2], &words[3]};
    for (const int lane : LanesOf{lanes}) {
      low[lane] = batch[lane].address;
      high[lane] = batch[lane].address >> 32;
      for (int byte = 0; access.writes() && byte < width; byte += word_bytes)
        std::memcpy(&words[byte / word_bytes][lane], batch[lane].held + byte,
                    std::min(width, word_bytes));
    }
    make_request(warp, access, {low, high, 0}, lanes, [&] {
      if (access.data == nullptr) {
        return misuse(warp, op, work.lane, "out_of_bounds",
                      "asks TMA to reach a thread's own variable",
                      "A bulk copy goes between global and shared memory.");
      }
      if (access.writes()) return write_words(warp, access);
      for (const int lane : LanesOf{access.lanes})
        std::memcpy(batch[lane].held, access.data + access.offsets[lane], width);
    });
  }
}

void emit_commit(Builder& builder, Queue queue) {
  const Handler commit = [](Warp& warp, const Op& op, LaneMask) {
    warp.core->tell(&Observer::commit, warp, static_cast<Queue>(op.form.variant));
  };
  builder.emit(Role::other, commit).form.variant = static_cast<int>(queue);
}

void emit_group_wait(Builder& builder, Queue queue, std::uint64_t groups_left) {
  Op& op = builder.emit(Role::other, [](Warp& warp, const Op& wait, LaneMask) {
    warp.core->tell(&Observer::wait_for_groups, warp, static_cast<Queue>(wait.form.variant),
                    static_cast<std::uint32_t>(wait.immediate));
  });
  op.form.variant = static_cast<int>(queue);
  op.immediate = groups_left;
}

}  // namespace warpbook::emulator
