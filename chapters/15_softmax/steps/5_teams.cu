// Step 4 with a team that suits the row, and with 16 bytes to each load.
#include "softmax.h"
#include "teams.h"

template <class T>
void softmax(const T* in, T* out, Rows rows) {
  for_each_row(in, rows, Softmax<T>{out}, out);
}

template void softmax(const float*, float*, Rows);
template void softmax(const Bf16*, Bf16*, Rows);
