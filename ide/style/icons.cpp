#include "ide/icons.h"

#include <QApplication>
#include <QIconEngine>
#include <QPainter>
#include <QPalette>
#include <QSvgRenderer>
#include <mark.h>

namespace elsewhen::ide {
namespace {

QColor text_colour() {
  return QApplication::palette().color(QPalette::Active, QPalette::Text);
}

/// Draws SVG in which `%1` stands for the colour of text.
class SvgIconEngine final : public QIconEngine {
public:
  explicit SvgIconEngine(QString shapes) : shapes_(std::move(shapes)) {}

  QIconEngine* clone() const override { return new SvgIconEngine(shapes_); }

  void paint(QPainter* painter, const QRect& area, QIcon::Mode mode,
             QIcon::State /*state*/) override {
    const QString colour = text_colour().name();
    const QString svg = R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24">)" +
                        QString(shapes_).replace("%1", colour) + "</svg>";
    painter->save();
    painter->setOpacity(mode == QIcon::Disabled ? 0.3 : 0.9);
    QSvgRenderer(svg.toUtf8()).render(painter, area);
    painter->restore();
  }

  QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
    const QString key = QString("%1 %2 %3 %4")
                            .arg(size.width())
                            .arg(size.height())
                            .arg(mode)
                            .arg(text_colour().rgb());
    QPixmap& drawn = drawn_[key];
    if (drawn.isNull() && !size.isEmpty()) {
      drawn = QPixmap(size);
      drawn.fill(Qt::transparent);
      QPainter painter(&drawn);
      paint(&painter, drawn.rect(), mode, state);
    }
    return drawn;
  }

private:
  QString shapes_;
  QHash<QString, QPixmap> drawn_;
};

}  // namespace

QIcon line_icon(const char* stroked, const char* filled) {
  const auto path = [](const char* data, const char* fill) {
    return *data == '\0'
               ? QString()
               : QString(R"(<path d=")") + data + R"(" fill=")" + fill +
                     R"(" stroke="%1" stroke-width="1.8" stroke-linecap="round" stroke-linejoin="round"/>)";
  };
  return QIcon(new SvgIconEngine(path(stroked, "none") + path(filled, "%1")));
}

QIcon application_icon() {
  return QIcon(new SvgIconEngine(ELSEWHEN_MARK));
}

namespace icons {

QIcon add() {
  return line_icon("M12 5V19M5 12H19");
}
QIcon back() {
  return line_icon("M9 5L4 10L9 15M4 10H14A5 5 0 0 1 14 20H11");
}
QIcon bookmark() {
  return line_icon("M7 4H17V20L12 16L7 20Z");
}
QIcon branch() {
  return line_icon("M7 4V20M7 8C7 14 17 11 17 17V20");
}
QIcon close() {
  return line_icon("M6 6L18 18M18 6L6 18");
}
QIcon comment() {
  return line_icon("M4 5H20V16H11L7 20V16H4Z");
}
QIcon copy() {
  return line_icon("M9 9H20V20H9ZM15 5V4H4V15H5");
}
QIcon first() {
  return line_icon("M6 6V18M17 6L11 12L17 18");
}
QIcon folder() {
  return line_icon("M3 6H9L11 8.5H21V19H3Z");
}
QIcon last() {
  return line_icon("M18 6V18M7 6L13 12L7 18");
}
QIcon next() {
  return line_icon("M9 6L15 12L9 18");
}
QIcon pause() {
  return line_icon("", "M7 6H9.5V18H7ZM14.5 6H17V18H14.5Z");
}
QIcon play() {
  return line_icon("", "M8 5.5L18 12L8 18.5Z");
}
QIcon previous() {
  return line_icon("M15 6L9 12L15 18");
}
QIcon problem() {
  return line_icon("M12 4L21 20H3ZM12 10V14M12 17V17.1");
}
QIcon remove() {
  return line_icon("M4 7H20M9 7V4H15V7M6.5 7L7.5 20H16.5L17.5 7");
}
QIcon run() {
  return line_icon("", "M4 7L11 12L4 17ZM13.5 7L20.5 12L13.5 17Z");
}
QIcon search() {
  return line_icon("M15 15L20 20M4 10.5A6.5 6.5 0 1 0 17 10.5A6.5 6.5 0 1 0 4 10.5");
}
QIcon step() {
  return line_icon("M4 13C6 5 16 4 19 12M19.5 7V12.5H14",
                   "M10.5 18A1.5 1.5 0 1 0 13.5 18A1.5 1.5 0 1 0 10.5 18");
}
QIcon stop() {
  return line_icon("", "M7 7H17V17H7Z");
}

}  // namespace icons
}  // namespace elsewhen::ide
