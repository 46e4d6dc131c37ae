#include <QTest>

#include "elsewhen/bundle.h"
#include "elsewhen/import.h"

#include "board_desk.h"
#include "support/games.h"

namespace elsewhen::test {
namespace {

class LinedBoard : public BoardDesk {
protected:
  LinedBoard() : BoardDesk({640, 520}) {}

  void show_record(const std::string& sgf) {
    {
      Match match = Match::create(file);
      import_record(match, sgf, load_game(bundle_folder() / "examples" / "go"), {.name = "a.sgf"});
    }
    open();
    open_board();
  }
};

int ink_in(const QImage& image, QPoint centre, int reach) {
  int dark = 0;
  for (int y = -reach; y <= reach; ++y) {
    for (int x = -reach; x <= reach; ++x) {
      dark += qGray(image.pixel(centre + QPoint(x, y))) < 110 ? 1 : 0;
    }
  }
  return dark;
}

TEST_F(LinedBoard, GoIsPlayedWhereLinesCross) {
  show_record("(;SZ[9];B[aa];W[bb])");
  const QImage board = picture();
  EXPECT_GT(ink_in(board, beside("D4", {0.5, 0}), 2), 0);
  EXPECT_EQ(ink_in(board, beside("D4", {0.5, 0.5}), 8), 0);
  EXPECT_EQ(ink_in(board, beside("J1", {0.35, 0}), 3), 0) << "the lines end at the edge";
  for (const char* star : {"C3", "G7", "E5"}) {
    EXPECT_GT(ink_in(board, at(star), 6), ink_in(board, at("D4"), 6) + 20) << star;
  }
  EXPECT_LT(colour_at(beside("A9", {0.25, 0.25})).lightness(), 80);
  EXPECT_GT(colour_at(beside("B8", {0.3, 0})).lightness(), 180);

  QTest::mouseClick(view, Qt::LeftButton, {}, beside("F2", {0.3, -0.3}));
  settle();
  EXPECT_EQ(get("world", "last"), Value(EntityId("F2")));
}

TEST_F(LinedBoard, MarksShowAtTheirOwnMomentAlone) {
  show_record("(;SZ[9];B[aa];W[ia]TR[bd]CR[dd]SQ[fd]MA[hd]LB[bf:A]TB[df]AR[ff:hf]SL[bh];B[ai])");
  const auto around = [this](const char* moment) {
    go(moment);
    std::vector<QImage> parts;
    for (const char* place : {"B6", "D6", "F6", "H6", "B4", "D4", "G4", "B2"}) {
      parts.push_back(picture().copy(QRect(at(place) - QPoint(16, 16), QSize(32, 32))));
    }
    return parts;
  };
  const std::vector<QImage> before = around("main@1");
  const std::vector<QImage> marked = around("main@2");
  for (std::size_t i = 0; i < marked.size(); ++i) {
    EXPECT_NE(marked[i], before[i]) << i;
  }
  EXPECT_EQ(around("main@3"), before);
}

}  // namespace
}  // namespace elsewhen::test
