// Each lane brings its registers to a meeting of the warp, and the last to come does the work.
#include "common/emulator/include/emulated/tensor_cores.h"

#include <array>
#include <bit>
#include <cmath>
#include <cstring>

#include "common/emulator/checks/memory_faults.h"
#include "common/emulator/include/emulated/narrow_float.h"
#include "common/emulator/runtime/multiprocessor.h"

namespace warpbook::emulator {
namespace {

constexpr LaneMask whole_warp = ~LaneMask{0};

struct LoadPart {
  std::array<std::uint16_t, 8> row;
  bool is_transposed;
  unsigned* pairs;
};

struct ProductPart {
  float* sums;
  const unsigned* a;
  std::array<unsigned, 2> b;
  int fraction_bits;
};

void deal_matrices(const LaneParts& parts) {
  const auto part = [&](int lane) -> LoadPart& { return *static_cast<LoadPart*>(parts[lane]); };
  for (int lane = 0; lane < warp_lanes; ++lane) {
    for (int matrix = 0; matrix < 4; ++matrix) {
      const auto cell = [&](int row, int col) -> unsigned {
        if (part(lane).is_transposed) std::swap(row, col);
        return part(8 * matrix + row).row[col];
      };
      part(lane).pairs[matrix] =
          cell(lane / 4, lane % 4 * 2 + 1) << 16 | cell(lane / 4, lane % 4 * 2);
    }
  }
}

float widened(unsigned bits, int fraction_bits) {
  // Decoding is slow, and a product needs 384 values.
  static const std::vector<float> halves = [] {
    std::vector<float> values(1 << 16);
    for (std::size_t index = 0; index < values.size(); ++index)
      values[index] = narrow_value(index, 10);
    return values;
  }();
  return fraction_bits == 10 ? halves[bits & 0xFFFF] : std::bit_cast<float>(bits << 16);
}

/// A tensor core drops the bits that do not fit, where other arithmetic rounds.
float truncated(double sum) {
  const auto nearest = static_cast<float>(sum);
  return std::abs(nearest) > std::abs(sum) && std::isfinite(nearest) ? std::nextafter(nearest, 0.0f)
                                                                     : nearest;
}

void multiply_parts(const LaneParts& parts) {
  double a[16][16];
  double b[8][16];
  for (int lane = 0; lane < warp_lanes; ++lane) {
    const auto& part = *static_cast<ProductPart*>(parts[lane]);
    const auto unpack = [&](unsigned pair, double* row, int first) {
      row[first + lane % 4 * 2] = widened(pair, part.fraction_bits);
      row[first + lane % 4 * 2 + 1] = widened(pair >> 16, part.fraction_bits);
    };
    for (int matrix = 0; matrix < 4; ++matrix)
      unpack(part.a[matrix], a[matrix % 2 * 8 + lane / 4], matrix / 2 * 8);
    for (int matrix = 0; matrix < 2; ++matrix) unpack(part.b[matrix], b[lane / 4], matrix * 8);
  }
  for (int lane = 0; lane < warp_lanes; ++lane) {
    float* const sums = static_cast<ProductPart*>(parts[lane])->sums;
    for (int cell = 0; cell < 4; ++cell) {
      double sum = sums[cell];
      for (int step = 0; step < 16; ++step)
        sum += a[lane / 4 + cell / 2 * 8][step] * b[lane % 4 * 2 + cell % 2][step];
      sums[cell] = truncated(sum);
    }
  }
}

/// What a lane brings, and who turned out to be there.
template <class Part>
struct Attendance : Part {
  LaneMask present = 0;
};

template <class Part, void (*Work)(const LaneParts&)>
void meet_whole_warp(Lane& lane, Caller from, const Part& part) {
  Attendance<Part> own{part};
  const auto finish = [](const LaneParts& parts, LaneMask present) {
    for (const int each : LanesOf{present})
      static_cast<Attendance<Part>*>(static_cast<Part*>(parts[each]))->present = present;
    if (present == whole_warp) Work(parts);
  };
  lane.multiprocessor->meet(lane, from, {whole_warp, static_cast<Part*>(&own), finish});
  if (own.present == whole_warp) return;
  const Scene scene{lane.multiprocessor->block(), lane, lane.waiting_at};
  scene.block.abandon(lane,
                      {"barrier",
                       fmt::format("{} uses the tensor cores with only {} lanes of its warp.",
                                   scene.who(), std::popcount(own.present)),
                       {scene.mark("the call")},
                       "Each lane holds a part of every fragment, so all 32 must come. Guard the "
                       "loads and the stores, and not the product."},
                      cudaErrorLaunchFailure);
}

void check_row(Lane& lane, Caller from, std::uintptr_t row, MatrixLoad kind) {
  Block& block = lane.multiprocessor->block();
  const Array* array = block.shared.find(row);
  if (array == nullptr && kind == MatrixLoad::ldmatrix) {
    const Scene scene{block, lane, lane.calls.site_of(from, block.sites)};
    block.abandon(lane,
                  {"invalid_call",
                   scene.who() + " gives ldmatrix an address outside shared memory.",
                   {scene.mark("the load")}},
                  cudaErrorIllegalAddress);
  }
  if (array == nullptr) array = block.launch->memory.find(row);
  if (array == nullptr || row % sizeof(LoadPart::row) == 0) return;
  Finding finding = misaligned({block, lane, lane.calls.site_of(from, block.sites)}, *array, row,
                               sizeof(LoadPart::row));
  finding.advice =
      "Each row of a fragment must start on a multiple of 16 bytes, so the rows' pitch must be one "
      "too.";
  block.abandon(lane, finding, cudaErrorMisalignedAddress);
}

}  // namespace

// NOLINTNEXTLINE(readability-non-const-parameter): deal_matrices writes the pairs.
void load_matrices(unsigned* pairs, const void* row, MatrixLoad kind) {
  const Caller from = caller();
  const InRuntime in_runtime;
  Lane& lane = in_runtime.lane();
  LoadPart part{{}, kind == MatrixLoad::wmma_transposed, pairs};
  check_row(lane, from, address_of(row), kind);
  lane.multiprocessor->inspector().inspect(
      lane, from, {address_of(row), sizeof part.row, false, Manner::plain, Form::vector});
  std::memcpy(part.row.data(), row, sizeof part.row);
  meet_whole_warp<LoadPart, deal_matrices>(lane, from, part);
}

void multiply_fragments(float* sums, const unsigned* a, unsigned b_left, unsigned b_right,
                        int fraction_bits) {
  const Caller from = caller();
  const InRuntime in_runtime;
  meet_whole_warp<ProductPart, multiply_parts>(in_runtime.lane(), from,
                                               {sums, a, {b_left, b_right}, fraction_bits});
}

int own_lane() { return InRuntime().lane().rank % warp_lanes; }

}  // namespace warpbook::emulator
