// Draws what the lanes of a warp report about their fragments.
#include <array>

#include "chapters/08_tensor_cores/sections.h"
#include "chapters/08_tensor_cores/steps/fragments.h"
#include "common/base/command_line.h"
#include "common/base/text.h"
#include "common/cuda/buffer.h"
#include "common/draw/picture.h"

using namespace warpbook;

namespace {

constexpr int cells = 16 * 16;

// For each cell of the three matrices, "lane * 8 + element", or the count of those if nobody has
// it.
std::string holders(void (*read)(float* seen)) {
  const DeviceBuffer<float> seen(3 * cells);
  read(seen.data());
  check_launch();
  const std::vector<float> numbers = seen.download();
  std::vector<std::string> words(numbers.size(), std::to_string(cells));
  for (int index = 3 * cells - 1; index >= 0; --index) {
    words.at(index / cells * cells + static_cast<int>(numbers[index])) =
        std::to_string(index % cells);
  }
  return join(words, " ");
}

struct Subject {
  std::string name;
  std::string title;
  std::string across;
  std::string down;
};

void draw(Lab& lab, const std::string& family, void (*read)(float*),
          const std::array<Subject, 3>& subjects) {
  const std::vector<std::string> words =
      split(lab.observe("fragments/" + family, [&] { return holders(read); }), ' ');
  if (words.size() != 3 * cells) return;
  for (std::size_t matrix = 0; matrix < subjects.size(); ++matrix) {
    const Subject& subject = subjects[matrix];
    Picture picture{subject.title,
                    subject.across,
                    subject.down,
                    16,
                    16,
                    {{"a lane's elements 0 and 1", 'a', palette::sky},
                     {"2 and 3", 'b', palette::orange},
                     {"4 and 5", 'c', palette::yellow},
                     {"6 and 7", 'd', palette::green},
                     {"a later element", '.', palette::grey}}};
    for (int cell = 0; cell < cells; ++cell) {
      const int holder =
          whole_number(words[matrix * cells + cell], "a fragment's element", 0, cells);
      picture.kinds.push_back(holder == cells ? 4 : holder % numbers_per_lane / 2);
      picture.labels.push_back(holder == cells ? "" : std::to_string(holder / numbers_per_lane));
    }
    picture.label_meaning = "Numbers are lanes.";
    picture.caption = lab.gpu() != nullptr ? lab.provenance() : "As the emulator has it.";
    lab.page().figure(family + "-" + subject.name, picture);
  }
}

}  // namespace

void draw_the_fragments(Lab& lab) {
  draw(lab, "wmma", read_wmma_fragments,
       {{{"a", "WMMA's fragment of a", "k", "row"},
         {"b", "WMMA's fragment of b", "column", "k"},
         {"sums", "WMMA's sums", "column", "row"}}});
  if (const auto reason = lab.unmet(ampere))
    return lab.page().paragraph("mma.sync " + *reason + ".");
  draw(lab, "mma", read_mma_fragments,
       {{{"a", "mma.sync's fragment of a", "k", "row"},
         {"b", "Two of mma.sync's fragments of b, one above the other", "k", "column of c"},
         {"sums", "Two of mma.sync's fragments of sums, side by side", "column", "row"}}});
}
