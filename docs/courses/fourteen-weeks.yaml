# The whole book. Copy this to a folder outside the checkout, and set the next three lines.
time_zone: UTC                # Such as America/Chicago.
first_due: 2027-01-22 23:59   # Each later assignment is due a week after the one before.
# roster: roster.csv

title: GPU programming with Warpbook
late: {percent_per_day: 10, most_days: 3}
assignments:
  - {name: hw1, title: A first program and indexing, exercises: 0-1, weight: 5}
  - {name: hw2, title: Transpose, exercises: 2, weight: 7}
  - {name: hw3, title: Matrix products, exercises: 3, weight: 7}
  - {name: hw4, title: FP64 and cuBLAS, exercises: 4-5, weight: 7}
  - {name: hw5, title: Compile targets, exercises: 6, weight: 5}
  - {name: hw6, title: Fast SGEMM, exercises: 7, weight: 9}
  - {name: hw7, title: Tensor cores, exercises: 8, weight: 9}
  - {name: hw8, title: Reductions and histograms, exercises: 9-10, weight: 9}
  - {name: hw9, title: Scan, exercises: 11, weight: 7}
  - {name: hw10, title: Stencils, exercises: 12, weight: 7}
  - {name: hw11, title: Sparse matrices, exercises: 13, weight: 7}
  - {name: hw12, title: Streams, exercises: 14, weight: 6}
  - {name: hw13, title: Softmax and norms, exercises: 15, weight: 7}
  - {name: hw14, title: Attention, exercises: 16, weight: 8}
