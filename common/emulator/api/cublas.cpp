// The few cuBLAS calls that the workbook makes, with cuBLAS's own argument checks.
#include <cblas.h>

#include <algorithm>
#include <initializer_list>

#include "common/emulator/api/operand.h"
#include "common/emulator/include/cublas_v2.h"

using namespace warpbook::emulator;

struct cublasContext {};

namespace {

/// A column-major matrix argument, as the call's formula sees it.
struct MatrixArgument {
  const char* name;
  const float* values;
  cublasOperation_t operation;
  int rows;
  int cols;
  int leading;
  int leading_position;  ///< cuBLAS counts parameters from 1, leaving out the handle.
  bool is_used = true;

  [[nodiscard]] bool transposed() const { return operation != CUBLAS_OP_N; }
  [[nodiscard]] int stored_rows() const { return transposed() ? cols : rows; }
  [[nodiscard]] std::size_t stored_cols() const { return transposed() ? rows : cols; }

  [[nodiscard]] float at(std::size_t row, std::size_t col) const {
    if (!is_used) return 0;
    return transposed() ? values[row * leading + col] : values[col * leading + row];
  }
};

cudaError_t check_matrix(Device& device, const char* function, const MatrixArgument& matrix) {
  if (matrix.rows < 0 || matrix.cols < 0) {
    return device.refuse(fmt::format("{} is given a negative extent.", function), "");
  }
  if (matrix.leading < std::max(1, matrix.stored_rows())) {
    return device.refuse(
        fmt::format("In {}, parameter {} is illegal: the leading dimension of {} is {}, but its "
                    "columns are {} long.",
                    function, matrix.leading_position, matrix.name, matrix.leading,
                    matrix.stored_rows()),
        "cuBLAS is column-major. For a row-major matrix, the leading dimension is its row length.");
  }
  if (!matrix.is_used || matrix.rows == 0 || matrix.cols == 0) return cudaSuccess;
  const std::size_t elements = (matrix.stored_cols() - 1) * matrix.leading + matrix.stored_rows();
  const std::string role = fmt::format("matrix {} of {}", matrix.name, function);
  return check_operand(device, {role, matrix.values, elements * sizeof(float), Side::device});
}

/// Checks the arguments, and runs `compute`, which fills `c`.
cublasStatus_t run(cublasHandle_t handle, const char* function, const MatrixArgument& a,
                   const MatrixArgument& b, const MatrixArgument& c,
                   const std::function<void()>& compute) {
  if (handle == nullptr) return CUBLAS_STATUS_NOT_INITIALIZED;
  cublasStatus_t status = CUBLAS_STATUS_EXECUTION_FAILED;
  Device::call([&](Device& device) {
    status = CUBLAS_STATUS_INVALID_VALUE;
    for (const MatrixArgument& matrix : {a, b, c}) {
      if (check_matrix(device, function, matrix) != cudaSuccess) return cudaSuccess;
    }
    const GlobalMemory::Unlock unlock(device.memory);
    compute();
    for (std::size_t col = 0; col < c.stored_cols(); ++col) {
      mark_written(device, c.values + col * c.leading, c.rows * sizeof(float));
    }
    status = CUBLAS_STATUS_SUCCESS;
    return cudaSuccess;
  });
  return status;
}

}  // namespace

cublasStatus_t cublasCreate(cublasHandle_t* handle) {
  *handle = new cublasContext;
  return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasDestroy(cublasHandle_t handle) {
  if (handle == nullptr) return CUBLAS_STATUS_NOT_INITIALIZED;
  delete handle;
  return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasSetStream(cublasHandle_t handle, cudaStream_t /*stream*/) {
  return handle == nullptr ? CUBLAS_STATUS_NOT_INITIALIZED : CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasGetVersion(cublasHandle_t /*handle*/, int* version) {
  *version = 0;  // This is no release of cuBLAS.
  return CUBLAS_STATUS_SUCCESS;
}

const char* cublasGetStatusName(cublasStatus_t status) {
  switch (status) {
    case CUBLAS_STATUS_SUCCESS: return "CUBLAS_STATUS_SUCCESS";
    case CUBLAS_STATUS_NOT_INITIALIZED: return "CUBLAS_STATUS_NOT_INITIALIZED";
    case CUBLAS_STATUS_ALLOC_FAILED: return "CUBLAS_STATUS_ALLOC_FAILED";
    case CUBLAS_STATUS_INVALID_VALUE: return "CUBLAS_STATUS_INVALID_VALUE";
    case CUBLAS_STATUS_ARCH_MISMATCH: return "CUBLAS_STATUS_ARCH_MISMATCH";
    case CUBLAS_STATUS_EXECUTION_FAILED: return "CUBLAS_STATUS_EXECUTION_FAILED";
    case CUBLAS_STATUS_NOT_SUPPORTED: return "CUBLAS_STATUS_NOT_SUPPORTED";
  }
  return "<unknown>";
}

cublasStatus_t cublasSgeam(cublasHandle_t handle, cublasOperation_t transa,
                           cublasOperation_t transb, int m, int n, const float* alpha,
                           const float* a, int lda, const float* beta, const float* b, int ldb,
                           float* c, int ldc) {
  const MatrixArgument left{"A", a, transa, m, n, lda, 7, *alpha != 0};
  const MatrixArgument right{"B", b, transb, m, n, ldb, 10, *beta != 0};
  return run(handle, "cublasSgeam", left, right, {"C", c, CUBLAS_OP_N, m, n, ldc, 12}, [&] {
    for (std::size_t col = 0; col < static_cast<std::size_t>(n); ++col) {
      for (std::size_t row = 0; row < static_cast<std::size_t>(m); ++row) {
        c[col * ldc + row] = *alpha * left.at(row, col) + *beta * right.at(row, col);
      }
    }
  });
}

cublasStatus_t cublasSgemm(cublasHandle_t handle, cublasOperation_t transa,
                           cublasOperation_t transb, int m, int n, int k, const float* alpha,
                           const float* a, int lda, const float* b, int ldb, const float* beta,
                           float* c, int ldc) {
  const MatrixArgument left{"A", a, transa, m, k, lda, 8};
  const MatrixArgument right{"B", b, transb, k, n, ldb, 10};
  return run(handle, "cublasSgemm", left, right, {"C", c, CUBLAS_OP_N, m, n, ldc, 13}, [&] {
    cblas_sgemm(CblasColMajor, left.transposed() ? CblasTrans : CblasNoTrans,
                right.transposed() ? CblasTrans : CblasNoTrans, m, n, k, *alpha, a, lda, b, ldb,
                *beta, c, ldc);
  });
}
