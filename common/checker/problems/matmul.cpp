#include "common/verify/matmul.h"

#include "common/checker/submission.h"

void matmul(const float* a, const float* b, float* c, int m, int n, int k);

warpbook::Submission warpbook::submission() { return {matmul_problem(), matmul}; }
