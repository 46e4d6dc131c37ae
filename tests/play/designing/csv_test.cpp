#include "elsewhen/csv.h"

#include <utility>
#include <vector>

#include <gmock/gmock.h>

namespace elsewhen::test {
namespace {

using testing::ElementsAre;

TEST(Csv, RowsKnowTheLineThatTheyStartOn) {
  const Csv csv =
      read_csv("a.csv", "sep=|\na|\"two\nlines\"\n\n \"say \"\"x\"\"\" |5\" nail\n||\n");
  ASSERT_EQ(csv.rows.size(), 3U);
  EXPECT_THAT(csv.rows[0].cells, ElementsAre("a", "two\nlines"));
  EXPECT_EQ(csv.rows[1].filled(), 0U);
  EXPECT_THAT(csv.rows[2].cells, ElementsAre("say \"x\"", "5\" nail"));
  EXPECT_EQ(csv.rows[2].line, 5U);
  EXPECT_EQ(column_letters(27), "AB");
}

TEST(Csv, TheSeparatorIsNotTakenFromTheCells) {
  for (const auto& [text, separator] :
       std::vector<std::pair<const char*, char>>{{"1,5;2,5\n3,5;4,5", ';'},
                                                 {"a,b\n1,x;y;z\n2,x;y;z", ','},
                                                 {"\"a;b\",\"c;d\"\n", ','},
                                                 {"a,\tb\n1,\t2", ','},
                                                 {"a\tb\nx, y\tz; w", '\t'},
                                                 {"name\none; two\nthree\nfour", ','}}) {
    EXPECT_EQ(read_csv("a.csv", text).separator, separator) << text;
  }
}

}  // namespace
}  // namespace elsewhen::test
