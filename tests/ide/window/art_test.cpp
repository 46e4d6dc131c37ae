#include "ide/art.h"

#include <QBuffer>
#include <QImage>
#include <gtest/gtest.h>

#include "support/files.h"

namespace elsewhen::test {
namespace {

QByteArray white_png(QSize size) {
  QImage image(size, QImage::Format_Mono);
  image.setColorTable({qRgb(255, 255, 255), qRgb(0, 0, 0)});
  image.fill(0);
  QBuffer file;
  image.save(&file, "PNG");
  return file.data();
}

TEST(Art, ThatRefersToAnotherFileIsRefused) {
  const auto svg = [](const QByteArray& inside) {
    return ide::render_art(
        R"(<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"
                             viewBox="0 0 2 1"><rect id="r" width="2" height="1"/>)" +
            inside + "</svg>",
        {40, 40});
  };
  EXPECT_EQ(svg(R"(<use xlink:href="#r"/>)").size(), QSize(40, 20));
  EXPECT_TRUE(svg(R"(<image xlink:href="../photo.png" width="1" height="1"/>)").isNull());

  const auto embedding = [&svg](const QByteArray& file) {
    return svg(R"(<image width="2" height="1" xlink:href="data:image/png;base64,)" +
               file.toBase64() + R"("/>)");
  };
  EXPECT_EQ(embedding(white_png({2, 1})).pixelColor(20, 10), QColor(Qt::white));
  const ScratchFolder folder;
  const std::string outside = folder.write("photo.png", white_png({2, 1}).toStdString()).string();
  EXPECT_TRUE(embedding(R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 1" )"
                        R"(xmlns:xlink="http://www.w3.org/1999/xlink">)"
                        R"(<image width="2" height="1" xlink:href=")" +
                        QByteArray::fromStdString(outside) + R"("/></svg>)")
                  .isNull());
}

TEST(Art, ThatWouldUnfoldWithoutBoundIsRefused) {
  const QByteArray start = R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1" )"
                           R"(xmlns:xlink="http://www.w3.org/1999/xlink">)";
  const auto draw = [&start](const QByteArray& inside) {
    return ide::render_art(start + inside + "</svg>", {8, 8});
  };
  EXPECT_TRUE(ide::render_art(white_png({8192, 4097}), {8, 8}).isNull());
  const QByteArray image = R"(<image width="1" height="1" xlink:href="data:image/png;base64,)" +
                           white_png({2048, 2048}).toBase64() + R"("/>)";
  EXPECT_FALSE(draw(image).isNull());
  EXPECT_TRUE(draw(image.repeated(9)).isNull());
  EXPECT_TRUE(
      draw(QByteArray("<g>").repeated(100'000) + QByteArray("</g>").repeated(100'000)).isNull());

  QByteArray doubling = R"(<defs><rect id="g0" width="1" height="1"/>)";
  for (int level = 1; level <= 40; ++level) {
    const QByteArray use = "<use xlink:href='#g" + QByteArray::number(level - 1) + "'/>";
    doubling += "<g id='g" + QByteArray::number(level) + "'>" + use + use + "</g>";
  }
  EXPECT_TRUE(draw(doubling + "</defs><use xlink:href='#g40'/>").isNull());
  EXPECT_TRUE(draw("<g id='a'><use xlink:href='#a'/></g>").isNull());
}

}  // namespace
}  // namespace elsewhen::test
