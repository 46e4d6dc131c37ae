#include "ide/art.h"

#include <QBuffer>
#include <gmock/gmock.h>

#include "support/desk.h"

namespace elsewhen::test {
namespace {

/// Red, and 6 pixels wide and 4 high.
QByteArray bitmap(const char* format) {
  QImage image(6, 4, QImage::Format_RGB32);
  image.fill(Qt::red);
  QBuffer file;
  image.save(&file, format);
  return file.data();
}

constexpr const char* drawing = R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 6 4">)"
                                R"(<rect width="6" height="4" fill="red"/></svg>)";

TEST(Art, HasItsOwnSizeInEveryFormatThatIsDrawn) {
  for (const char* format : {"PNG", "JPEG", "BMP"}) {
    EXPECT_EQ(ide::art_size(bitmap(format)), QSize(6, 4)) << format;
  }
  EXPECT_EQ(ide::art_size(drawing), QSize(6, 4));
  EXPECT_TRUE(ide::art_size("just words").isEmpty());
}

TEST(Art, WhoseCropLiesBesideItIsReportedAndNotDrawn) {
  const auto game = std::make_shared<ide::GameInfo>();
  game->source.files = {{"art/a.png", bitmap("PNG").toStdString()}, {"art/a.svg", drawing}};
  for (const auto& [path, bytes] : game->source.files) {
    ide::Problems problems;
    ide::Art art(problems);
    art.use(game);
    EXPECT_FALSE(art.pixmap({{path, SpriteLayer::Crop{4, 0, 4, 4}}}, {8, 8}).isNull()) << path;
    ASSERT_TRUE(art.pixmap({{path, SpriteLayer::Crop{8, 0, 4, 4}}}, {8, 8}).isNull()) << path;
    wait_until([&problems] { return !problems.all().empty(); });
    EXPECT_THAT(problems.all().front().text.toStdString(), testing::HasSubstr("crop"));
  }
}

}  // namespace
}  // namespace elsewhen::test
