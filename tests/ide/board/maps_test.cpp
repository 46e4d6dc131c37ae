#include <random>

#include <QPainter>
#include <QStandardPaths>
#include <QTest>
#include <gmock/gmock.h>

#include "elsewhen/bundle.h"
#include "elsewhen/game_on_map.h"
#include "elsewhen/import.h"
#include "elsewhen/read_map.h"
#include "elsewhen/tile_grid.h"
#include "elsewhen/tiled.h"

#include "ide/board_panel.h"
#include "ide/text.h"
#include "ide/theme.h"

#include "support/desk.h"
#include "support/games.h"
#include "support/process.h"

namespace elsewhen::test {
namespace {

class Maps : public Desk {
protected:
  void show_board() { view = &show<ide::BoardPanel>({640, 520}).view(); }

  void show_map(const char* name, const QString& text, const std::string& script = "") {
    close();
    file = folder / (std::to_string(++matches) + ".db");
    start(game_on_map(*lua_game(script), read_map(folder.write(name, text.toStdString()))));
    show_board();
  }

  void show_record(const std::string& sgf) {
    {
      Match match = Match::create(file);
      import_record(match, sgf, load_game(bundle_folder() / "examples" / "go"), {.name = "a.sgf"});
    }
    open();
    show_board();
  }

  void zoom_to(double tile_size) {
    view->zoom(tile_size / view->tile_size(), view->rect().center());
  }

  QPoint at(const char* entity) const { return view->position_of(EntityId(entity)); }
  /// `offset` is in tiles.
  QPoint beside(const char* entity, QPointF offset) const {
    return at(entity) + (offset * view->tile_size()).toPoint();
  }
  std::string place_at(QPoint point) const {
    return view->spot_at(point).place.value_or(EntityId("none")).str();
  }
  QImage picture() const {
    wait_until([this] { return !view->is_animating(); });
    return view->grab().toImage();
  }
  QString colour_at(QPoint point) const { return picture().pixelColor(point).name(); }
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

  ide::BoardView* view = nullptr;
  int matches = 0;
};

const QString row_of_quarters = R"(
  <map orientation="orthogonal" width="5" height="1" tilewidth="16" tileheight="16">
    <tileset firstgid="1" tilewidth="16" tileheight="16"><image source="quarters.png"/></tileset>
    <layer><data encoding="csv">1,2147483649,1073741825,2684354561,2</data></layer>
    <layer visible="0"><data encoding="csv">2,2,2,2,0</data></layer>
  </map>)";

TEST_F(Maps, TilesAreFlippedAsTheirFlagsSayAndFollowTheirStats) {
  write_quarters();
  show_map("m.tmx", row_of_quarters);
  const auto top_left_of = [this](const char* place) {
    return colour_at(beside(place, {-0.25, -0.25}));
  };
  EXPECT_EQ(top_left_of("1,1"), "#ff0000");
  EXPECT_EQ(top_left_of("2,1"), "#00ff00");
  EXPECT_EQ(top_left_of("3,1"), "#0000ff");
  EXPECT_EQ(top_left_of("4,1"), "#0000ff") << "a quarter turn to the right";
  EXPECT_EQ(colour_at(beside("4,1", {0.25, -0.25})), "#ff0000");
  view->flip();
  EXPECT_EQ(top_left_of("1,1"), "#ffffff");

  cursor->edit({{EntityId("1,1"), "tile", 2}});
  settle();
  EXPECT_EQ(top_left_of("1,1"), "#ffff00");
  zoom_to(4);
  EXPECT_EQ(colour_at(at("5,1")), "#ffff00") << "from afar";
  EXPECT_THAT(problems->all(), testing::IsEmpty());
}

TEST_F(Maps, WithoutImagesEachTileHasAColourAndAnIsometricCellIsPickedByItsOutline) {
  show_map("m.tmx", R"(
    <map orientation="isometric" width="2" height="2" tilewidth="64" tileheight="32">
      <tileset firstgid="1" source="gone.tsx"/><layer><data encoding="csv">1,2,2,0</data></layer>
    </map>)",
           "game.setup(function(world) world:thing('cat', { location = '2,1' }) end)");
  const QPointF aside(0.6, 0);
  EXPECT_EQ(colour_at(beside("2,1", aside)), colour_at(beside("1,2", aside)));
  EXPECT_NE(colour_at(beside("2,1", aside)), colour_at(beside("1,1", aside)));
  EXPECT_NE(colour_at(beside("1,1", aside)), panel_colour().name());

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

TEST_F(Maps, ATiledMapLooksAsTiledDrawsIt) {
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
    show_map("m.tmx", busy_map(grid, flags, random));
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
    RecordProperty("difference" + std::to_string(matches), std::to_string(share));
  }
}

QString yed_node(const QString& id, const QString& box, const QString& inside = {}) {
  return QString(R"(<node id="%1"><data key="g"><y:ShapeNode><y:Geometry %2/>
    <y:Fill color="#FFCC00"/><y:NodeLabel>%1</y:NodeLabel><y:Shape type="rectangle"/>
    </y:ShapeNode></data>%3</node>)")
      .arg(id, box, inside);
}

