#include "common/emulator/checks/control_faults.h"

#include <algorithm>
#include <csignal>

namespace warpbook::emulator {
namespace {

Finding split_barrier(const Scene& waiting, const Lane& other, SiteId other_site,
                      const std::string& other_does) {
  return {"barrier",
          fmt::format("{} waits at a barrier that {} does not take: it {}.", waiting.who(),
                      thread_text(other.index), other_does),
          {waiting.mark("the barrier that only some threads take"),
           Scene{waiting.block, other, other_site}.mark(
               fmt::format("{} {}", thread_text(other.index), other_does))},
          "Every thread of a block must reach the same __syncthreads(). Move it out of the "
          "branch, and guard only the loads and stores."};
}

const char* crash_cause(int signal) {
  switch (signal) {
    case SIGFPE: return "divides an integer by zero";
    case SIGABRT: return "fails an assertion";
    case SIGILL:
    case SIGTRAP: return "traps, or leaves a function without returning its value";
    default: return "overflows its stack, or follows a bad pointer";
  }
}

}  // namespace

void check_barrier(Block& block) {
  const auto first = std::find_if(block.lanes.begin(), block.lanes.end(),
                                  [](const Lane& lane) { return !lane.finished; });
  const Scene waiting{block, *first, first->waiting_at};
  for (const Lane& lane : block.lanes) {
    const bool elsewhere = !lane.finished && lane.waiting_at != waiting.site;
    const bool used_shared = lane.finished && lane.last_shared_access != root_site;
    const bool ran_past = used_shared && block.sites.before(waiting.site, lane.last_shared_access);
    const bool skipped = used_shared && lane.returned_at == root_site;
    if (!elsewhere && !ran_past && !skipped) continue;
    const char* const otherwise = ran_past ? "runs on and uses shared memory"
                                           : "uses shared memory and then skips the barrier";
    if (block.is_news(waiting.site)) {
      block.launch->add(
          elsewhere ? split_barrier(waiting, lane, lane.waiting_at, "waits at another barrier")
                    : split_barrier(waiting, lane, lane.last_shared_access, otherwise));
    }
    return;
  }
}

Finding warp_deadlock(const Block& block, const Lane& waiting) {
  const Scene scene{block, waiting, waiting.waiting_at};
  Finding finding{"barrier",
                  fmt::format("{} waits for the lanes of mask {:#010x}, and not all of them come.",
                              scene.who(), waiting.meeting.mask),
                  {scene.mark("the warp function")},
                  "Every lane in the mask must make the same call with the same mask. Move the "
                  "call out of the branch, or get the mask from __ballot_sync before it."};
  for (const int position : LanesOf{waiting.meeting.mask}) {
    const std::size_t rank = waiting.rank / warp_lanes * warp_lanes + position;
    if (rank >= block.lanes.size()) break;
    const Lane& lane = block.lanes[rank];
    if (lane.finished || lane.waiting_at == waiting.waiting_at) continue;
    finding.marks.push_back(
        Scene{block, lane, lane.waiting_at}.mark(thread_text(lane.index) + " waits here instead"));
    break;
  }
  return finding;
}

Finding lane_outside_mask(const Block& block, const Lane& lane) {
  const Scene scene{block, lane, lane.waiting_at};
  return {"barrier",
          fmt::format("{} is lane {}, but calls a warp function whose mask, {:#010x}, omits it.",
                      scene.who(), lane.rank % warp_lanes, lane.meeting.mask),
          {scene.mark("the warp function")},
          "Only the lanes in the mask may make the call."};
}

Finding shuffle_from_absent_lane(const Scene& scene, int source) {
  return {"uninitialised",
          fmt::format("{} shuffles a value from lane {}, which has exited or is not in the mask.",
                      scene.who(), source),
          {scene.mark("the shuffle")},
          "Keep the whole warp alive, and let lanes with no data pass a neutral value.",
          Precedence::unwritten_shared};
}

Finding endless_loop(const Block& block, const Lane& lane) {
  Backtrace where = block.sites.backtrace(lane.outermost_loop.call);
  where.insert(where.begin(), lane.outermost_loop.jump_from);
  return {"endless_loop",
          fmt::format("{} is still looping after its block has made {} iterations.",
                      Scene{block, lane, root_site}.who(), with_commas(block.launch->loop_budget)),
          {{where, "the loop that does not end"}, launch_mark(block.launch->config)},
          "Check that the step cannot be 0, and that the condition can turn false. A block cannot "
          "wait for another block, which may not have started."};
}

Finding stuck_thread(const Block& block, const Lane& lane, Backtrace where) {
  return {"endless_loop",
          Scene{block, lane, root_site}.who() + " has stopped making progress.",
          {{std::move(where), "the loop that does not end"}, launch_mark(block.launch->config)},
          "Check that the condition can turn false."};
}

Finding crashed_thread(const Block& block, const Lane& lane, int signal, Backtrace where) {
  return {"crash",
          fmt::format("{} {}.", Scene{block, lane, root_site}.who(), crash_cause(signal)),
          {{std::move(where), "here"}}};
}

}  // namespace warpbook::emulator
