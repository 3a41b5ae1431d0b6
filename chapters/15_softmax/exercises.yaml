- file: 1_log_sum_exp.cu
  title: A loss that does not overflow.
  problem: log_sum_exp
  starter: e9a32f33ac7bc9a3
  fails_with: wrong_output
  budgets:
    global_load_sectors: 16500
    fp64_operations: 0
  hints:
    - >
      If you take m from every value, by what factor does the sum change? And its logarithm?
    - >
      The answer is m + log(sum of exp(x - m)), with m the row's largest value. If m starts at -FLT_MAX,
      from <cfloat>, a row of minus infinities never works out infinity less infinity.
  explanation: >
    This is called log-sum-exp. It holds all that a softmax needs of its row in one number: the softmax
    of x is exp(x - that). Chapter 16 uses it to merge the parts of a row.

- file: 2_one_pass.cu
  title: Two sums, online.
  problem: mean_position
  starter: 2a3c99fbb20f1379
  fails_with: over_budget
  budgets:
    global_load_sectors: 31000
    fp64_operations: 0
  hints:
    - >
      Keep the largest value so far. When it grows, which of your running numbers were worked out with
      the old one?
    - >
      Multiply both sums by exp(old largest - new largest). At the end, each lane has its own largest,
      so correct once more, to the warp's, before you add the lanes up.
  explanation: >
    Any sum of powers times something can be kept online, with the same correction as the total. Put a
    vector in the column number's place, and this is attention.

- file: 3_variance.cu
  title: A variance in one pass.
  problem: deviations
  starter: e772ec4b21df93c8
  fails_with: wrong_output
  budgets:
    global_load_sectors: 31000
    fp64_operations: 0
  hints:
    - >
      Squares near a million are kept to within about 0.06, and the variance is about 0.33. What could
      you do to every value, that leaves the variance as it is?
    - >
      You need not take away the mean itself. Any number close to it will do, and the row is full of
      them.
  explanation: >
    Cancellation is only as bad as the mean is large beside the spread, so a rough guess at the mean
    removes it. This fails if the first value is a wild one. Welford's method, which updates the mean
    with every value, has no such weakness.

- file: 4_fuse.cu
  title: Two kernels into one.
  problem: gate_and_scale
  starter: 337550354290c2ae
  fails_with: over_budget
  target: 80
  budgets:
    global_load_sectors: 16500
    global_store_sectors: 8250
    busiest_warp_sectors: 300
    shared_bytes: 0
    local_memory_bytes: 0
  hints:
    - >
      A warp needs the whole row before it can store any of it. How many values is that for each lane?
    - >
      Give each lane an array of 32. It stays in registers only if every index is a constant, so loop
      exactly 32 times, with #pragma unroll, and test the column inside the loop.
  explanation: >
    Six passes over a matrix have become three, and both kernels were bound by memory, so expect about
    half the time. Compilers such as torch.compile gain most of their speed in this way.

- file: 5_backward.cu
  title: "Challenge: softmax, backward."
  problem: softmax_backward
  starter: 4138e4cac6ca7b07
  fails_with: wrong_output
  target: 80
  budgets:
    global_load_sectors: 16500
    global_store_sectors: 8250
    busiest_warp_sectors: 300
    launches: 1
    shared_bytes: 1024
    local_memory_bytes: 0
  hints:
    - >
      It has the shape of step 4: load, reduce over the block, store. But there are two arrays to hold.
    - >
      With 256 threads, 16 values of each array hold 4,096 columns. For longer rows, launch a second
      kind of kernel, or let the same one read the columns beyond those twice.
  explanation: >
    It moves three matrices, which is the least that it can. The backward passes of the norms have the
    same shape, with two sums for each row in place of one.
