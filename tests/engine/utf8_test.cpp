#include "elsewhen/utf8.h"

#include <gmock/gmock.h>

namespace elsewhen {
namespace {

TEST(Utf8, RefusesOverlongFormsSurrogatesCutCharactersAndWhatLiesBeyondUnicode) {
  EXPECT_TRUE(is_utf8("a\xC3\xA9\xE2\x82\xAC\xF4\x8F\xBF\xBF"));
  for (const char* bytes : {"\xC0\xAF", "\xE0\x80\xAF", "\xF0\x80\x80\xAF", "\xED\xA0\x80",
                            "\xE2\x82", "\x80", "\xF4\x90\x80\x80", "\xFF"}) {
    EXPECT_FALSE(is_utf8(bytes)) << testing::PrintToString(bytes);
  }
}

TEST(Utf8, ACharacterIsTakenWholeAndABadByteIsLeft) {
  std::string_view bytes = "\xE2\x82\xAC\xFF";
  EXPECT_EQ(take_code_point(bytes), U'€');
  EXPECT_EQ(take_code_point(bytes), std::nullopt);
  EXPECT_EQ(bytes, "\xFF");
}

TEST(Utf8, TextIsCutBetweenCharacters) {
  EXPECT_EQ(utf8_prefix("a€b", 3), "a");
  EXPECT_EQ(utf8_prefix("a€b", 4), "a€");
  EXPECT_EQ(abridged("a€b", 4), "a€…");
  EXPECT_EQ(abridged("a€b", 5), "a€b");
}

TEST(Utf8, AnAccentTakesNoColumnAndAnIdeographTwo) {
  EXPECT_EQ(columns_of(U'\u0301'), 0);
  EXPECT_EQ(columns_of(U'é'), 1);
  EXPECT_EQ(columns_of(U'碁'), 2);
}

}  // namespace
}  // namespace elsewhen
