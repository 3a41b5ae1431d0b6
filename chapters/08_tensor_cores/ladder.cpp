// The FP16 and BF16 products, beside cuBLAS on the same layout.
#include "chapters/08_tensor_cores/sections.h"
#include "chapters/08_tensor_cores/steps/steps.h"
#include "common/base/text.h"
#include "common/chapter/drawn_shapes.h"
#include "common/chapter/footprint.h"
#include "common/chapter/step_columns.h"
#include "common/cuda/handles.h"
#include "common/draw/chart.h"
#include "common/draw/diagrams.h"
#include "common/kernels/workspace.h"
#include "common/verify/matmul.h"

using namespace warpbook;

namespace {

constexpr const char* cublas_name = "cublasGemmEx";

// By default, cuBLAS may round the parts of a split sum to 16 bits, which our tolerance does not
// allow for. It has not been seen to on Hopper, where its default is the baseline to beat.
cublasHandle_t blas_with_wide_sums() {
  static auto* const handle = [] {
    if (device_attribute(cudaDevAttrComputeCapabilityMajor) != 9)
      check(cublasSetMathMode(blas(), CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION));
    return blas();
  }();
  return handle;
}

Step cublas_in(cudaDataType type, Needs needs, const std::string& name) {
  const Call call([type](const Arguments& given) {
    const int m = given.shape[0];
    const int n = given.shape[1];
    const int k = given.shape[2];
    const float one = 1;
    const float zero = 0;
    check(cublasGemmEx(blas_with_wide_sums(), CUBLAS_OP_T, CUBLAS_OP_N, n, m, k, &one,
                       given.pointers[1], type, k, given.pointers[0], type, k, &zero,
                       given.pointers[2], type, n, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT));
  });
  return {name, call, Role::baseline, needs};
}

Study fp16_step() {
  static const Problem problem = narrow_matmul_problem(Number::float16, Number::float16);
  return {"fp16",
          problem,
          {{"wmma-fp16", product_wmma_fp16}, cublas_in(CUDA_R_16F, {}, "cublasGemmEx-fp16")}};
}

Study bf16_steps(const std::string& name) {
  static const Problem problem = narrow_matmul_problem(Number::bfloat16, Number::bfloat16);
  return {name,
          problem,
          {{"wmma", product_wmma, Role::lesson, ampere},
           {"mma-sync", product_mma_sync, Role::lesson, ampere},
           {"swizzled", product_swizzled, Role::lesson, ampere},
           {"async-copies", product_async_copies, Role::lesson, ampere},
           {"wgmma", product_wgmma, Role::lesson, hopper},
           {"tma", product_tma, Role::lesson, hopper},
           {"specialised", product_specialised, Role::lesson, hopper},
           {"persistent", product_persistent, Role::lesson, hopper},
           {"tma-stores", product_tma_stores, Role::lesson, hopper},
           {"clustered", product_clustered, Role::lesson, hopper},
           {"planned", product_planned, Role::lesson, hopper},
           cublas_in(CUDA_R_16BF, ampere, cublas_name)}};
}

// The last step that this card can run, and then its cuBLAS.
Study last_step(const Lab& lab, const std::string& name) {
  Study study = lab.unmet(ampere) ? fp16_step() : bf16_steps("");
  study.name = name;
  std::erase_if(study.steps, [&](const Step& step) { return lab.unmet(step.needs).has_value(); });
  study.steps.erase(study.steps.begin(), study.steps.end() - 2);
  // Where it splits k, cuBLAS may round each part to 16 bits, and so miss our tolerance.
  study.steps.back().role = Role::ceiling;
  return study;
}

}  // namespace

std::vector<std::string> step_names() {
  std::vector<std::string> names = bf16_steps("").lesson_steps();
  names.insert(names.begin(), fp16_step().steps[0].name);
  return names;
}

