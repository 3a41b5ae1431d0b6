#include "chapters/15_softmax/studies.h"

#include <array>
#include <map>

struct __nv_bfloat16;  // NOLINT(bugprone-reserved-identifier): CUDA's own, which only kernels need
                       // whole.

using namespace warpbook;

namespace {

// `run` gets a function that gives each operand's pointer, and the rows.
template <class Run>
Call call_in(Number number, Reach reach, Run run) {
  return Call([=](const Arguments& given) {
    const Rows rows{given.shape[0], given.shape[1], reach, given.stream};
    if (number == Number::float32)
      return run([&](int place) { return given.get<float*>(place); }, rows);
    run([&](int place) { return given.get<__nv_bfloat16*>(place); }, rows);
  });
}

}  // namespace

Reach reach_of(const Lab& lab) { return lab.unmet(clusters) ? Reach::block : Reach::cluster; }

const Problem& softmax_in(Number number) {
  static std::map<Number, Problem> problems;
  return problems.try_emplace(number, softmax_problem(number)).first->second;
}

Call softmax_call(Number number, Reach reach) {
  return call_in(number, reach, [](auto at, Rows rows) { softmax(at(0), at(1), rows); });
}

Study norm_study(Norm norm, Number number, Reach reach) {
  static std::map<std::pair<Norm, Number>, Problem> problems;
  const Problem& problem =
      problems.try_emplace({norm, number}, norm_problem(norm, number)).first->second;
  const Call call = call_in(number, reach, [=](auto at, Rows rows) {
    if (norm == Norm::layer) return layer_norm(at(0), at(1), at(2), at(3), norm_epsilon, rows);
    if (norm == Norm::rms) return rms_norm(at(0), at(1), at(2), norm_epsilon, rows);
    add_rms_norm(at(0), at(1), at(2), at(3), at(4), norm_epsilon, rows);
  });
  const std::string name =
      std::array{"layer-norm", "rms-norm", "fused"}.at(static_cast<std::size_t>(norm));
  return {name + "-" + name_of(number), problem, {{name, call}}};
}

std::string name_of(Number number) { return number == Number::float32 ? "FP32" : "BF16"; }
