# A module on dense matrices. Copy this to a folder outside the checkout, and set the next three lines.
time_zone: UTC                # Such as America/Chicago.
first_due: 2027-01-22 23:59   # Each later assignment is due a week after the one before.
# roster: roster.csv

title: Dense matrices on a GPU
late: {percent_per_day: 10, most_days: 3}
assignments:
  - {name: hw1, title: A first program and indexing, exercises: 0-1, weight: 20}
  - {name: hw2, title: Transpose, exercises: 2, weight: 25}
  - {name: hw3, title: Matrix products and cuBLAS, exercises: [3, 5], weight: 25}
  - {name: hw4, title: Fast SGEMM, exercises: 7, weight: 30}
