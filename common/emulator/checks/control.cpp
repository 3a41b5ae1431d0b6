// Kernels that cannot go on: they deadlock, loop for ever, crash, or need what the emulator lacks.
#include "common/emulator/checks/check.h"
#include "common/emulator/checks/checks.h"
#include "common/report/fault_text.h"

namespace warpbook::emulator {
namespace {

class ControlCheck : public Check {
 public:
  using Check::Check;

  void access(Warp& warp, const Access& access) override {
    if (!launch_.may_wait || access.op->manner == Manner::plain) return;
    idle_reads_ = std::exchange(changes_seen_, warp.core->changes) == warp.core->changes
                      ? idle_reads_ + 1
                      : 0;
    // An access is told of before it is made, so what it changed shows only at the next.
    if (watched_.op != nullptr && watched_.op->role != Role::load &&
        std::memcmp(watched_.place, &watched_.before,
                    std::min<int>(watched_.op->width, word_bytes)) != 0)
      last_changes_[{watched_.array, watched_.offset}] = watched_;
    if (access.data == nullptr) return;
    watched_ = {access.op,
                access.array,
                access.first,
                access.data + access.first,
                0,
                warp.thread_index(first_lane(access.lanes)),
                warp.block->index};
    std::memcpy(&watched_.before, watched_.place, std::min(access.width, word_bytes));
  }

  void trouble(Warp& warp, const Trouble& trouble) override {
    const auto tell = [&](const char* kind, const std::string& what, const char* note,
                          const char* advice = "") {
      if (is_news(trouble.op))
        report(
            warp,
            {kind, who(warp, trouble.lane) + " " + what + ".", {mark(trouble.op, note)}, advice});
    };
    switch (trouble.kind) {
      case Trouble::Kind::crash: return tell("crash", trouble.words, "here");
      case Trouble::Kind::misuse:
        // A barrier that sticks is often the end of what began as a race, so it hides none.
        return report(warp, {trouble.fault,
                             who(warp, trouble.lane) + " " + trouble.words + ".",
                             {mark(trouble.op, "here")},
                             trouble.advice,
                             Precedence::race});
      case Trouble::Kind::outside_mask:
        return tell(
            "barrier",
            fmt::format("is lane {}, but calls a warp function whose mask, {:#010x}, omits it",
                        trouble.lane, trouble.value),
            "the warp function", "Only the lanes in the mask may make the call.");
      case Trouble::Kind::partial_warp:
        return tell(
            "barrier",
            fmt::format("uses the tensor cores with only {} lanes of its warp's 32", trouble.value),
            "the instruction",
            "Every lane of the warp must make the same call. Move it out of the branch, and launch "
            "whole warps.");
      case Trouble::Kind::deadlock: return report(warp, deadlock(warp, trouble));
      case Trouble::Kind::endless_loop: return report(warp, endless_loop(warp, trouble));
      case Trouble::Kind::unsupported:
        return report(warp, unsupported_finding(trouble.words, mark(trouble.op, "used here")));
      default: return;
    }
  }

 private:
  /// A volatile or atomic access.
  struct Watched {
    const Op* op = nullptr;
    const Array* array = nullptr;
    std::uint32_t offset = 0;
    const std::byte* place = nullptr;
    std::uint32_t before = 0;
    Extent thread{};
    Extent block{};
  };