TEST_F(Maps, ADiagramKeepsItsBoxesAndBendsWhateverTheGamesLook) {
  show_map("m.graphml",
           R"(<graphml xmlns:y="http://www.yworks.com/xml/graphml">
             <key for="node" id="g" yfiles.type="nodegraphics"/>
             <key for="edge" id="e" yfiles.type="edgegraphics"/><graph edgedefault="directed">)" +
               yed_node("a", R"(x="0" y="0" width="120" height="30")") +
               yed_node("z", R"(x="240" y="120" width="150" height="120")",
                        "<graph>" + yed_node("b", R"(x="300" y="180" width="30" height="30")") +
                            "</graph>") +
               R"(<edge source="a" target="b"><data key="e"><y:PolyLineEdge>
             <y:Path><y:Point x="60" y="195"/></y:Path></y:PolyLineEdge></data></edge>
             <edge source="b" target="a"/></graph></graphml>)",
           "game.look { board = { style = 'checkered' }, y_up = true }");
  EXPECT_LE((at("b") - beside("a", {8.5, 6})).manhattanLength(), 2);
  EXPECT_EQ(colour_at(beside("a", {1.8, 0.35})), "#ffcc00");
  EXPECT_EQ(place_at(beside("a", {1.8, 0.35})), "a");
  EXPECT_EQ(place_at(beside("a", {2.2, 0})), "none");
  EXPECT_EQ(place_at(at("b")), "b");
  EXPECT_EQ(place_at(beside("b", {1.5, 0})), "z");
  EXPECT_EQ(view->spot_at(beside("a", {0, 5})).portal, EntityId("a>b"));
  EXPECT_EQ(view->spot_at(beside("a", {4.25, 3})).portal, EntityId("b>a"));
}

TEST_F(Maps, ASketchIsAsLargeWhateverItsUnits) {
  const auto places_with = [this](double unit, double origin) {
    QString nodes;
    for (const auto& [name, x, y] : {std::tuple("a", 0, 0), {"b", 4, 0}, {"c", 4, 3}}) {
      nodes += QString(R"(<node id="%1"><data key="x">%2</data><data key="y">%3</data></node>)")
                   .arg(name)
                   .arg(origin + x * unit, 0, 'g', 17)
                   .arg(origin + y * unit, 0, 'g', 17);
    }
    show_map("m.graphml", R"(<graphml><key id="x" for="node" attr.name="x" attr.type="double"/>
      <key id="y" for="node" attr.name="y" attr.type="double"/><graph edgedefault="undirected">)" +
                              nodes + R"(<edge source="a" target="c"/></graph></graphml>)");
    return std::pair(at("b") - at("a"), at("c") - at("b"));
  };
  const auto [across, down] = places_with(1, 0);
  EXPECT_GT(across.x(), 100);
  EXPECT_NEAR(down.y(), across.x() * 0.75, 2);
  for (const auto& [unit, origin] : {std::pair(1e-7, 0.0), {250.0, 5e6}}) {
    EXPECT_LE((places_with(unit, origin).first - across).manhattanLength(), 1) << unit;
  }
}

TEST_F(Maps, ParallelEdgesAreTwoLinesWithoutArrows) {
  show_map("m.csv", "from,to\na,b\na,b\n");
  std::set<EntityId> portals;
  const QPoint middle = (at("a") + at("b")) / 2;
  const QPoint along = at("b") - at("a");
  for (int step = -100; step <= 100; ++step) {
    const QPoint point = middle + QPoint(along.y(), -along.x()) * step / 150;
    if (const auto portal = view->spot_at(point).portal) {
      portals.insert(*portal);
    }
  }
  EXPECT_THAT(portals, testing::ElementsAre(EntityId("a>b"), EntityId("a>b#2")));
}

int ink_in(const QImage& image, QPoint centre, int reach) {
  int dark = 0;
  for (int y = -reach; y <= reach; ++y) {
    for (int x = -reach; x <= reach; ++x) {
      dark += qGray(image.pixel(centre + QPoint(x, y))) < 110 ? 1 : 0;
    }
  }
  return dark;
}

TEST_F(Maps, GoIsPlayedWhereLinesCross) {
  show_record("(;SZ[9];B[aa];W[bb])");
  const QImage board = picture();
  EXPECT_GT(ink_in(board, beside("D4", {0.5, 0}), 2), 0);
  EXPECT_EQ(ink_in(board, beside("D4", {0.5, 0.5}), 8), 0);
  EXPECT_EQ(ink_in(board, beside("J1", {0.35, 0}), 3), 0) << "the lines end at the edge";
  for (const char* star : {"C3", "G7", "E5"}) {
    EXPECT_GT(ink_in(board, at(star), 6), ink_in(board, at("D4"), 6) + 20) << star;
  }
  EXPECT_LT(QColor(colour_at(beside("A9", {0.25, 0.25}))).lightness(), 80);
  EXPECT_GT(QColor(colour_at(beside("B8", {0.3, 0}))).lightness(), 180);

  QTest::mouseClick(view, Qt::LeftButton, {}, beside("F2", {0.3, -0.3}));
  settle();
  EXPECT_EQ(get("world", "last"), Value(EntityId("F2")));
}

TEST_F(Maps, MarksShowAtTheirOwnMomentAlone) {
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
