#include <random>

#include <QPainter>
#include <QStandardPaths>
#include <QTest>
#include <gmock/gmock.h>

#include "elsewhen/tile_grid.h"

#include "ide/text.h"
#include "ide/theme.h"

#include "board_desk.h"
#include "support/process.h"

namespace elsewhen::test {
namespace {

class TiledMaps : public BoardDesk {
protected:
  TiledMaps() : BoardDesk({640, 520}) {}

  void zoom_to(double tile_size) {
    view->zoom(tile_size / view->tile_size(), view->rect().center());
  }

  QColor panel_colour() const { return ide::theme_of(view->palette()).panel; }

  /// Two tiles of 16 pixels. The first has red, green, blue and white quarters, row by row.
  void write_quarters() const {
    QImage image(32, 16, QImage::Format_RGB32);
    image.fill(Qt::yellow);
    QPainter painter(&image);
    painter.fillRect(0, 0, 8, 8, Qt::red);
    painter.fillRect(8, 0, 8, 8, Qt::green);
    painter.fillRect(0, 8, 8, 8, Qt::blue);
    painter.fillRect(8, 8, 8, 8, Qt::white);
    image.save(ide::to_qt(folder / "quarters.png"));
  }
};

const QString row_of_quarters = R"(
  <map orientation="orthogonal" width="5" height="1" tilewidth="16" tileheight="16">
    <tileset firstgid="1" tilewidth="16" tileheight="16"><image source="quarters.png"/></tileset>
    <layer><data encoding="csv">1,2147483649,1073741825,2684354561,2</data></layer>
    <layer visible="0"><data encoding="csv">2,2,2,2,0</data></layer>
  </map>)";

TEST_F(TiledMaps, TilesAreFlippedAsTheirFlagsSayAndFollowTheirStats) {
  write_quarters();
  start_on_map("m.tmx", row_of_quarters);
  const auto top_left_of = [this](const char* place) {
    return colour_at(beside(place, {-0.25, -0.25})).name();
  };
  EXPECT_EQ(top_left_of("1,1"), "#ff0000");
  EXPECT_EQ(top_left_of("2,1"), "#00ff00");
  EXPECT_EQ(top_left_of("3,1"), "#0000ff");
  EXPECT_EQ(top_left_of("4,1"), "#0000ff") << "a quarter turn to the right";
  EXPECT_EQ(colour_at(beside("4,1", {0.25, -0.25})).name(), "#ff0000");
  view->flip();
  EXPECT_EQ(top_left_of("1,1"), "#ffffff");

  cursor->edit({{EntityId("1,1"), "tile", 2}});
  settle();
  EXPECT_EQ(top_left_of("1,1"), "#ffff00");
  zoom_to(4);
  EXPECT_EQ(colour_at(at("5,1")).name(), "#ffff00") << "from afar";
  EXPECT_THAT(problems->all(), testing::IsEmpty());
}

TEST_F(TiledMaps, WithoutImagesEachTileHasAColourAndAnIsometricCellIsPickedByItsOutline) {
  start_on_map("m.tmx", R"(
    <map orientation="isometric" width="2" height="2" tilewidth="64" tileheight="32">
      <tileset firstgid="1" source="gone.tsx"/><layer><data encoding="csv">1,2,2,0</data></layer>
    </map>)",
               "game.setup(function(world) world:thing('cat', { location = '2,1' }) end)");
  const QPointF aside(0.6, 0);
  EXPECT_EQ(colour_at(beside("2,1", aside)).name(), colour_at(beside("1,2", aside)).name());
  EXPECT_NE(colour_at(beside("2,1", aside)).name(), colour_at(beside("1,1", aside)).name());
  EXPECT_NE(colour_at(beside("1,1", aside)).name(), panel_colour().name());

  EXPECT_EQ(place_at(beside("1,1", {0.9, 0})), "1,1");
  EXPECT_EQ(place_at(beside("1,1", {0.6, 0.3})), "2,1");
  EXPECT_EQ(place_at(beside("1,1", {0.6, -0.3})), "none");
  EXPECT_EQ(place_at(beside("1,1", {0, 1})), "none") << "it has no tile";
  EXPECT_EQ(at("cat"), at("2,1"));
  QTest::mouseClick(view, Qt::LeftButton, {}, at("cat"));
  EXPECT_EQ(cursor->selection().entity, EntityId("cat"));
}

/// Blocks of random colours, of which some are clear and some magenta.
void write_noise(const std::filesystem::path& path, QSize size, std::mt19937& random) {
  QImage image(size, QImage::Format_ARGB32);
  image.fill(Qt::transparent);
  QPainter painter(&image);
  for (int block = 0; block < size.width() * size.height() / 25; ++block) {
    const auto next = [&random](int below) { return static_cast<int>(random() % 9973) % below; };
    const QColor colour = block % 9 == 0 ? Qt::magenta : QColor(next(256), next(256), next(256));
    painter.fillRect(next(size.width()) - 3, next(size.height()) - 3, 7, 7, colour);
  }
  image.save(ide::to_qt(path));
}

