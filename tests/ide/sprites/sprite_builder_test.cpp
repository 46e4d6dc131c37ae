#include "ide/sprite_builder.h"

#include <QApplication>
#include <QCheckBox>
#include <QDropEvent>
#include <QLabel>
#include <QListWidget>
#include <QMimeData>
#include <QPainter>
#include <QPointer>
#include <QSpinBox>
#include <QTest>

#include "ide/art.h"
#include "ide/text.h"

#include "support/desk.h"
#include "support/games.h"

namespace elsewhen::test {
namespace {

using ide::to_qt;
using Layers = std::vector<SpriteLayer>;

constexpr const char* farm = R"(local game = require "elsewhen"
game.setup(function(world)
  local yard = world:place("yard")
  world:thing("hen1", { type = "hen", location = yard })
  world:thing("hen2", { type = "hen", location = yard })
  world:thing("fox", { type = "fox", location = yard })
end)
game.look { entities = { hen = { art = "art/hen.svg" } } }
)";

std::string square(const std::string& colour) {
  return R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8">)"
         R"(<rect width="8" height="8" fill=")" +
         colour + R"("/></svg>)";
}

class SpriteBuilderTest : public Desk {
protected:
  void SetUp() override {
    folder.write("farm/art/hen.svg", square("#ff0000"));
    game_folder = folder.write("farm/game.lua", farm).parent_path();
    start(load_game(folder / "farm"), 2);
  }
  void TearDown() override { delete builder; }

  void build(const char* entity) {
    builder = new ide::SpriteBuilder(*cursor, EntityId(entity));
    builder->open();
    settle();
  }
  void add(const char* name, const std::string& bytes) {
    builder->add_image(to_qt(folder.write(name, bytes)));
  }
  void press(const char* button) {
    child<QAbstractButton>(*builder, button).click();
    settle();
  }
  Layers sprite(const char* entity) const { return sprite_layers(get(entity, "sprite")); }
  QColor drawn(const char* entity) const {
    ide::Art art(*problems);
    art.use(cursor->frame()->game);
    return art.pixmap(sprite(entity), {8, 8}).toImage().pixelColor(4, 4);
  }
  QListWidget& layers() const { return child<QListWidget>(*builder, "sprite_layers"); }
  QString message() const { return child<QLabel>(*builder, "sprite_message").text(); }

  QPointer<ide::SpriteBuilder> builder;
};

TEST_F(SpriteBuilderTest, ANewImageGoesOnTopOfThePresentSpriteAndIntoTheGame) {
  build("hen1");
  add("My Hät (1).SVG", square("#0000ff"));
  const QImage preview = child<QWidget>(*builder, "sprite_preview").grab().toImage();
  EXPECT_EQ(preview.pixelColor(preview.width() / 3, preview.height() / 4), QColor(Qt::blue));
  press("accept_sprite");

  EXPECT_EQ(sprite("hen1"), (Layers{{"art/hen.svg"}, {"art/my-hat-1.svg"}}));
  EXPECT_EQ(sprite("hen2"), Layers());
  EXPECT_EQ(drawn("hen1"), QColor(Qt::blue));
  EXPECT_EQ(load_game(folder / "farm")->version(), cursor->frame()->game->version);
  EXPECT_TRUE(builder.isNull());
}

TEST_F(SpriteBuilderTest, LayersAreReorderedAndRemovedAndUnusedImagesStayOut) {
  build("hen1");
  add("green.svg", square("#00ff00"));
  add("blue.svg", square("#0000ff"));
  press("remove_layer");
  press("lower_layer");
  press("sprite_for_type");
  press("accept_sprite");
  EXPECT_EQ(sprite("hen2"), (Layers{{"art/green.svg"}, {"art/hen.svg"}}));
  EXPECT_EQ(sprite("hen1"), sprite("hen2"));
  EXPECT_EQ(sprite("fox"), Layers());
  EXPECT_FALSE(cursor->frame()->game->source.files.contains("art/blue.svg"));
}

