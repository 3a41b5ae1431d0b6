#include <cmath>
#include <memory>
#include <string>
#include <vector>

#include "chapters/00_first_program/steps/steps.h"
#include "common/base/text.h"
#include "common/chapter/chapter.h"
#include "common/chapter/step_columns.h"
#include "common/cuda/buffer.h"
#include "common/draw/diagrams.h"

using namespace warpbook;

namespace {

Problem cooling_problem(Layout::Memory memory) {
  Problem problem;
  problem.extents = {"count", "seconds"};
  problem.shapes = {{1, 1}, {33, 2}, {256, 3}, {257, 100}, {4099, 7}};
  problem.long_shapes = {{300'001, 1}};
  problem.typical_shape = {65536, 1};
  problem.operands = [=](const Shape& shape) -> std::vector<Layout> {
    return {Layout::list("before", shape[0]).in_memory(memory),
            Layout::list("after", shape[0]).in_memory(memory)};
  };
  problem.reference = [](const std::vector<Matrix>& in, const Layout& out, const Shape& shape) {
    const double kept = std::pow(double{warmth_kept}, shape[1]);
    return tabulate(out, [&](std::size_t, std::size_t cup) { return in[0].at(cup) * kept; });
  };
  problem.tolerance = [](const Shape& shape) {
    return Tolerance{.absolute = 0x1p-120, .relative = 0x1p-23 * shape[1]};
  };
  problem.operations = [](const Shape& shape) { return double(shape[0]) * shape[1]; };
  return problem;
}

const Problem on_device = cooling_problem(Layout::Memory::device);
const Problem on_host = cooling_problem(Layout::Memory::pageable);
const Step cpu{"cpu loop", cool_on_cpu, Role::host};
const Step copies{"copies", cool_with_copies};
const Step one_each{"one-each", cool_one_each};
const Sizes large{.gpu = {1 << 24, 1}, .emulator = {1 << 19, 1}};

// The host's clock times these, since allocating and copying are a part of the question.
Study kernels(const std::string& name) {
  return {.name = name,
          .problem = on_device,
          .steps = {one_each, {"grid-stride", cool_grid_stride}},
          .uses_wall_clock = true};
}

Study whole_jobs(const std::string& name) {
  return {.name = name,
          .problem = on_host,
          .steps = {copies, {"managed", cool_managed}, cpu},
          .uses_wall_clock = true};
}

void compare_the_ways(Lab& lab) {
  const auto threads = [](const Report& counts) {
    return with_commas(counts.launches.at(0).threads());
  };
  const auto copied = [](const Report& counts) {
    return with_commas(counts.copies.bytes_to_device + counts.copies.bytes_to_host);
  };
  show_table(lab, "ways", run_steps(lab, {kernels("ways"), whole_jobs("ways")}, large),
             {columns::step(), columns::time(), columns::counted("threads", threads),
              columns::counted("bytes by cudaMemcpy", copied), columns::check()},
             on_device.describe(lab.size(large)) + ".");
}

void draw_the_grid(Lab& lab) {
  const Launch launch = lab.trace(kernels("grid"), one_each, {1000, 1});
  lab.page().figure("blocks", threads_diagram(launch, stores_of(launch)));
}

// One part of cool_with_copies. It is given an array on the device, and the host's two.
template <class Work>
Step part(const std::string& name, Work work) {
  const auto set_up = [=](const Arguments& first) {
    const auto cups = std::make_shared<DeviceBuffer<float>>(first.shape[0]);
    return Call([=](const Arguments& given) { work(*cups, given); });
  };
  return {.name = name, .call = {}, .role = Role::ceiling, .set_up = set_up};
}

void split_the_time(Lab& lab) {
  if (!lab.needs_gpu()) return;
  using Cups = const DeviceBuffer<float>&;
  Study study = whole_jobs("parts");
  study.steps = {
      part("allocate and free",
           [](Cups cups, const Arguments&) { const DeviceBuffer<float> more(cups.size()); }),
      part("copy there",
           [](Cups cups, const Arguments& given) {
             check(cudaMemcpy(cups.data(), given.pointers[0], cups.bytes(), cudaMemcpyDefault));
           }),
      part("launch",
           [](Cups cups, const Arguments& given) {
             cool_one_each(cups.data(), cups.data(), given.shape[0], given.shape[1]);
           }),
      part("copy back",
           [](Cups cups, const Arguments& given) {
             check(cudaMemcpy(given.pointers[1], cups.data(), cups.bytes(), cudaMemcpyDefault));
           }),
      copies};
  show_table(lab, "parts", run_steps(lab, {study}, large),
             {columns::step().called("part"), columns::time()},
             on_host.describe(lab.size(large)) + ". The last row is all four together.");
}

void race_the_cpu(Lab& lab) {
  if (!lab.needs_gpu()) return;
  Study jobs = whole_jobs("race");
  jobs.steps = {cpu, copies};
  Study kernel = kernels("race");
  kernel.steps = {one_each};
  std::vector<Shape> shapes;
  for (const int seconds : {1, 1000}) {
    for (const int count : {100, 10'000, 1'000'000}) shapes.push_back({count, seconds});
  }
  show_table(lab, "race", run_shapes(lab, {jobs, kernel}, shapes),
             {columns::shape("cups x seconds"),
              columns::of_step(cpu.name, columns::time().called("one core")),
              columns::of_step(copies.name, columns::time().called("GPU, with copies")),
              columns::of_step(one_each.name, columns::time().called("GPU, kernel alone"))});
}

void check_the_edges(Lab& lab) {
  lab.verify_everywhere(kernels("edges"), {{0, 1}});
  lab.verify_everywhere(whole_jobs("edges"), {{0, 1}});
}

}  // namespace

int main(int argc, char** argv) {
  return run_chapter(
      {.name = "00_first_program",
       .title = "Chapter 00: a first program",
       .extents = on_device.extents,
       .steps = {"one-each", "grid-stride", "copies", "managed"},
       .sections = {{"ways", "Five ways to do one job", compare_the_ways},
                    {"grid", "Which block takes which number?", draw_the_grid},
                    {"parts", "Where does the time go?", split_the_time},
                    {"race", "When does the CPU win?", race_the_cpu},
                    {"edges", "Is every step right on awkward lengths?", check_the_edges}}},
      argc, argv);
}
