#include "common/emulator/checks/copy_faults.h"

#include "common/base/text.h"
#include "common/emulator/checks/memory_faults.h"

namespace warpbook::emulator {

std::optional<Finding> impossible_copy(const Scene& scene, const Access& source,
                                       const Access& target) {
  const auto refusal = [&](const std::string& what) {
    return Finding{"invalid_call",
                   fmt::format("{} starts an asynchronous copy {}.", scene.who(), what),
                   {scene.mark("the copy")},
                   "Such a copy moves 4, 8 or 16 bytes from global to shared memory. The "
                   "destination comes first."};
  };
  const std::size_t bytes = target.bytes;
  if (bytes != 4 && bytes != 8 && bytes != 16) return refusal(fmt::format("of {} bytes", bytes));
  if (source.bytes > bytes) return refusal("with more zeros than bytes");
  const Array* const to = scene.block.shared.find(target.address);
  if (to == nullptr) return refusal("to an address outside shared memory");
  if (target.address % bytes != 0) return misaligned(scene, *to, target.address, bytes);
  if (source.bytes == 0) return std::nullopt;
  if (scene.block.shared.find(source.address) != nullptr) return refusal("from shared memory");
  const Array* const from = scene.block.launch->memory.find(source.address);
  if (from != nullptr && source.address % bytes != 0)
    return misaligned(scene, *from, source.address, bytes);
  return std::nullopt;
}

Finding read_before_wait(const Scene& scene, const Array& array, const Access& access) {
  Finding finding{"race",
                  fmt::format("{} reads {} while an asynchronous copy to it is still on its way.",
                              scene.who(), array.element_text(access.address)),
                  {scene.mark("the read")},
                  "The thread that started the copy must commit it and wait for it. Any other "
                  "thread also needs a barrier after that wait.",
                  Precedence::race};
  for (const Lane& lane : scene.block.lanes) {
    for (const PendingCopy& copy : lane.copies) {
      if (!copy.to.contains(access.address)) continue;
      const int newer = lane.copy_groups - copy.group - 1;
      const std::string state =
          newer < 0 ? "not committed"
                    : fmt::format("with {} committed after its own", count_of(newer, "group"));
      finding.marks.push_back(Scene{scene.block, lane, copy.site}.mark(
          fmt::format("the copy, by {}, {}", thread_text(lane.index), state)));
      return finding;
    }
  }
  return finding;
}

}  // namespace warpbook::emulator
