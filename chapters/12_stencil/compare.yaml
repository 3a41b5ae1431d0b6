- kind: ladder
  title: The 5x5 filter
  note: On 8192x8192 floats, as a share of a copy on the same card, and in GB/s.
  figure: gigabytes_per_second
  ceiling: ladder/copy/8192x8192
  rows:
    naive: ladder/naive/8192x8192
    constant: ladder/constant/8192x8192
    tiled: ladder/tiled/8192x8192
    marching: ladder/marching/8192x8192
    strips: ladder/strips/8192x8192
    NPP: ladder/NPP/8192x8192
    copy: ladder/copy/8192x8192
