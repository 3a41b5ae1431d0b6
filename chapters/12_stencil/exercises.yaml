- file: 1_halo.cu
  title: Fill the whole halo.
  problem: brightest_near
  starter: 65e790b0d8b4cc7f
  fails_with: uninitialised
  budgets:
    global_load_requests: 13500
  hints:
    - >
      Draw the tile, and tick each cell that some thread writes. Which are left?
    - >
      A 3 x 3 window reaches the four corners too. Either load them, or forget whose pixel is whose:
      number the tile's cells, halo and all, and let the block's threads take them in turn.
  explanation: >
    A halo that is loaded side by side has many cases, and it is easy to miss one. A loop over the
    whole tile has none. Which thread loads a pixel need have nothing to do with which uses it.

- file: 2_march.cu
  title: March down a column.
  problem: streak
  starter: b038aa215c56927d
  fails_with: over_budget
  budgets:
    global_load_sectors: 20000
    busiest_warp_sectors: 300
    shared_bytes: 0
  hints:
    - >
      A run of 16 outputs needs 24 pixels. How many loads is that for each output?
    - >
      Load the run's pixels into an array, and then add up nine of them for each output. Unroll both
      loops, so that the array can live in registers. The last run may reach past the last row.
  explanation: >
    A run of n outputs loads n + 8 pixels, so longer runs waste less on the halo. They also leave
    fewer threads, which is why a thread does not take its whole column. The time falls far less than
    the loads do, since L1 was serving most of them.

- file: 3_two_buffers.cu
  title: Take turns between two arrays.
  problem: warm_rod_six
  starter: 967a6b33d495b7a8
  fails_with: race
  budgets:
    global_store_sectors: 49152
  hints:
    - >
      A step must write another array than it reads. You have two that you may write.
    - >
      Work backwards. The sixth step writes `after`, so the fifth writes `spare`. Which does the
      first write?
  explanation: >
    The arrays change roles, and no data moves. The end of each launch is the barrier between one
    time step and the next.

- file: 4_many_steps.cu
  title: Eight time steps in one launch.
  problem: warm_rod_eight
  starter: cfd4da27c5b3e8b3
  fails_with: over_budget
  budgets:
    global_store_sectors: 10000
    global_load_sectors: 12000
    busiest_warp_sectors: 64
  hints:
    - >
      Heat moves one cell a step. After eight steps, which cells has an output depended on?
    - >
      Give a block of 256 threads 240 outputs, and 8 cells of halo on either side. Every thread takes
      every step. The wrong values creep in from the block's ends, and stop just short of the outputs.
    - >
      A step in shared memory is in place too. Use two arrays, or two barriers a step. And clamping
      the load is right only for the first step: an end cell is its own neighbour at all eight.
  explanation: >
    This is temporal blocking. A few cells are worked out twice, and in return the rod crosses to
    global memory once and not eight times. In one dimension the halo is cheap. In three it soon
    outgrows the tile.

- file: 5_edges.cu
  title: "Challenge: find a picture's edges."
  problem: find_edges
  starter: 2850da47f5882e6d
  fails_with: wrong_output
  budgets:
    global_load_requests: 7680
    shared_load_wavefronts: 15360
    busiest_warp_sectors: 400
  hints:
    - >
      A march alone loads three pixels for each output, and a tile alone reads eight from shared
      memory. The budget needs both ideas, or shuffles in place of the tile.
    - >
      For each row of a thread's run, you need only two numbers: right minus left, and left plus
      twice the middle plus right. Each output is made from three rows of those.
  explanation: >
    The tile shares pixels between neighbouring threads, and the march shares them between one
    thread's outputs. Together they bring a stencil close to one load for each pixel, which is what
    a copy needs.
