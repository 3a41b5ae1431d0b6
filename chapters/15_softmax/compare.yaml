- kind: ladder
  title: Softmax
  note: On 16384x4096 floats, as a share of a copy on the same card, and in GB/s.
  figure: gigabytes_per_second
  ceiling: ladder/copy/16384x4096/random
  rows:
    plain: ladder/plain/16384x4096/random
    three-passes: ladder/three-passes/16384x4096/random
    online: ladder/online/16384x4096/random
    registers: ladder/registers/16384x4096/random
    teams: ladder/teams/16384x4096/random
    clusters: ladder/clusters/16384x4096/random
    copy: ladder/copy/16384x4096/random
