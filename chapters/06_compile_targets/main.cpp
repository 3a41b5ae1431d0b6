#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "chapters/06_compile_targets/loading.h"
#include "chapters/06_compile_targets/steps/subject.h"
#include "chapters/06_compile_targets/variants.h"
#include "common/base/text.h"
#include "common/chapter/chapter.h"
#include "common/chapter/step_columns.h"
#include "common/cuda/architectures.h"
#include "common/draw/chart.h"
#include "common/verify/shapes.h"

using namespace warpbook;

namespace {

Problem elementwise(double (*formula)(double), double tolerance) {
  Problem problem = vector_problem();
  problem.long_shapes = {};
  problem.operands = [](const Shape& shape) -> std::vector<Layout> {
    return {{"in", 1, shape[0]}, {"out", 1, shape[0]}};
  };
  problem.reference = [=](const std::vector<Matrix>& inputs, const Layout& out, const Shape&) {
    return tabulate({"out", 1, std::int64_t(out.cols), Number::float64},
                    [&](size_t, size_t index) { return formula(inputs[0].at(index)); });
  };
  problem.tolerance = [=](const Shape&) { return Tolerance{tolerance}; };
  return problem;
}

double exact_waves(double x) {
  double sum = 0;
  for (int wave = 0; wave < 32; ++wave)
    sum += std::sin(wave * x) / std::sqrt(wave + 1 + x * x) / (wave + 1);
  return sum;
}

const Problem waves_problem = elementwise(exact_waves, 1e-5);
const Problem mix_problem = elementwise([](double x) { return x; }, 1e-5);

std::vector<Variant> precisions(int target) {
  return {{"default", target},
          {"loose", target, {"-ftz=true", "-prec-div=false", "-prec-sqrt=false"}},
          {"fast-math", target, {"-use_fast_math"}}};
}

std::string occupancy_text(int target, const Resources& used) {
  const std::optional<double> share =
      occupancy(target, subject_threads, used.registers, used.shared_bytes);
  return share ? percent(*share) : "-";
}

// One way to compile a kernel, and on a GPU how it ran.
struct Build {
  Variant variant;
  std::optional<Resources> used;  // Of PTX, only the driver knows.
  std::optional<StepRow> run;
  std::optional<std::string> obstacle;
};

// Of the variants that --step leaves in.
std::vector<Build> build(Lab& lab, const std::vector<Variant>& variants, const char* kernel,
                         const Problem& problem, const Sizes& sizes) {
  std::vector<Build> builds;
  for (const Variant& variant : variants) {
    const std::vector<std::string> chosen = lab.steps_or({variant.name});
    if (std::count(chosen.begin(), chosen.end(), variant.name) == 0) continue;
    Build& made = builds.emplace_back(Build{variant, {}, {}, variant.obstacle(lab)});
    if (lab.gpu() != nullptr && !made.obstacle)
      made.run = run_steps(lab, {{kernel, problem, {variant.step(kernel)}}}, sizes).at(0);
    if (variant.output != Nvcc::Output::ptx) made.used = variant.resources(lab, kernel);
  }
  return builds;
}

Column<Build> resource(const char* header, int Resources::*amount) {
  return {header,
          [=](const Build& made) { return made.used ? std::to_string(*made.used.*amount) : ""; }};
}

Column<Build> occupancy_column() {
  return {"occupancy",
          [](const Build& made) {
            return made.used ? occupancy_text(made.variant.target, *made.used) : "";
          },
          Origin::given, "Occupancy is worked out from published limits, for blocks of 256."};
}

Column<Build> of_run(const Column<StepRow>& column) {
  return {column.header, [=](const Build& made) { return made.run ? column.cell(*made.run) : ""; },
          column.origin};
}

Column<Build> check_column() {
  Column<Build> column = of_run(columns::check());
  column.cell = [ran = column.cell](const Build& made) {
    return made.obstacle.value_or(ran(made));
  };
  return column;
}

std::string subject_of(Lab& lab, const std::string& kernel, const std::string& release) {
  return "The kernel " + kernel + ", for sm_" + std::to_string(own_target(lab)) + ". From nvcc " +
         release + (lab.gpu() != nullptr ? "." : ". Times and errors need a GPU.");
}

void compare_the_flags(Lab& lab) {
  const std::string release = toolkit_release(lab);
  if (release.empty()) return;
  const int target = own_target(lab);
  std::vector<Variant> variants = precisions(target);
  if (lab.gpu() != nullptr) {
    variants.push_back({"own-ptx", target, {}, Nvcc::Output::ptx});
    variants.push_back({"oldest-ptx", offered_targets(lab).at(0), {}, Nvcc::Output::ptx});
  }
  show_table(lab, "flags", build(lab, variants, "waves", waves_problem, {{1 << 21}, {1}}),
             {{"variant", [](const Build& made) { return made.variant.name; }},
              resource("registers", &Resources::registers),
              resource("local bytes", &Resources::stack_bytes),
              occupancy_column(),
              of_run(columns::time()),
              of_run(columns::error()),
              check_column()},
             subject_of(lab, "waves", release));
}

void compile_for_every_target(Lab& lab) {
  const std::string release = toolkit_release(lab);
  if (release.empty()) return;
  const auto waves = [&](const char* header, size_t flags) {
    return Column<int>{
        header, [&lab, flags](int target) {
          const Resources used = precisions(target).at(flags).resources(lab, "waves");
          return std::to_string(used.registers) + "/" + std::to_string(used.spill_bytes) + "/" +
                 occupancy_text(target, used);
        }};
  };
  const auto by_default = [&](const char* kernel, int target) {
    return precisions(target)[0].resources(lab, kernel);
  };
  show_table(
      lab, "targets", offered_targets(lab),
      {{"target", [](int target) { return "sm_" + std::to_string(target); }},
       waves("default", 0),
       waves("loose", 1),
       waves("fast-math", 2),
       {"shared",
        [&](int target) { return std::to_string(by_default("waves", target).shared_bytes); }},
       {"mix", [&](int target) { return std::to_string(by_default("mix", target).registers); }},
       {"mix's spills",
        [&](int target) { return std::to_string(by_default("mix", target).spill_bytes); }},
       {"its occupancy",
        [&](int target) { return occupancy_text(target, by_default("mix", target)); }}},
      "For waves, registers/bytes spilled/occupancy under each set of flags, and "
      "bytes of shared memory. Then the registers of mix, by default. From nvcc " +
          release +
          ". Occupancy is worked out from published limits, for blocks of 256; - "
          "means no published figure.");
}

void cap_the_registers(Lab& lab) {
  const std::string release = toolkit_release(lab);
  if (release.empty()) return;
  std::vector<Variant> variants;
  for (const std::string cap : {"255", "128", "80", "64", "48", "40", "32", "24"})
    variants.push_back({"cap " + cap, own_target(lab), {"-maxrregcount=" + cap}});
  const std::vector<Build> builds = build(lab, variants, "mix", mix_problem, {{1 << 25}, {1}});
  show_table(lab, "cap", builds,
             {{"cap", [](const Build& made) { return split(made.variant.name, ' ').back(); }},
              resource("registers", &Resources::registers),
              resource("bytes spilled", &Resources::spill_bytes),
              occupancy_column(),
              of_run(columns::time()),
              check_column()},
             subject_of(lab, "mix", release));
  Series times{"mix"};
  for (const auto& [variant, used, run, obstacle] : builds) {
    if (used && run && run->time)
      times.points.push_back({1.0 * used->registers, run->time->seconds() * 1e6});
  }
  if (times.points.empty()) return;
  lab.page().figure("cap", Chart{"A register cap. " + lab.provenance(),
                                 {"registers a thread", Scale::log2},
                                 {"microseconds"},
                                 {times}});
}

void check_the_edges(Lab& lab) {
  lab.verify_everywhere({"edges", waves_problem, {{"default", run_waves}}});
  lab.verify_everywhere({"edges", mix_problem, {{"default", run_mix}}}, {{30001}});
}

}  // namespace

int main(int argc, char** argv) {
  return run_chapter(
      {.name = "06_compile_targets",
       .title = "Chapter 06: the same source, compiled in different ways",
       .extents = waves_problem.extents,
       .steps = {"default", "loose", "fast-math", "own-ptx", "oldest-ptx"},
       .sections = {{"flags", "Precision flags, and PTX", compare_the_flags},
                    {"targets", "Every target that the toolkit offers", compile_for_every_target},
                    {"cap", "A register cap", cap_the_registers},
                    {"loading", "Machine code against PTX", time_the_loading},
                    {"launches", "The driver API against the runtime API", time_the_launches},
                    {"failures", "Two failures, provoked", provoke_the_failures},
                    {"edges", "Are the kernels right on awkward sizes?", check_the_edges}}},
      argc, argv);
}
