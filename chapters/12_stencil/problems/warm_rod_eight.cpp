#include "chapters/12_stencil/problems/windows.h"
#include "common/checker/submission.h"

/// Heat flows along a rod for eight time steps.
void warm_rod_eight(const float* before, float* after, float* spare, int count);

warpbook::Submission warpbook::submission() { return {rod_problem(8), warm_rod_eight}; }
