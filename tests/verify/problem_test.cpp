#include <cmath>
#include <set>

#include "common/verify/matmul.h"
#include "common/verify/transpose.h"
#include "tests/support/programs.h"

namespace warpbook {

TEST(Problems, InputsAreDistinctAndSeeded) {
  const Case posed(transpose_problem(), {500, 550}, 1);
  const Matrix& in = posed.inputs[0];
  EXPECT_EQ(std::set(in.data<float>(), in.data<float>() + in.size()).size(), in.size());
  EXPECT_EQ(Case(transpose_problem(), {500, 550}, 1).inputs[0].at(7), in.at(7));
  EXPECT_NE(Case(transpose_problem(), {500, 550}, 2).inputs[0].at(7), in.at(7));
}

TEST(Problems, TheReferenceProductIsRight) {
  const Case posed(matmul_problem(), {3, 5, 4}, 1);
  double sum = 0;
  for (int step = 0; step < 4; ++step)
    sum += posed.inputs[0].at(2, step) * posed.inputs[1].at(step, 3);
  EXPECT_NEAR(posed.expected.at(2, 3), sum, 1e-15);
}

TEST(Problems, NarrowFormatsRoundToNearestEven) {
  EXPECT_EQ(encode(Number::float16, 1), 0x3C00U);
  EXPECT_EQ(encode(Number::float16, 1 + 0x1p-11), 0x3C00U);
  EXPECT_EQ(encode(Number::float16, 1 + 0x3p-11), 0x3C02U);
  EXPECT_EQ(encode(Number::float16, 1e5), 0x7C00U);
  EXPECT_EQ(encode(Number::bfloat16, -2), 0xC000U);
  for (const Number number : {Number::float16, Number::bfloat16}) {
    EXPECT_TRUE(std::isnan(decode(number, poison_bits(number))));
    for (std::uint64_t bits = 0; bits < 0x10000; ++bits) {
      if (std::isnan(decode(number, bits))) continue;
      ASSERT_EQ(encode(number, decode(number, bits)), bits);
    }
  }
}

TEST(Problems, ReadsSizes) {
  EXPECT_EQ(parse_shape("33x47", {"rows", "cols"}), (Shape{33, 47}));
  EXPECT_EQ(parse_shape("8", {"m", "n", "k"}), (Shape{8, 8, 8}));
  for (const char* bad : {"", "x", "3x", "1x2x3", "1.5", "4k", "0", "-4", "99999999999"}) {
    EXPECT_THAT(error_from([&] {
                  parse_shape(bad, {"rows", "cols"});
                }),
                HasSubstr("is not a size"))
        << bad;
  }
}

}  // namespace warpbook