void time_the_steps(Lab& lab) {
  const Sizes sizes{.gpu = {4096, 4096, 4096}, .emulator = {256, 256, 256}};
  const std::string subject = to_text(lab.size(sizes)) + ".";
  const StepRows rows = run_steps(lab, {fp16_step(), bf16_steps("ladder")}, sizes);
  Column<StepRow> wavefronts = columns::counted("wavefronts", [](const Report& counts) {
    return with_commas(counts.total(Traffic::shared_load).cost);
  });
  wavefronts.legend = "Wavefronts are those of shared loads.";
  show_table(
      lab, "ladder", rows,
      {columns::step(), columns::time(), columns::teraflops(), columns::share_of("of cuBLAS"),
       columns::registers(), wavefronts, columns::bank_conflicts(), columns::check()},
      subject);

  Chart chart{subject + " " + lab.provenance(), {"step"}, {"TFLOP/s"}, {{"ours"}}};
  const std::vector<std::string> names = step_names();
  for (const StepRow& row : rows) {
    if (!row.time) continue;
    const double speed = row.time->teraflops();
    if (row.step.is_lesson()) {
      chart.series[0].points.push_back({1.0 + one_of(row.step.name, "step", names), speed});
    } else if (row.step.name == cublas_name) {
      chart.series.push_back(
          {cublas_name, {{1, speed}, {1.0 * names.size(), speed}}, Series::Look::ceiling});
    }
  }
  if (chart.series[0].points.size() > 1) lab.page().figure("ladder", chart);
}

void try_other_shapes(Lab& lab) {
  if (!lab.needs_gpu()) return;
  const Study study = last_step(lab, "shapes");
  const std::string own = study.steps[0].name;
  const auto plan = [&](const ShapeRow& row) -> std::string {
    if (lab.unmet(hopper)) return "";
    return lab.observe("plan/" + to_text(row.shape),
                       [&] { return describe_plan(row.shape[0], row.shape[1], row.shape[2]); });
  };
  const std::vector<Shape> shapes{{768, 768, 768},    {1024, 1024, 1024}, {2048, 2048, 2048},
                                  {4096, 4096, 4096}, {8192, 8192, 8192}, {8192, 128, 8192},
                                  {256, 256, 65536},  {1, 11008, 4096},   {16, 11008, 4097},
                                  {4096, 4096, 4099}, {4095, 4097, 4099}};
  show_table(lab, "shapes", run_shapes(lab, {study}, shapes),
             {columns::shape("m x n x k"),
              {"plan", plan},
              columns::of_step(own, columns::teraflops()),
              columns::of_step(own, columns::teraflops_of("cuBLAS", study.steps[1].name)),
              columns::of_step(own, columns::share_of("share")),
              columns::of_step(own, columns::check())},
             "The step " + own + ", with any repacking timed.");
}

void try_drawn_shapes(Lab& lab) {
  if (lab.needs_gpu())
    compare_on_drawn(lab, last_step(lab, "drawn"), draw_products(draw_seed(lab)));
}

void sweep_the_sizes(Lab& lab) {
  if (!lab.needs_gpu()) return;
  Study study = last_step(lab, "sizes");
  if (!lab.unmet(hopper)) study.steps.insert(study.steps.begin(), {"clustered", product_clustered});
  const std::vector<Shape> shapes =
      cubes(study.problem,
            {256, 512, 768, 1024, 1280, 1536, 1792, 2048, 2176, 2560, 2816, 3072, 3584, 4096});
  lab.page().figure("sizes", Chart{lab.provenance(),
                                   {"m, n and k", Scale::log2},
                                   {"TFLOP/s"},
                                   series_of(run_shapes(lab, {study}, shapes), Speed::teraflops)});
}

void draw_the_banks(Lab& lab) {
  const Study study = bf16_steps("banks");
  for (const char* name : {"mma-sync", "swizzled"}) {
    const Step& step = study.steps[one_of(name, "step", study.lesson_steps())];
    const Report counts = lab.count(study, step, {128, 128, 64});
    if (counts.launches.empty())
      return lab.page().paragraph("This one " + lab.unmet(step.needs).value() + ".");
    lab.page().figure(name,
                      request_diagram(worst_line(counts.launches.at(0), Traffic::shared_load)));
  }
}

void check_the_edges(Lab& lab) {
  std::vector<Shape> more{{129, 257, 72}, {127, 264, 200}};
  // Several tiles for each persistent block, with an odd one out in the last cluster.
  if (lab.gpu() != nullptr)
    more.insert(more.end(),
                {{2176, 4360, 328}, {2177, 4101, 77}, {40, 312, 27464}, {98, 1617, 202}});
  lab.verify_everywhere(fp16_step(), more);
  lab.verify_everywhere(bf16_steps("edges"), more);
  Study skinny = bf16_steps("skinny-edges");
  skinny.steps = {{"skinny", product_skinny, Role::lesson, ampere}};
  lab.verify_everywhere(skinny, {{12, 40, 1101}, {70, 27, 263}, {45, 50, 99}});
  lab.verify_everywhere(
      {"split-edges", matmul_problem(), {{"split", matmul_split, Role::lesson, ampere}}}, more);
}
