#include "elsewhen/sgf.h"

#include <gmock/gmock.h>

#include "support/errors.h"

namespace elsewhen::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

SgfCollection read(std::string_view bytes, SgfRequest request = {}) {
  request.name = "a.sgf";
  return read_sgf(bytes, request);
}

/// The games as they are written again, without line breaks or what every root starts with.
std::string again(std::string_view bytes) {
  constexpr std::string_view head = "GM[1]FF[4]CA[UTF-8]";
  std::string text;
  for (const SgfGame& game : read(bytes).games) {
    text += write_sgf(game).erase(2, head.size());
  }
  std::erase(text, '\n');
  return text;
}

std::string root_value(std::string_view bytes, std::string_view name) {
  return read(bytes).games.at(0).nodes.front().value(name);
}

std::string refusal(std::string_view bytes) {
  return message_from([&] { read(bytes); });
}

TEST(ReadingSgf, UndoesEscapesAndSoftLineBreaks) {
  const SgfGame game =
      read("(;SZ[9]C[dir C:\\\\];B[cc]C[rank [2k\\] (ok)];W[gg]C[one \\\r\nline\r\ntwo\\:])")
          .games.at(0);
  ASSERT_EQ(game.nodes.size(), 3);
  EXPECT_EQ(game.nodes[0].value("C"), "dir C:\\");
  EXPECT_EQ(game.nodes[1].value("C"), "rank [2k] (ok)");
  EXPECT_EQ(game.nodes[2].value("C"), "one line\ntwo:");
}

TEST(ReadingSgf, TakesTheHabitsOfOldAndCarelessPrograms) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"From: a friend (; smile)\n\n( ; Black [aa] ; White[b\nb] )\n-- bye", "(;;B[aa];W[bb])"},
      {"(;sz[9];b[aa])", "(;SZ[9];B[aa])"},
      {"(PB[x];B[aa])", "(;PB[x];B[aa])"},
      {"(;B[tt];W[];B[pass])", "(;;B[];W[];B[])"},
      {"(;SZ[21];B[tt])", "(;SZ[21];B[tt])"},
      {"(;AB[bb:aa]AB[cc,dd]AE[])", "(;AB[aa][ab][ba][bb][cc][dd])"},
      {"(;C[root]B[aa];AW[cc]W[bb]C[move])", "(;C[root];B[aa];AW[cc];W[bb]C[move])"},
      {"(;;B[aa]W[bb])", "(;;B[aa];W[bb])"},
      {"(;;SZ[25]PL[2];W[yy])", "(;SZ[25];PL[W];W[yy])"},
      {"(;C[ann [2k]: hi (all)];B[aa])", "(;C[ann [2k\\]: hi (all)];B[aa])"},
      {"(;C[an open [];B[aa])", "(;C[an open \\[];B[aa])"},
      {R"((;SZ[9]\r\n;B[aa]\r\n))", "(;SZ[9];B[aa])"},
      {"(;SZ[9](;B[aa])();B[bb])", "(;SZ[9](;B[aa])(;B[bb]))"},
      {"(;LB[aa:x\\:y]CR[zz])", "(;LB[aa:x\\:y]CR[zz])"},
  };
  for (const auto& [written, meant] : cases) {
    EXPECT_EQ(again(written), meant) << written;
  }
}

TEST(ReadingSgf, NestsVariationsToAnyDepth) {
  constexpr std::size_t depth = 100'000;
  std::string text = "(;SZ[9]";
  for (std::size_t level = 0; level < depth; ++level) {
    text += "(;B[aa])(;W[bb]";
  }
  text += std::string(depth + 1, ')');
  EXPECT_TRUE(again(text) == text);
}

