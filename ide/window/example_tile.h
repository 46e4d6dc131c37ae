#pragma once

#include <filesystem>

#include <QAbstractButton>

namespace elsewhen::ide {

/// A button with a game's cover, and the title and first sentence of its README.
class ExampleTile : public QAbstractButton {
public:
  explicit ExampleTile(const std::filesystem::path& folder, QWidget* parent = nullptr);

  QSize sizeHint() const override;

protected:
  void paintEvent(QPaintEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

private:
  QByteArray cover_;
  QString summary_;
};

}  // namespace elsewhen::ide
