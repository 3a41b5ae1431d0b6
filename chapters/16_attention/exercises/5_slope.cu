// Exercise 16.5: Challenge: attention that fades with distance.
//
// Write causal attention for one head of `length` tokens, each 32 floats wide. To tell it where
// tokens stand, a score loses a little for each token that its key lies back. For key <= query:
//
//     score = dot(q[query], k[key]) / sqrt(32) - (query - key) / 16.0
//
// Later keys are masked. out[query] is the sum of v's rows, weighted by the softmax of those
// scores. A score may be in the hundreds.
//
// Budget, for 512 tokens: one launch, so no scores in memory; 54,000 sectors loaded; and 16,500
// stored. No block may load more than 13,000 sectors. Step 2's 16 queries to a block are too few
// for that: let 32 or more share each tile of keys. Write about forty lines.

__global__ void attend(const float* q, const float* k, const float* v, float* out, int length) {}

void attend_with_slope(const float* q, const float* k, const float* v, float* out, int length) {
  attend<<<1, 1>>>(q, k, v, out, length);
}