TEST(ReadingSgf, NamesTheLineAndTheCauseOfAFault) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"(;SZ[9]\n;B[aa]\n\n", "a.sgf:2: the file ends before a ')' closes the '(' of line 1"},
      {"(;C[a\nb]\n;C[no end\n)", "a.sgf:3: the value of C has no closing ']'"},
      {"(;SZ[9]\r\n;B[jj])", "a.sgf:2: B[jj] is not a point of the 9x9 board"},
      {"(;SZ[9:5]\n\nAB[aa:af])", "a.sgf:3: AB[aa:af] is not a point of the 9x5 board"},
      {"(;SZ[53])", "a.sgf:1: SZ[53] is not a board of 1 to 52 lines"},
      {"(;GM[11];B[a1])", "a.sgf:1: GM[11] is another game than Go"},
      {"(;PL[red])", "a.sgf:1: PL[red] names neither B nor W"},
      {"(;B[aa]\n;W bb)", "a.sgf:2: 'W bb)' is not a property"},
      {"(;B[aa]\n?;W[bb])", "a.sgf:2: '?;W[bb])' is neither a node nor a property"},
      {"(;B[aa])\n;W[bb])", "a.sgf:2: a move stands after the ')' that ends the game"},
      {"(;SZ[9](;B[aa])\n;W[bb]))", "a.sgf:2: a variation has no '('"},
      {"(;SZ[9])\n(;SZ", "a.sgf:2: game 2: 'SZ' is not a property"},
  };
  for (const auto& [written, message] : cases) {
    EXPECT_THAT(refusal(written), testing::StartsWith(message));
  }
  EXPECT_THAT(read("(;B[aa])\n)").warnings,
              ElementsAre(HasSubstr("a.sgf:2: a ')' closes nothing")));
}

TEST(ReadingSgf, ReadsASecondByteThatLooksLikeABackslashOrABracket) {
  struct Case {
    std::string charset;
    std::string bytes;
    std::string name;
  };
  const std::vector<Case> cases{
      {"Shift_JIS", "\x95\x5C", "表"},
      {"sjis", "\x95\x5C\x5C", "表"},  // Escaped by a program that sees only bytes.
      {"Shift_JIS", "\x96\x5D", "望"},
      {"Shift_JIS", "\x96\x5C\x5D\x8C\x8E", "望月"},
      {"Shift_JIS", "\x95\x5C\x95", "表?"},  // Cut short.
      {"Big5", "\xB3\x5C", "許"},
      {"GB2312", "\xD5\x5C", "誠"},
      {"", "\x95\x5C", "表"},
      {"", "\xB3\x5C\xAE\x61", "許家"},
  };
  for (const auto& [charset, bytes, name] : cases) {
    const std::string declaration = charset.empty() ? "" : "CA[" + charset + "]";
    const SgfGame game = read("(;PB[" + bytes + ("]" + declaration) + ";B[aa];W[bb])").games.at(0);
    EXPECT_EQ(game.nodes.front().value("PB"), name);
    EXPECT_EQ(game.nodes.size(), 3) << name;
  }
}

TEST(ReadingSgf, GuessesAnEncodingThatIsNotNamedAndSaysWhich) {
  const std::vector<std::array<std::string, 3>> cases{
      {"\xBA\xDA\xCF\xC8\xBB\xEE", "黑先活", "GBK"},
      {"\xC0\xCC\xC3\xA2\xC8\xA3", "이창호", "EUC-KR"},
      {"\x88\xCD\x8C\xE9", "囲碁", "Shift_JIS"},
      {"\xC5ke\x92s \x93ko\x94", "Åke’s “ko”", "Windows-1252"},
  };
  for (const auto& [bytes, text, encoding] : cases) {
    const SgfCollection collection = read("(;C[" + bytes + "];B[aa])");
    EXPECT_EQ(collection.games.at(0).nodes.front().value("C"), text);
    EXPECT_THAT(collection.warnings, ElementsAre(HasSubstr("read as " + encoding)));
  }
  EXPECT_THAT(refusal("(;C[\x88\xCD\x8C\xE9]"), HasSubstr("read as Shift_JIS"));
}