  [[nodiscard]] Finding endless_wait(const Warp& warp, int lane) const {
    Finding finding{
        "endless_loop",
        fmt::format(
            "Deadlock. {} waits for {} to change, and no thread that can run will change it.",
            who(warp, lane), watched_.array->element_text(watched_.offset)),
        {mark(*watched_.op, "the wait"), launch_mark(launch_)},
        "Check that the flag or lock starts cleared, and that every path sets or frees it."};
    const std::uint64_t started = grid_.compared_blocks;
    const auto change = last_changes_.find({watched_.array, watched_.offset});
    if (watched_.array->is_global() && grid_.runs_in_order() && started < volume(launch_.grid)) {
      finding.message += fmt::format(
          " Block {} and those after it never started: even a large GPU has room for only {} of "
          "these {} to be resident together, and those that are resident all wait.",
          to_text(launch_.block_index(started)), with_commas(launch_.resident_blocks),
          count_of(volume(launch_.grid), "block"));
      finding.advice =
          "A block keeps its place until it ends, so it cannot wait for a later one. Use a second "
          "launch, or a cooperative launch with grid.sync(), or wait only for blocks that took an "
          "earlier ticket.";
    } else if (change != last_changes_.end()) {
      const std::string holder = thread_text(change->second.thread, change->second.block);
      finding.message += fmt::format(
          " The last to change it was {}. If it is a lock, that thread still holds it.", holder);
      finding.marks.push_back(mark(*change->second.op, "the last change, by " + holder));
    }
    for (const Warp& other : warp.block->warps) {
      for (const Path& path : other.paths) {
        if (path.state < Path::State::at_barrier) continue;
        const std::string name = thread_text(other.thread_index(first_lane(path.lanes)));
        finding.marks.push_back(mark(other.waiting_op(path), name + " waits here for that thread"));
        return finding;
      }
    }
    return finding;
  }

  [[nodiscard]] Finding endless_loop(const Warp& warp, const Trouble& trouble) const {
    constexpr std::uint64_t long_idle = 100;
    if (idle_reads_ >= long_idle && watched_.op != nullptr) return endless_wait(warp, trouble.lane);
    return {"endless_loop",
            fmt::format("{} is still looping after its block has made {} iterations.",
                        who(warp, trouble.lane), with_commas(launch_.loop_iterations)),
            {mark(trouble.op, "the loop that does not end"), launch_mark(launch_)},
            "Check that the step cannot be 0, and that the condition can turn false. A block "
            "cannot wait for a later block, which may not have started."};
  }

  [[nodiscard]] Finding deadlock(const Warp& warp, const Trouble& trouble) const {
    const bool is_in_warp = trouble.value != 0;
    Finding finding =
        is_in_warp
            ? Finding{"barrier",
                      fmt::format(
                          "{} waits for the lanes of mask {:#010x}, and not all of them come.",
                          who(warp, trouble.lane), trouble.value),
                      {mark(trouble.op, "the warp function")},
                      "Every lane in the mask must make the same call with the same mask. Move the "
                      "call out of the branch, or get the mask from __ballot_sync before it."}
            : Finding{
                  "barrier",
                  who(warp, trouble.lane) + " waits at a barrier, and not all of its threads come.",
                  {mark(trouble.op, "the barrier")},
                  "Every thread that a barrier counts on must reach it, with the same number."};
    for (const Warp& other : warp.block->warps) {
      if (is_in_warp && &other != &warp) continue;
      for (const Path& path : other.paths) {
        const LaneMask awaited = path.lanes & (is_in_warp ? trouble.value : all_lanes);
        if (awaited == 0 || &other.waiting_op(path) == &trouble.op) continue;
        finding.marks.push_back(
            mark(other.waiting_op(path),
                 thread_text(other.thread_index(first_lane(awaited))) + " waits here instead"));
        return finding;
      }
    }
    return finding;
  }

  Watched watched_;  ///< The latest.
  std::map<std::pair<const Array*, std::uint32_t>, Watched> last_changes_;
  std::uint64_t changes_seen_ = 0;
  std::uint64_t idle_reads_ =
      0;  ///< How many such accesses there have been since memory last changed.
};

}  // namespace

Finding unsupported_finding(std::string_view feature, Mark where) {
  const Fault fault = unsupported_fault(feature);
  return {fault.kind, fault.message, {std::move(where)}, fault.advice};
}

NewObserver control_check(Grid& grid) { return std::make_unique<ControlCheck>(grid); }

}  // namespace warpbook::emulator
