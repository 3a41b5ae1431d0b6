- kind: fp64-ratio
  title: The FP64 ratio
  note: Multiply-adds a clock, on one multiprocessor. Hatched rows are published, and not measured.
  fp32: rate/FP32 multiply-add/8x32
  fp64: rate/FP64 multiply-add/8x32

- kind: roofline
  title: The FP64 roofline
  note: Chapter 04's kernel, with more and more arithmetic on each value.
  subject: the kernel in doubles
  points: roofline/double/
  ceiling: rate/FP64 multiply-add/8x32
