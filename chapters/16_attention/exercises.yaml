- file: 1_repair.cu
  title: Repair an online softmax.
  problem: attend_all
  starter: 0b48901061ba32a0
  fails_with: wrong_output
  budgets:
    global_load_sectors: 33500
  hints:
    - >
      Work the first key through by hand. What is `largest` when its weight is worked out?
    - >
      A weight must be taken from the largest score that includes its own. And when that grows, the
      total is not the only thing that was made of old weights.
  explanation: >
    The total and the sum are both made of weights, so they must always be on the same scale. A missing
    correction passes any test in which the first key wins, which is why the checks use random scores.

- file: 2_window.cu
  title: A sliding window.
  problem: attend_nearby
  starter: a4161577897edd82
  fails_with: over_budget
  budgets:
    global_load_sectors: 32000
  hints:
    - >
      Draw the scores as a square, and shade those that are not masked. Which tiles of keys does a
      block's strip of that band touch?
    - >
      The block's first query is `top`, which sees back to top - 49. Its last sees up to top + 31. Take
      care at the start of the text.
  explanation: >
    Each block now does the same small amount of work, so the time grows with the length, and not with
    its square. The mask is still needed, since each query sees a different part of those tiles.

- file: 3_merge.cu
  title: Merge the parts of a split.
  problem: merge_parts
  starter: bedd67ad8964ae1d
  fails_with: wrong_output
  budgets:
    global_load_sectors: {at_most: 4200, of: outputs}
    fp64_operations: 0
  hints:
    - >
      A part's output is its weighted sum, over its own total. What must you multiply it by to get that
      sum back?
    - >
      The totals are exp(logs), which would overflow. Only their ratios matter, so take the largest
      logarithm from them all first.
  explanation: >
    A merge is one more attention, with the logarithms as its scores and the parts' outputs as its
    values. Merged parts can be merged again, so the keys may be split among warps, blocks or machines
    in any way.

- file: 4_group.cu
  title: Four heads, one cache.
  problem: attend_in_group
  starter: e0a2adf6a44e6d62
  fails_with: over_budget
  budgets:
    global_load_sectors: 8500
  hints:
    - >
      Who else wants the key that this warp has just loaded?
    - >
      Give a warp a whole cache, and all four of its queries. Each needs its own largest, total and sum,
      so make those arrays of four. Or keep four warps, and share tiles through shared memory.
  explanation: >
    Decoding is bound by reading the cache, so four heads now cost little more than one. That is why
    models are built with grouped heads. There are fewer warps than before, though, so a real kernel
    also splits the keys, as step 9 does.

- file: 5_slope.cu
  title: "Challenge: attention that fades with distance."
  problem: attend_with_slope
  starter: bcff8e583b5739af
  fails_with: wrong_output
  budgets:
    global_load_sectors: 54000
    global_store_sectors: 16500
    busiest_block_sectors: 13000
    launches: 1
  hints:
    - >
      A warp for each query would read 256 keys on average, which is 524,000 sectors of k. How many
      queries must share each load?
    - >
      Let a block take 32 queries or more, bring keys and values into shared memory a tile at a time,
      and stop at the diagonal. A thread can hold a whole query and its 32 sums in registers.
  explanation: >
    This penalty is known as ALiBi. It costs one multiply-add in a fused kernel, where separate kernels
    would need another pass over all the scores. Being free to change the score is the usual reason to
    write attention yourself.
