#include "common/emulator/checks/race_advice.h"

namespace warpbook::emulator {
namespace {

bool is_atomic(const Op& op) { return op.role == Role::atomic; }

std::string between_blocks(const Race& race, const Code& code) {
  if (race.is_in_shared_memory) {
    return "__syncthreads() holds back only one block. Put the cluster's barrier, cluster.sync(), "
           "between the two. An mbarrier must be set up before that barrier, and used after it.";
  }
  if (race.gap == Handovers::Gap::scope) {
    return "The fence between them reaches only its own block. To hand data to another block, use "
           "__threadfence() and not __threadfence_block(), or the scope of the device.";
  }
  if (race.gap == Handovers::Gap::second_fence) {
    return "The first thread has its fence, but the second may still read a stale copy from its "
           "cache. It needs __threadfence() too, after it takes the lock or sees the flag, or an "
           "acquiring read in place of a relaxed one.";
  }
  if (is_atomic(race.earlier) && is_atomic(race.later)) {
    return "An atomic with the scope of a block, such as atomicAdd_block, is not atomic for other "
           "blocks. Use the ordinary one.";
  }
  if (is_atomic(race.earlier) || is_atomic(race.later)) {
    return race.earlier_writes && race.later_writes
               ? "A plain store races with other blocks' atomics, and __syncthreads() holds back "
                 "only one block. Clear the value before the launch, with cudaMemset. To free a "
                 "lock, use atomicExch."
               : "Other blocks may still be adding to it: blocks run in any order, and "
                 "__syncthreads() holds back only one. Read the total in a second launch, or in "
                 "the block that takes the last ticket of an atomic counter.";
  }
  if (code.is_steered_by_others) {
    return "An atomic or a volatile flag orders no other access by itself. Put __threadfence() "
           "between storing the data and raising the flag or counter, and again after seeing it. "
           "With cuda::atomic, store the flag with release order and load it with acquire.";
  }
  return "Blocks run in any order, and __syncthreads() holds back only one. Give each element to "
         "one thread, or add to it with atomicAdd. To read what other blocks replace, write to a "
         "second buffer, or do the rest in a second launch. If a counter is meant to hand the data "
         "over, put __threadfence() between the write and the count.";
}

std::string within_block(const Race& race) {
  if (is_atomic(race.earlier) || is_atomic(race.later)) {
    return "An atomic is safe only against other atomics. Put __syncthreads() between setting the "
           "value and adding to it, and again before reading the total.";
  }
  if (race.earlier_writes && race.later_writes) {
    return "Give each element to one thread: check the index. If the two are meant to take turns, "
           "put __syncthreads() between them.";
  }
  if (!race.is_in_shared_memory) {
    return "Give each element to one thread, or add to it with atomicAdd, or put __syncthreads() "
           "between the two accesses.";
  }
  // If the latest barrier stands between the two lines, the writer has gone round its loop.
  const Op* const write = race.earlier_writes ? &race.earlier : &race.later;
  const Op* const read = race.earlier_writes ? &race.later : &race.earlier;
  if (race.last_barrier != nullptr && write < race.last_barrier && race.last_barrier < read) {
    return "The tile is overwritten for the next round while it is still being read. The loop "
           "needs a second __syncthreads(), after the reads.";
  }
  if (race.distance != Race::Distance::one_warp) return "Put __syncthreads() between the two.";
  return "Put __syncthreads() between the two. Lanes of one warp need it too, or __syncwarp(), or "
         "a shuffle in place of shared memory: they do not run in lockstep.";
}

}  // namespace

std::string advice_for(const Race& race, const Code& code) {
  const Op& read = race.earlier_writes ? race.later : race.earlier;
  std::string advice =
      race.distance == Race::Distance::two_blocks ? between_blocks(race, code) : within_block(race);
  if (read.manner == Manner::plain && read.role == Role::load && code.is_polled(read)) {
    return "If this loop waits for a flag, the compiler may read it once and then spin for ever, "
           "or drop the loop. Make the flag volatile or atomic, and put __threadfence() before "
           "setting it. Otherwise: " +
           advice;
  }
  if (race.earlier.manner == Manner::is_volatile && race.later.manner == Manner::is_volatile)
    advice +=
        " volatile only stops the compiler from keeping a value in a register: it orders nothing.";
  return advice;
}

}  // namespace warpbook::emulator
