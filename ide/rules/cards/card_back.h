#pragma once

#include <QWidget>

#include "ide/cursor.h"

class QLabel;
class QPushButton;

namespace elsewhen::ide {

class CardFaces;
class CodeEditor;

/// A card that is picked up and flipped: its face, large, beside its code. It covers the table.
class CardBack : public QWidget {
  Q_OBJECT

public:
  /// The table owns it. The cursor and the faces must outlive it.
  CardBack(Cursor& cursor, CardFaces& faces, QWidget& table);

  /// `use` is the card as its deck holds it.
  void open(const GameInfo& game, const Card& card, const Text& use);

protected:
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

private:
  void put_down();

  CardFaces* faces_;
  Card card_;
  QRect face_;
  QWidget* back_;
  QLabel* place_;
  QPushButton* source_;
  CodeEditor* code_;
};

}  // namespace elsewhen::ide
