- kind: ladder
  title: Attention
  note: On 33 causal heads of 4,096 tokens, as a share of the card's own step 4, and in TFLOP/s.
  figure: teraflops
  ceiling: ladder/skipping/33x4096x4096/random
  rows:
    three-kernels: ladder/three-kernels/33x4096x4096/random
    fused: ladder/fused/33x4096x4096/random
    mma-sync: ladder/mma-sync/33x4096x4096/random
    skipping: ladder/skipping/33x4096x4096/random
    wgmma: ladder/wgmma/33x4096x4096/random
    overlapped: ladder/overlapped/33x4096x4096/random
    ping-pong: ladder/ping-pong/33x4096x4096/random
    persistent: ladder/persistent/33x4096x4096/random
