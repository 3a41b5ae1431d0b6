#include "common/checker/submission.h"
#include "common/verify/matmul.h"

struct __nv_bfloat16;

/// c = a transposed(b), where a is m x k and b is n x k.
void matmul_bf16(const __nv_bfloat16* a, const __nv_bfloat16* b, float* c, int m, int n, int k);

warpbook::Submission warpbook::submission() {
  return {narrow_matmul_problem(Number::bfloat16, Number::float32), matmul_bf16};
}
