#include "chapters/12_stencil/problems/windows.h"
#include "common/checker/submission.h"

/// Heat flows along a rod for six time steps.
void warm_rod_six(const float* before, float* after, float* spare, int count);

warpbook::Submission warpbook::submission() { return {rod_problem(6), warm_rod_six}; }
