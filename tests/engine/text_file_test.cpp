#include "elsewhen/text_file.h"

#include <array>
#include <random>

#include <gmock/gmock.h>
#include <unistd.h>

#include "elsewhen/text.h"
#include "elsewhen/utf8.h"

#include "support/errors.h"
#include "support/files.h"

namespace elsewhen {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;

std::string utf16(std::u16string_view text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    const auto high = static_cast<char>(unit >> 8U);
    const auto low = static_cast<char>(unit & 0xFFU);
    bytes += big_endian ? high : low;
    bytes += big_endian ? low : high;
  }
  return bytes;
}

TEST(ReadBytes, GivesEveryByteOfAFileOfAnySize) {
  const test::ScratchFolder folder;
  for (const std::string& bytes : {""s, "a\0\r\n\xFF"s, std::string(200'000, 'x')}) {
    EXPECT_EQ(read_bytes(folder.write("file", bytes)), bytes);
  }
}

TEST(ReadBytes, ReadsAPipe) {
  std::array<int, 2> ends{};
  ASSERT_EQ(pipe(ends.data()), 0);
  ASSERT_EQ(write(ends[1], "1. e4", 5), 5);
  close(ends[1]);
  EXPECT_EQ(read_bytes("/dev/fd/" + std::to_string(ends[0])), "1. e4");
  close(ends[0]);
}

TEST(ReadBytes, NamesAMissingFileAndAFolder) {
  const test::ScratchFolder folder;
  const Error missing = test::error_from([&] { read_bytes(folder / "absent.pgn"); });
  EXPECT_EQ(missing.kind(), ErrorKind::bad_input);
  EXPECT_EQ(missing.where(), folder / "absent.pgn");
  EXPECT_THAT(missing.cause(), HasSubstr("no such file"));
  EXPECT_THAT(test::message_from([&] { read_bytes(folder.path()); }), HasSubstr("is a folder"));
}

TEST(ReadBytes, GivesTheSystemsReasonForAnyOtherFailure) {
  const test::ScratchFolder folder;
  std::filesystem::create_symlink("loop", folder / "loop");
  EXPECT_THAT(test::message_from([&] { read_bytes(folder / "loop"); }), HasSubstr("symbolic link"));
}

TEST(DecodeText, LeavesCleanTextAlone) {
  for (const char* text : {"", "a", "Réti ♞ 😀\n\n\tend \n"}) {
    EXPECT_EQ(decode_text(text), text);
  }
}

TEST(DecodeText, MakesEveryLineEndALineFeed) {
  EXPECT_EQ(decode_text("a\r\nb\rc\nd\r\r\ne\r\rf\r\n\r\n"), "a\nb\nc\nd\ne\n\nf\n\n");
}

TEST(DecodeText, DropsByteOrderMarksWhereverTheyStand) {
  EXPECT_EQ(decode_text("\uFEFFone\n\uFEFFtwo"), "one\ntwo");
  EXPECT_EQ(decode_text("\xEF\xBB\xBFR\xE9ti"), "Réti");
}

TEST(DecodeText, DropsOnlyAControlZAtTheEnd) {
  EXPECT_EQ(decode_text("x\r\n\x1A"), "x\n");
  EXPECT_EQ(decode_text("x\x1A\x1A\r\n"), "x");
  EXPECT_EQ(decode_text("x\x1Ay"), "x\x1Ay");
}

TEST(DecodeText, ReadsUtf16OfEitherOrderWithOrWithoutAMark) {
  for (const bool big_endian : {false, true}) {
    EXPECT_EQ(decode_text(utf16(u"\uFEFFRéti 😀\r\n", big_endian)), "Réti 😀\n");
    EXPECT_EQ(decode_text(utf16(u"Réti 😀\r\n", big_endian)), "Réti 😀\n");
    EXPECT_EQ(decode_text(utf16(u"{Хороший ход}", big_endian)), "{Хороший ход}");
  }
  EXPECT_EQ(decode_text(utf16(u"\uFEFFa", false) + utf16(u"\uFEFFb", true)), "ab");
}

TEST(DecodeText, MarksBrokenUtf16AndKeepsTheRest) {
  EXPECT_EQ(decode_text("\xFF\xFE\x00\xD8x\0y"s), "\uFFFDx\uFFFD");
}

TEST(DecodeText, DoesNotTakePaddingForUtf16) {
  const std::string padded = "1. e4 *" + std::string(100, '\0');
  EXPECT_EQ(decode_text(padded), padded);
}

TEST(DecodeText, ReadsWindows1252AloneOrBesideUtf8) {
  EXPECT_EQ(decode_text("Andr\xE9 \x93\xBD\x94 \x80\x85\x9F"), "André “½” €…Ÿ");
  EXPECT_EQ(decode_text("Andr\xE9\nRéti ♞ Andr\xE9"), "André\nRéti ♞ André");
  EXPECT_EQ(decode_text("\x84Wei\xDF\x93"), "„Weiß“");
}

TEST(DecodeText, MakesValidUtf8OfAnyBytes) {
  std::mt19937 random(1);
  const std::string_view alphabet("a \r\n\0\x1A\x80\xA0\xBB\xBF\xC3\xD8\xDC\xED\xEF\xFE\xFF", 17);
  for (int round = 0; round < 3000; ++round) {
    std::string bytes;
    for (auto left = random() % 12; left > 0; --left) {
      bytes += alphabet[random() % alphabet.size()];
    }
    const std::string text = decode_text(bytes);
    ASSERT_TRUE(is_utf8(text)) << testing::PrintToString(bytes);
    ASSERT_EQ(text.find('\r'), std::string::npos) << testing::PrintToString(bytes);
  }
}

TEST(DecodeText, TakesLineFeedAndReturnForOneLineEndOnlyWhereNothingElseFits) {
  EXPECT_EQ(decode_text("a\n\rb\n\r\n\rc"), "a\nb\n\nc");
  EXPECT_EQ(decode_text("a\n\r\nb"), "a\n\nb");
  EXPECT_EQ(decode_text("a\n\rb\rc"), "a\n\nb\nc");
}

}  // namespace
}  // namespace elsewhen