TEST_F(SpriteBuilderTest, ACellOfASheetIsPickedByClickAndByKeys) {
  QImage image(38, 26, QImage::Format_ARGB32);
  image.fill(Qt::black);
  QPainter(&image).fillRect(26, 14, 10, 10, Qt::yellow);
  ASSERT_TRUE(image.save(to_qt(folder / "sheet.png")));
  build("fox");
  builder->add_image(to_qt(folder / "sheet.png"));
  press("is_sheet");
  for (const auto& [name, value] : {std::pair{"cell_width", 10}, std::pair{"cell_height", 10},
                                    std::pair{"sheet_margin", 2}, std::pair{"sheet_spacing", 2}}) {
    child<QSpinBox>(*builder, name).setValue(value);
  }
  auto& sheet = child<QWidget>(*builder, "sheet");
  QTest::mouseClick(&sheet, Qt::LeftButton, {}, builder->on_sheet({14, 14, 10, 10}).center());
  QTest::keyClick(&sheet, Qt::Key_Right);
  QTest::keyClick(&sheet, Qt::Key_Right);
  press("accept_sprite");
  EXPECT_EQ(sprite("fox"), (Layers{{"art/sheet.png", SpriteLayer::Crop{26, 14, 10, 10}}}));
  EXPECT_EQ(drawn("fox"), QColor(Qt::yellow));
}

TEST_F(SpriteBuilderTest, TheGamesOwnArtNeedsNoNewVersionHoweverItIsAdded) {
  const std::string version = cursor->frame()->game->version;
  build("fox");
  auto& gallery = child<QListWidget>(*builder, "game_art");
  QTest::mouseClick(gallery.viewport(), Qt::LeftButton, {},
                    gallery.visualItemRect(gallery.item(0)).center());
  add("copy.svg", square("#ff0000"));
  press("accept_sprite");
  EXPECT_EQ(sprite("fox"), (Layers{{"art/hen.svg"}, {"art/hen.svg"}}));
  EXPECT_EQ(cursor->frame()->game->version, version);
}

TEST_F(SpriteBuilderTest, ANameThatTheGameOrItsFolderHasIsNotTakenAgain) {
  folder.write("farm/art/hen-2.svg", "a drawing in progress");
  build("fox");
  QMimeData dropped;
  dropped.setUrls({QUrl::fromLocalFile(to_qt(folder.write("HEN.png", square("#00ff00"))))});
  QDragEnterEvent enter({9, 9}, Qt::CopyAction, &dropped, Qt::LeftButton, {});
  QDropEvent drop({9, 9}, Qt::CopyAction, &dropped, Qt::LeftButton, {});
  QApplication::sendEvent(builder, &enter);
  QApplication::sendEvent(builder, &drop);
  press("accept_sprite");
  ASSERT_EQ(sprite("fox").size(), 1U);
  EXPECT_EQ(bytes_of(folder / "farm" / sprite("fox").front().art), square("#00ff00"));
  EXPECT_EQ(bytes_of(folder / "farm/art/hen.svg"), square("#ff0000"));
  EXPECT_EQ(bytes_of(folder / "farm/art/hen-2.svg"), "a drawing in progress");
}

TEST_F(SpriteBuilderTest, InThePastArtAndSpriteGoOnOneNewBranch) {
  go("main@1");
  build("fox");
  add("fox.svg", square("#00ff00"));
  press("accept_sprite");
  EXPECT_EQ(document->branches().size(), 2U);
  EXPECT_EQ(drawn("fox"), QColor(Qt::green));
}

TEST_F(SpriteBuilderTest, AFileThatIsNoImageIsRefusedByName) {
  build("fox");
  add("<b>notes.png", "just words");
  EXPECT_TRUE(message().contains("'<b>notes.png' is not an image"));
  builder->add_image(to_qt(folder / "absent.png"));
  EXPECT_TRUE(message().contains("there is no file 'absent.png'"));
  EXPECT_EQ(layers().count(), 0);
}

TEST_F(SpriteBuilderTest, ABitmapThatAGamesFolderCannotHoldIsRefused) {
  QImage image(4, 4, QImage::Format_RGB32);
  image.fill(Qt::red);
  ASSERT_TRUE(image.save(to_qt(folder / "old.bmp")));
  build("fox");
  builder->add_image(to_qt(folder / "old.bmp"));
  EXPECT_TRUE(message().contains("'old.bmp' is not an image that a game can use"));
  EXPECT_EQ(layers().count(), 0);
}

TEST_F(SpriteBuilderTest, WithNoLayersTheGamesLookComesBack) {
  cursor->edit({{EntityId("fox"), sprite_key, "art/missing.png"}});
  settle();
  build("fox");
  EXPECT_FALSE(builder->grab().isNull());
  press("remove_layer");
  press("accept_sprite");
  EXPECT_EQ(get("fox", "sprite"), nil);
}

TEST_F(SpriteBuilderTest, OnAReadOnlyMatchItSaysWhyItCannotBeAccepted) {
  close();
  const Match other_writer = Match::open(file, Access::write);
  open();
  build("fox");
  EXPECT_FALSE(child<QWidget>(*builder, "accept_sprite").isEnabled());
  EXPECT_TRUE(message().contains("read-only"));
}

}  // namespace
}  // namespace elsewhen::test
