#include <algorithm>
#include <vector>

#include <QAbstractButton>
#include <QTextDocument>

#include "user.h"

namespace elsewhen::test {
namespace {

using StartPageTiles = User;

/// The height of each run of rows that has ink, below the cover and inside the border.
std::vector<int> runs_of_ink(const QImage& tile) {
  constexpr int cover_height = 145;
  constexpr int border = 6;
  const QColor ground = tile.pixelColor(border, cover_height + border);
  std::vector<int> heights{0};
  for (int y = cover_height + 1; y < tile.height() - border; ++y) {
    bool has_ink = false;
    for (int x = border; x < tile.width() - border; ++x) {
      has_ink = has_ink || tile.pixelColor(x, y) != ground;
    }
    if (has_ink) {
      ++heights.back();
    } else {
      heights.push_back(0);
    }
  }
  std::erase(heights, 0);
  return heights;
}

TEST_F(StartPageTiles, ALongDescriptionShowsOnlyWholeLinesAtAnyFontSize) {
  auto& tile = find<QAbstractButton>("academy");
  for (const int points : {9, 12, 20}) {
    QFont font = tile.font();
    font.setPointSize(points);
    tile.setFont(font);
    settle();
    const std::vector<int> runs = runs_of_ink(tile.grab().toImage());
    // A lower run is the dots above a line, or else the top of a line that is cut off.
    const auto is_line = [&tile](int height) { return height >= tile.fontMetrics().xHeight(); };
    ASSERT_EQ(std::ranges::count_if(runs, is_line), 4) << "a title and three lines, at " << points;
    EXPECT_TRUE(is_line(runs.back())) << "at " << points;
  }
}

TEST_F(StartPageTiles, TheTooltipHasTheWholeDescription) {
  const auto& tile = find<QAbstractButton>("academy");
  QTextDocument tooltip;
  tooltip.setHtml(tile.toolTip());
  EXPECT_EQ(tooltip.toPlainText(), "Academy\n" + tile.accessibleDescription());
}

}  // namespace
}  // namespace elsewhen::test
