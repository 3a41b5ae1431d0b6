// The few cuBLAS calls that the workbook makes, with cuBLAS's own argument checks.
#include <cblas.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <initializer_list>
#include <vector>

#include "common/base/number.h"
#include "common/emulator/api/operand.h"
#include "common/emulator/include/cublas_v2.h"

using namespace warpbook;
using namespace warpbook::emulator;

struct cublasContext {};

namespace {

/// A column-major matrix argument, as the call's formula sees it.
struct MatrixArgument {
  const char* name;
  const void* values;
  cublasOperation_t operation;
  int rows;
  int cols;
  int leading;
  int leading_position;  ///< cuBLAS counts parameters from 1, leaving out the handle.
  bool is_used = true;
  Number number = Number::float32;

  [[nodiscard]] bool transposed() const { return operation != CUBLAS_OP_N; }
  [[nodiscard]] int stored_rows() const { return transposed() ? cols : rows; }
  [[nodiscard]] std::size_t stored_cols() const { return transposed() ? rows : cols; }

  [[nodiscard]] std::byte* address(std::size_t row, std::size_t col) const {
    return pointer_to(address_of(values)) +
           (transposed() ? row * leading + col : col * leading + row) * bytes_of(number);
  }

  [[nodiscard]] double at(std::size_t row, std::size_t col) const {
    std::uint64_t bits = 0;
    if (is_used) std::memcpy(&bits, address(row, col), bytes_of(number));
    return decode(number, bits);
  }

  void set(std::size_t row, std::size_t col, double value) const {
    const std::uint64_t bits = encode(number, value);
    std::memcpy(address(row, col), &bits, bytes_of(number));
  }

  /// The values, column by column with no gaps.
  template <class T>
  [[nodiscard]] std::vector<T> packed() const {
    std::vector<T> cells;
    for (int col = 0; col < cols; ++col) {
      for (int row = 0; row < rows; ++row) cells.push_back(at(row, col));
    }
    return cells;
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
  return check_operand(device,
                       {role, matrix.values, elements * bytes_of(matrix.number), Side::device});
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
    device.journal.add_library_call();
    for (std::size_t col = 0; col < c.stored_cols(); ++col) {
      mark_written(device, c.address(0, col), c.rows * bytes_of(c.number));
    }
    status = CUBLAS_STATUS_SUCCESS;
    return cudaSuccess;
  });
  return status;
}

Number number_of(cudaDataType type) {
  if (type == CUDA_R_64F) return Number::float64;
  if (type == CUDA_R_32F) return Number::float32;
  return type == CUDA_R_16F ? Number::float16 : Number::bfloat16;
}

/// c = alpha a b + beta c, summed in T.
template <class T>
cublasStatus_t multiply(cublasHandle_t handle, const char* function, T alpha,
                        const MatrixArgument& a, const MatrixArgument& b, T beta,
                        const MatrixArgument& c, bool as_tf32 = false) {
  return run(handle, function, a, b, c, [&] {
    std::vector<T> left = a.packed<T>();
    std::vector<T> right = b.packed<T>();
    std::vector<T> sums = c.packed<T>();
    const int m = std::max(c.rows, 1);
    const int k = std::max(a.cols, 1);
    if constexpr (std::is_same_v<T, float>) {
      for (std::vector<float>* values : {&left, &right}) {
        // TF32 keeps the first 10 of a float's 23 bits of fraction.
        for (float& value : *values) {
          if (as_tf32)
            value = std::bit_cast<float>((std::bit_cast<std::uint32_t>(value) + 0x1000) & ~0x1FFFU);
        }
      }
      cblas_sgemm(CblasColMajor, CblasNoTrans, CblasNoTrans, c.rows, c.cols, a.cols, alpha,
                  left.data(), m, right.data(), k, beta, sums.data(), m);
    } else {
      cblas_dgemm(CblasColMajor, CblasNoTrans, CblasNoTrans, c.rows, c.cols, a.cols, alpha,
                  left.data(), m, right.data(), k, beta, sums.data(), m);
    }
    for (std::size_t index = 0; index < sums.size(); ++index)
      c.set(index % m, index / m, sums[index]);
  });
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
        c[col * ldc + row] =
            static_cast<float>(*alpha * left.at(row, col) + *beta * right.at(row, col));
      }
    }
  });
}

// NOLINTBEGIN(readability-non-const-parameter): the signatures are cuBLAS's, and `c` is written.
cublasStatus_t cublasSgemm(cublasHandle_t handle, cublasOperation_t transa,
                           cublasOperation_t transb, int m, int n, int k, const float* alpha,
                           const float* a, int lda, const float* b, int ldb, const float* beta,
                           float* c, int ldc) {
  return multiply(handle, "cublasSgemm", *alpha, {"A", a, transa, m, k, lda, 8},
                  {"B", b, transb, k, n, ldb, 10}, *beta, {"C", c, CUBLAS_OP_N, m, n, ldc, 13});
}

cublasStatus_t cublasDgemm(cublasHandle_t handle, cublasOperation_t transa,
                           cublasOperation_t transb, int m, int n, int k, const double* alpha,
                           const double* a, int lda, const double* b, int ldb, const double* beta,
                           double* c, int ldc) {
  constexpr Number number = Number::float64;
  return multiply(handle, "cublasDgemm", *alpha, {"A", a, transa, m, k, lda, 8, true, number},
                  {"B", b, transb, k, n, ldb, 10, true, number}, *beta,
                  {"C", c, CUBLAS_OP_N, m, n, ldc, 13, true, number});
}

// NOLINTEND(readability-non-const-parameter)

cublasStatus_t cublasGemmEx(cublasHandle_t handle, cublasOperation_t transa,
                            cublasOperation_t transb, int m, int n, int k, const void* alpha,
                            const void* a, cudaDataType a_type, int lda, const void* b,
                            cudaDataType b_type, int ldb, const void* beta, void* c,
                            cudaDataType c_type, int ldc, cublasComputeType_t compute,
                            cublasGemmAlgo_t /*algorithm*/) {
  const bool is_double = compute == CUBLAS_COMPUTE_64F || compute == CUBLAS_COMPUTE_64F_PEDANTIC;
  if (a_type != b_type || is_double != (a_type == CUDA_R_64F) ||
      (c_type != a_type && (is_double || c_type != CUDA_R_32F))) {
    return CUBLAS_STATUS_NOT_SUPPORTED;
  }
  const MatrixArgument left{"A", a, transa, m, k, lda, 9, true, number_of(a_type)};
  const MatrixArgument right{"B", b, transb, k, n, ldb, 12, true, number_of(b_type)};
  const MatrixArgument result{"C", c, CUBLAS_OP_N, m, n, ldc, 16, true, number_of(c_type)};
  const auto in = [&]<class T>(T /*type*/) {
    return multiply(handle, "cublasGemmEx", *static_cast<const T*>(alpha), left, right,
                    *static_cast<const T*>(beta), result, compute == CUBLAS_COMPUTE_32F_FAST_TF32);
  };
  return is_double ? in(double{}) : in(float{});
}
