#pragma once

#include <filesystem>

#include <QAbstractButton>

namespace elsewhen::ide {

/// A button with a game's cover, and the title and first sentence of its README. What does not fit
/// ends in an ellipsis, and the tooltip has all of it.
class ExampleTile : public QAbstractButton {
public:
  explicit ExampleTile(const std::filesystem::path& folder, QWidget* parent = nullptr);

  QSize sizeHint() const override;

protected:
  void paintEvent(QPaintEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

private:
  void paint_words(QPainter& painter) const;

  QByteArray cover_;
  QString summary_;
};

}  // namespace elsewhen::ide
