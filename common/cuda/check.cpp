#include "common/cuda/check.h"

#include <fmt/format.h>

#include "common/base/files.h"
#include "common/cuda/advice.h"

namespace warpbook {
namespace {

[[noreturn]] void fail(CallSite site, const std::string& what, const std::string& advice,
                       ExitStatus status) {
  throw Error(fmt::format("{}:{}: {}.{}{}", display_path(site.file), site.line, what,
                          advice.empty() ? "" : " ", advice),
              status);
}

}  // namespace

void check(cudaError_t error, CallSite site) {
  if (error == cudaSuccess) return;
  cudaGetLastError();  // Otherwise the next launch would be blamed for this error too.
  int driver = 0;
  cudaDriverGetVersion(&driver);
  fail(site, fmt::format("{} ({})", cudaGetErrorString(error), cudaGetErrorName(error)),
       advice_for_error(error, {.driver = driver, .runtime = CUDART_VERSION}),
       error == cudaErrorMemoryAllocation ? ExitStatus::bad_call : ExitStatus::wrong);
}

void check(cublasStatus_t status, CallSite site) {
  if (status == CUBLAS_STATUS_SUCCESS) return;
  fail(site, fmt::format("cuBLAS returned {}", cublasGetStatusName(status)),
       status == CUBLAS_STATUS_INVALID_VALUE ? leading_dimension_advice : "", ExitStatus::wrong);
}

void check_launch(CallSite site) {
  check(cudaGetLastError(), site);
  check(cudaDeviceSynchronize(), site);
}

}  // namespace warpbook
