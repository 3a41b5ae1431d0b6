// The last steps as plain C functions, which Python can call. Each returns an error's text, or
// null.
#include <cuda_bf16.h>

#include <exception>
#include <string>

#include "chapters/15_softmax/steps/steps.h"
#include "chapters/16_attention/steps/attention.h"

// What every call is told. Python has the same struct, in library.py.
struct Context {
  cudaStream_t stream;
  bool is_hopper;
  bool is_bf16;
};

namespace {

// No exception may pass into Python.
template <class Launch>
const char* error_of(Launch launch) {
  thread_local std::string message;
  try {
    launch();
  } catch (const std::exception& error) {
    message = error.what();
    return message.c_str();
  }
  const cudaError_t error = cudaGetLastError();
  return error == cudaSuccess ? nullptr : cudaGetErrorString(error);
}

// Calls launch(as, rows), where `as` gives a pointer its type.
template <class Launch>
const char* on_rows(Context context, int count, int cols, Launch launch) {
  const Rows rows{count, cols, context.is_hopper ? Reach::cluster : Reach::block, context.stream};
  return error_of([&] {
    if (context.is_bf16)
      return launch([](void* values) { return static_cast<Bf16*>(values); }, rows);
    launch([](void* values) { return static_cast<float*>(values); }, rows);
  });
}

}  // namespace

extern "C" {

const char* warpbook_softmax(Context context, void* in, void* out, int count, int cols) {
  return on_rows(context, count, cols, [&](auto as, Rows rows) { softmax(as(in), as(out), rows); });
}

const char* warpbook_layer_norm(Context context, void* in, void* weight, void* bias, void* out,
                                float epsilon, int count, int cols) {
  return on_rows(context, count, cols, [&](auto as, Rows rows) {
    layer_norm(as(in), as(weight), as(bias), as(out), epsilon, rows);
  });
}

const char* warpbook_rms_norm(Context context, void* in, void* weight, void* out, float epsilon,
                              int count, int cols) {
  return on_rows(context, count, cols,
                 [&](auto as, Rows rows) { rms_norm(as(in), as(weight), as(out), epsilon, rows); });
}

const char* warpbook_add_rms_norm(Context context, void* in, void* residual, void* weight,
                                  void* sum, void* out, float epsilon, int count, int cols) {
  return on_rows(context, count, cols, [&](auto as, Rows rows) {
    add_rms_norm(as(in), as(residual), as(weight), as(sum), as(out), epsilon, rows);
  });
}

const char* warpbook_attention(Context context, Bf16* q, Bf16* k, Bf16* v, Bf16* out, int heads,
                               int group, int queries, int keys, int width, int is_causal,
                               float scale) {
  return error_of([&] {
    attention(
        {q, k, v, out, heads, group, queries, keys, width, is_causal != 0, context.stream, scale},
        context.is_hopper);
  });
}

}  // extern "C"