TEST(ReadingSgf, DecodesEachGameOfACollectionByItsOwnCharset) {
  const SgfCollection collection = read(
      "(;PB[\x95\x5C]CA[Shift_JIS])(;CA[UTF-8]PB[Zoë])\n(;CA[ISO-8859-1]PB[Zo\xEB])"
      "(;CA[KOI8-R]PB[\xE7\xCF])");
  std::vector<std::string> names;
  names.reserve(collection.games.size());
  for (const SgfGame& game : collection.games) {
    names.push_back(game.nodes.front().value("PB"));
  }
  EXPECT_THAT(names, ElementsAre("表", "Zoë", "Zoë", "Го"));
  EXPECT_THAT(collection.warnings, IsEmpty());
}

TEST(ReadingSgf, TrustsTheBytesOverAStaleCharsetAndTheCallerOverBoth) {
  EXPECT_EQ(root_value("\xEF\xBB\xBF(;CA[Shift_JIS]PB[表])", "PB"), "表");
  EXPECT_EQ(root_value("(;CA[UTF-8]PB[\xBA\xDA\xCF\xC8\xBB\xEE])", "PB"), "黑先活");
  EXPECT_EQ(root_value(std::string("\xFF\xFE(\0;\0C\0[\0\x68\x88]\0)\0", 16), "C"), "表");
  EXPECT_EQ(read("(;CA[UTF-8]PB[\xC3\xEE])", {.encoding = "windows-1251"})
                .games.at(0)
                .nodes.front()
                .value("PB"),
            "Го");
  EXPECT_THAT(message_from([] { read("(;)", {.encoding = "runes"}); }),
              AllOf(HasSubstr("'runes'"), HasSubstr("GBK")));
}

TEST(ReadingSgf, FollowsTheStandardInItsSmallPrint) {
  EXPECT_EQ(root_value("(;C[a\n\rb\n\r\n\rsoft\\\n\rly\tand\vso])", "C"), "a\nb\n\nsoftly and so");
  EXPECT_EQ(root_value("(;CA [Windows-1251]C[\xE4\xE0])", "C"), "да");
  for (const auto& [written, tidy] : std::vector<std::pair<std::string, std::string>>{
           {"(;GM[+01]SZ[+9];B[tt])", "(;SZ[+9];B[])"},
           {"(;AB[aa:ab][ab]TR[bb][aa][bb])", "(;AB[aa][ab]TR[bb][aa])"},
           {"(;KM[6,5]RE[B+3,25]TM[1,800]GN[1,5])", "(;KM[6.5]RE[B+3.25]TM[1,800]GN[1,5])"},
           {"(;PB[x]TE[1]B[aa]BL[9])", "(;PB[x];B[aa]TE[1]BL[9])"},
           {"(;FG[1:a\\:b])", "(;FG[1:a\\:b])"}}) {
    EXPECT_EQ(again(written), tidy);
  }
}

TEST(ReadingSgf, RefusesANodeOfTooManyKindsOfProperty) {
  std::string node = "(;";
  for (int number = 0; number < 256; ++number) {
    node += "X" + std::to_string(number) + "[]";
  }
  EXPECT_EQ(read(node + "X0[again])").games.at(0).nodes.front().properties.size(), 256);
  EXPECT_THAT(refusal(node + "\nY[])"), HasSubstr("a.sgf:2: a node may have at most 256 kinds"));
}

TEST(ReadingSgf, RefusesRectanglesThatStandForTooManyPoints) {
  // The stray letter keeps the points from being stored, and so the test small.
  std::string marks = "(;SZ[52]TR";
  for (int count = 0; count <= (1 << 24) / (52 * 52); ++count) {
    marks += "[aa:ZZ,x]";
  }
  EXPECT_THAT(refusal(marks + ")"), HasSubstr("is beyond the 16777216 points"));
}

TEST(ReadingSgf, AnOpenBracketInACommentSwallowsNothing) {
  EXPECT_EQ(again("(;C[sad :-[] ; B [aa] C[see [1] above])"),
            "(;C[sad :-\\[];B[aa]C[see [1\\] above])");
}

}  // namespace
}  // namespace elsewhen::test