/// Has tall tiles with margins and an offset, a collection of images, every flag in `flags`, an
/// image layer, tile objects, and groups with offsets, opacity and a tint.
QString busy_map(const QString& grid, std::uint32_t flags, std::mt19937& random) {
  const auto cells = [&](unsigned one_in) {
    QStringList numbers;
    for (int cell = 0; cell < 56; ++cell) {
      const bool is_there = cell == 0 || random() % one_in == 0;
      numbers << QString::number(is_there ? (1 + random() % 10) | (random() & flags) : 0);
    }
    return "width='8' height='7'><data encoding='csv'>" + numbers.join(',') + "</data></layer>";
  };
  return "<map width='8' height='7' tilewidth='32' tileheight='24' " + grid + R"(>
    <tileset firstgid='1' name='a' tilewidth='32' tileheight='44' margin='2' spacing='3'>
      <tileoffset x='-2' y='5'/><image source='sheet.png' trans='ff00ff'/></tileset>
    <tileset firstgid='9' name='b' tilewidth='40' tileheight='20'>
      <tile id='0'><image source='wide.png'/></tile><tile id='1'><image source='odd.png'/></tile>
    </tileset>
    <imagelayer offsetx='40' offsety='30'><image source='sheet.png'/></imagelayer>
    <layer )" +
         cells(1) + "<group offsetx='3' opacity='0.8' tintcolor='#80ffc0'><layer offsety='6' " +
         cells(3) + "</group><layer visible='0' " + cells(1) + R"(<objectgroup>
      <object id='1' gid='2147483650' x='70' y='90' width='32' height='44'/>
      <object id='2' gid='9' x='76' y='80' width='40' height='20' rotation='90'/>
    </objectgroup></map>)";
}

/// The share of the reference's pixels that are visibly different.
double difference(const QImage& drawn, QPoint corner, const QImage& reference) {
  constexpr int visible = 8;
  int different = 0;
  for (int y = 0; y < reference.height(); ++y) {
    for (int x = 0; x < reference.width(); ++x) {
      const QRgb one = drawn.pixel(corner + QPoint(x, y));
      const QRgb other = reference.pixel(x, y);
      const int most =
          std::max({std::abs(qRed(one) - qRed(other)), std::abs(qGreen(one) - qGreen(other)),
                    std::abs(qBlue(one) - qBlue(other))});
      different += most > visible ? 1 : 0;
    }
  }
  return static_cast<double>(different) / (reference.width() * reference.height());
}

TEST_F(TiledMaps, ATiledMapLooksAsTiledDrawsIt) {
  const QString rasterizer = QStandardPaths::findExecutable("tmxrasterizer");
  if (rasterizer.isEmpty()) {
    GTEST_SKIP() << "Tiled is not installed";
  }
  std::mt19937 random(1);
  write_noise(folder / "sheet.png", {141, 95}, random);
  write_noise(folder / "wide.png", {40, 20}, random);
  write_noise(folder / "odd.png", {17, 31}, random);
  const QString hexagonal = "orientation='hexagonal' hexsidelength='12' ";
  constexpr std::uint32_t mirrors = 0xC000'0000;
  constexpr std::uint32_t all = 0xF000'0000;
  int compared = 0;
  for (const auto& [grid, flags] : std::vector<std::pair<QString, std::uint32_t>>{
           {"orientation='orthogonal'", all},
           {"orientation='orthogonal' renderorder='left-up'", all},
           {"orientation='isometric'", all},
           {"orientation='staggered' staggeraxis='y' staggerindex='odd'", all},
           {"orientation='staggered' staggeraxis='x' staggerindex='even'", all},
           {hexagonal + "staggeraxis='y' staggerindex='odd'", mirrors},
           {hexagonal + "staggeraxis='x' staggerindex='odd'", mirrors},
           {hexagonal + "staggeraxis='y' staggerindex='even'", all},
           {hexagonal + "staggeraxis='x' staggerindex='even'", all}}) {
    start_on_map("m.tmx", busy_map(grid, flags, random));
    const QString theirs = ide::to_qt(folder / "theirs.png");
    ASSERT_EQ(Process(ide::to_path(rasterizer), folder.path(), {"m.tmx", "theirs.png"},
                      Process::Streams::pipes, {"QT_QPA_PLATFORM=offscreen"})
                  .wait()
                  .status,
              0);
    QImage reference(QImage(theirs).size(), QImage::Format_RGB32);
    reference.fill(panel_colour());
    QPainter(&reference).drawImage(0, 0, QImage(theirs));

    zoom_to(24);
    const auto [x, y] = TileGrid(get("world", "tiled")).centre_of({0, 0});
    const double share = difference(picture(), at("1,1") - QPointF(x, y).toPoint(), reference);
    EXPECT_LE(share, 0.001) << grid.toStdString();
    RecordProperty("difference" + std::to_string(++compared), std::to_string(share));
  }
}

}  // namespace
}  // namespace elsewhen::test
