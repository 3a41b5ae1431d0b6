- kind: ladder
  title: Transpose
  note: At 8192x8192, as a share of the card's own copy, and in GB/s.
  figure: gigabytes_per_second
  ceiling: ladder/copy/8192x8192
  rows:
    naive: ladder/naive/8192x8192
    tiled: ladder/tiled/8192x8192
    coalesced: ladder/coalesced/8192x8192
    padded: ladder/padded/8192x8192
    swizzled: ladder/swizzled/8192x8192
    tuned: ladder/tuned/8192x8192
    cublasSgeam: ladder/cublasSgeam/8192x8192
    copy: ladder/copy/8192x8192
