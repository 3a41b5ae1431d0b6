#include <fmt/format.h>

#include "chapters/16_attention/attention_problem.h"
#include "chapters/16_attention/beside_pytorch.h"
#include "chapters/16_attention/pictures.h"
#include "common/base/text.h"
#include "common/chapter/drawn_shapes.h"
#include "common/chapter/step_columns.h"

using namespace warpbook;

namespace {

constexpr Needs ampere{80};
constexpr Needs hopper{.capability = 90, .exactly = true, .or_emulator = true};
constexpr Kind usual{.width = 128, .is_causal = true};

Study all_steps(const std::string& name, Kind kind) {
  const auto step = [&](const char* called, void (*function)(const Attention&), Needs needs = {}) {
    return Step{called, call_of(kind, function), Role::lesson, needs};
  };
  return {
      name,
      attention_problem(kind),
      {step("three-kernels", attention_three_kernels), step("fused", attention_fused),
       step("mma-sync", attention_mma_sync, ampere), step("skipping", attention_skipping, ampere),
       step("wgmma", attention_wgmma, hopper), step("overlapped", attention_overlapped, hopper),
       step("ping-pong", attention_ping_pong, hopper),
       step("persistent", attention_persistent, hopper),
       step("split-keys", attention_split_keys, ampere)}};
}

// Only the first input set is timed, and the edges section tries the others.
template <class Keep>
Study timed_steps(const std::string& name, Kind kind, Keep keep) {
  Study study = all_steps(name, kind);
  std::erase_if(study.steps, [&](const Step& step) { return !keep(step.name); });
  study.input_set = "random";
  return study;
}

// The last of steps 2 to 8 that this device can run.
std::string best_step(const Lab& lab) {
  return !lab.unmet(hopper) ? "persistent" : !lab.unmet(ampere) ? "skipping" : "fused";
}

columns::StepColumn megabytes(const char* header, Traffic traffic) {
  return columns::counted(header, [=](const Report& counts) {
    return fixed(static_cast<double>(counts.total(traffic).bytes) / 1e6, 2);
  });
}

void climb_the_ladder(Lab& lab) {
  const Sizes sizes{.gpu = {33, 4096, 4096}, .emulator = {1, 256, 256}};
  const Study study =
      timed_steps("ladder", usual, [](const auto& name) { return name != "split-keys"; });
  show_table(lab, "ladder", run_steps(lab, {study}, sizes),
             {columns::step(), columns::time(), columns::teraflops(),
              megabytes("MB read", Traffic::global_load),
              megabytes("MB written", Traffic::global_store), columns::error(), columns::check()},
             "Heads x queries x keys is " + to_text(lab.size(sizes)) + ", causal and 128 wide.");
}

void lengthen(Lab& lab) {
  if (!lab.needs_gpu()) return;
  const std::string best = best_step(lab);
  const Study study = timed_steps(
      "lengths", usual, [&](const auto& name) { return name == "three-kernels" || name == best; });
  std::vector<Shape> shapes;
  for (int length = 512; length <= 16384; length *= 2) shapes.push_back({4, length, length});
  const auto memory = [](const char* header, bool has_scores) {
    return Column<ShapeRow>{
        header, [=](const ShapeRow& row) {
          const double scores = 1.0 * sizeof(float) * row.shape[0] * row.shape[1] * row.shape[2];
          return byte_size(attention_problem(usual).bytes(row.shape) + (has_scores ? scores : 0));
        }};
  };
  show_table(lab, "lengths", run_shapes(lab, {study}, shapes),
             {{"length", [](const ShapeRow& row) { return with_commas(row.shape[1]); }},
              columns::of_step("three-kernels", columns::time()).called("three-kernels"),
              memory("its memory", true),
              columns::of_step(best, columns::time()).called(best),
              memory("its memory", false)},
             "Four causal heads, 128 wide. The memory is that of the arrays.");
}

void decode_a_token(Lab& lab) {
  const Sizes sizes{.gpu = {32, 1, 65536}, .emulator = {8, 1, 1024}};
  const Study study =
      timed_steps("decoding", {.width = 128, .is_causal = true, .group = 4}, [](const auto& name) {
        return name == "skipping" || name == "persistent" || name == "split-keys";
      });
  show_table(
      lab, "decoding", run_steps(lab, {study}, sizes),
      {columns::step(), columns::time(), columns::gigabytes_per_second(),
       megabytes("MB read", Traffic::global_load), columns::check()},
      "Heads x queries x keys is " + to_text(lab.size(sizes)) + ", 128 wide, in groups of four.");
}

void check_the_edges(Lab& lab) {
  for (const Kind kind : {Kind{128, true}, Kind{64, false}, Kind{64, true, 3}}) {
    lab.page().verbatim(fmt::format("{} wide, {}, in groups of {}:", kind.width,
                                    kind.is_causal ? "causal" : "not causal", kind.group));
    // Enough tiles for each persistent block to have several, and an odd number in each head.
    const Shape many = lab.gpu() != nullptr ? Shape{93, 900, 1031} : Shape{3, 520, 40};
    lab.verify_everywhere(all_steps("edges", kind), {many});
  }
}

}  // namespace

int main(int argc, char** argv) {
  return run_chapter(
      {.name = "16_attention",
       .title = "Chapter 16: attention, with no scores in memory",
       .extents = attention_problem(usual).extents,
       .steps = all_steps("", usual).lesson_steps(),
       .sections = {{"ladder", "One idea a step", climb_the_ladder},
                    {"pictures", "Who attends to whom?", draw_the_masks},
                    {"lengths", "Time and memory, as the text grows", lengthen},
                    {"decoding", "One token against a long cache", decode_a_token},
                    {"pytorch", "Beside PyTorch's own kernels", compare_with_pytorch},
                    {"edges", "Is every step right on awkward shapes?", check_the_edges}},
       .flags = {draw_flag()}},
      argc, argv);
}
