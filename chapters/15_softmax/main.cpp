#include <cmath>
#include <map>

#include "chapters/15_softmax/pictures.h"
#include "chapters/15_softmax/studies.h"
#include "common/chapter/copy_step.h"
#include "common/chapter/drawn_shapes.h"
#include "common/chapter/step_columns.h"

using namespace warpbook;

namespace {

const Sizes matrix{.gpu = {16384, 4096}, .emulator = {16, 4096}};
const auto of_copy = columns::share_of("of copy", "copy", 2);

// Only the first input set is timed, and the edges section tries the others.
Study timed(Study study) {
  study.steps.push_back(copy_step(study.problem));
  study.input_set = "random";
  return study;
}

Study safe_steps(const std::string& name) {
  return {name,
          softmax_in(Number::float32),
          {{"three-passes", softmax_three_passes},
           {"online", softmax_online},
           {"registers", softmax_registers},
           {"teams", softmax_call(Number::float32, Reach::block)},
           {"clusters", softmax_call(Number::float32, Reach::cluster), Role::lesson, clusters}}};
}

Study ladder() {
  Study study = safe_steps("ladder");
  study.steps.insert(study.steps.begin(), {"plain", softmax_plain});
  return timed(study);
}

columns::StepColumn passes(const char* header, Traffic traffic) {
  const auto cell = [=](const StepRow& row) -> std::string {
    const Report counts = row.counts();
    if (counts.launches.empty()) return "";
    const auto bytes = static_cast<double>(row.study->problem.layouts(row.counted_at)[0].bytes());
    double moved = 0;
    for (const Launch& launch : counts.launches) {
      for (const LineCounts& line : launch.lines) {
        if (line.traffic == traffic && line.operand != "weight")
          moved += static_cast<double>(line.counts.bytes);
      }
    }
    return fixed(moved / bytes, 1);
  };
  return {header, cell, Origin::counted, "Those are in whole matrices."};
}

void climb_the_ladder(Lab& lab) {
  show_table(lab, "ladder", run_steps(lab, {ladder()}, matrix),
             {columns::step(), columns::time(), of_copy, passes("reads", Traffic::global_load),
              columns::check()},
             to_text(lab.size(matrix)) + " floats.");
}

const std::vector<Shape> usual_shapes{
    {524288, 128}, {65536, 1024}, {16384, 4096}, {2048, 50257}, {512, 151936}};

void vary_the_length(Lab& lab) {
  if (!lab.needs_gpu()) return;
  const Study study = timed(safe_steps("lengths"));
  show_table(lab, "lengths", run_shapes(lab, {study}, usual_shapes),
             columns::both<ShapeRow>({columns::shape("rows x cols")},
                                     columns::of_each_step(study, of_copy)),
             "The speed of each FP32 step, as a share of a copy's.");
}

void cancel_the_variance(Lab& lab) {
  const Call cancelling([](const Arguments& given) {
    layer_norm_cancelling(given.get<float*>(0), given.get<float*>(1), given.get<float*>(2),
                          given.get<float*>(3), norm_epsilon, {given.shape[0], given.shape[1]});
  });
  const Step right = norm_study(Norm::layer, Number::float32, Reach::block).steps[0];
  ShapeRows rows;
  static std::map<int, Problem> problems;
  for (const int offset : {1, 100, 1000, 10000}) {
    const Problem& problem =
        problems.try_emplace(offset, norm_problem(Norm::layer, Number::float32, offset))
            .first->second;
    const Study study{"offset-" + std::to_string(offset),
                      problem,
                      {{"cancelling", cancelling, Role::mistake}, right}};
    rows.push_back({{offset}, run_shapes(lab, {study}, {{16, 1024}}).at(0).steps});
  }
  const auto error_of = [](const char* header, const char* step) {
    return Column<ShapeRow>{
        header, [=](const ShapeRow& row) {
          return row.find(step) == nullptr ? "" : columns::error().cell(*row.find(step));
        }};
  };
  show_table(lab, "variance", rows,
             {columns::shape("mean"), error_of("squares first", "cancelling"),
              error_of("mean first", "layer-norm")},
             "The relative error of a layer norm, on 16 rows of 1,024 floats that lie within 1 of "
             "the mean.");
}

Study fusion(Number number, Reach reach) {
  Study study = norm_study(Norm::add_rms, number, reach);
  const Call apart([=](const Arguments& given) {
    const auto at = [&](int place) { return given.get<float*>(place); };
    add_then_rms_norm(at(0), at(1), at(2), at(3), at(4), norm_epsilon,
                      {given.shape[0], given.shape[1], reach});
  });
  if (number == Number::float32) study.steps.insert(study.steps.begin(), {"two-kernels", apart});
  return study;
}

void fuse_the_sum(Lab& lab) {
  Study study = fusion(Number::float32, reach_of(lab));
  study.input_set = "random";
  show_table(lab, "fusion", run_steps(lab, {study}, matrix),
             {columns::step(), columns::time(), passes("reads", Traffic::global_load),
              passes("writes", Traffic::global_store), columns::check()},
             to_text(lab.size(matrix)) + " floats.");
}

std::vector<Study> last_steps(const Lab& lab, Number number) {
  const Reach reach = reach_of(lab);
  const Step last{reach == Reach::cluster ? "clusters" : "teams", softmax_call(number, reach)};
  return {{"softmax-" + name_of(number), softmax_in(number), {last}},
          norm_study(Norm::layer, number, reach),
          norm_study(Norm::rms, number, reach)};
}

// A column for each of the three, in each format.
void show_last_steps(Lab& lab, const std::string& name, const std::vector<Shape>& shapes,
                     const std::string& subject) {
  if (!lab.needs_gpu()) return;
  std::vector<Study> studies;
  Columns<ShapeRow> all{columns::shape("rows x cols")};
  for (const Number number : {Number::float32, Number::bfloat16}) {
    for (const Study& study : last_steps(lab, number)) {
      studies.push_back(timed(study));
      const auto cell = [name = study.name](const ShapeRow& row) -> std::string {
        for (const StepRow& step : row.steps) {
          if (step.study->name == name && step.step.is_lesson())
            return step.is_verified() ? of_copy.cell(step) : step.verdict;
        }
        return "";
      };
      all.push_back({study.name, cell, Origin::measured});
    }
  }
  show_table(lab, name, run_shapes(lab, studies, shapes), all, subject);
}

void try_usual_shapes(Lab& lab) {
  show_last_steps(lab, "shapes", usual_shapes, "Each one's speed, as a share of a copy's.");
}

// Row lengths from 32 to 200,000, log-uniformly. Half of them are multiples of 8.
void try_drawn_shapes(Lab& lab) {
  InputSet::Random random{draw_seed(lab)};
  std::vector<Shape> shapes;
  for (int index = 0; index < 20; ++index) {
    const auto length = static_cast<int>(32 * std::pow(200000 / 32, random.fraction()));
    const int cols = index % 2 == 0 ? length / 8 * 8 : length;
    shapes.push_back({((1 << 26) + cols - 1) / cols, cols});
  }
  std::ranges::sort(shapes, {}, [](const Shape& shape) { return shape[1]; });
  show_last_steps(lab, "drawn", shapes,
                  "Each one's speed, as a share of a copy's, with seed " +
                      std::to_string(draw_seed(lab)) + ".");
}

void check_the_edges(Lab& lab) {
  Study plain = ladder();
  plain.steps.resize(1);
  lab.verify_everywhere(plain);
  lab.verify_everywhere(safe_steps("edges"));
  for (const Number number : {Number::float32, Number::bfloat16}) {
    for (const Study& study : last_steps(lab, number)) lab.verify_everywhere(study);
    lab.verify_everywhere(fusion(number, reach_of(lab)));
  }
}

}  // namespace

int main(int argc, char** argv) {
  std::vector<std::string> steps = ladder().lesson_steps();
  steps.insert(steps.end(), {"layer-norm", "rms-norm", "two-kernels", "fused"});
  const auto first = [](Lab& lab) {
    lab.flag("draw").empty() ? climb_the_ladder(lab) : try_drawn_shapes(lab);
  };
  return run_chapter(
      {.name = "15_softmax",
       .title = "Chapter 15: softmax and norms, a row at a time",
       .extents = softmax_in(Number::float32).extents,
       .steps = steps,
       .sections = {{"ladder", "One idea a step", first},
                    {"pictures", "Small rows, value by value", draw_small_rows},
                    {"lengths", "Short rows and long ones", vary_the_length},
                    {"variance", "Two ways to a variance", cancel_the_variance},
                    {"fusion", "A sum and its norm in one kernel", fuse_the_sum},
                    {"shapes", "The last steps on the rows of real models", try_usual_shapes},
                    {"edges", "Is every step right on awkward rows?", check_the_edges}},
       .flags = {draw_flag()}},
      argc, argv);
}
