#include "common/verify/transpose.h"

#include "common/checker/submission.h"

void transpose(const float* in, float* out, int rows, int cols);

warpbook::Submission warpbook::submission() { return {transpose_problem(), transpose}; }
