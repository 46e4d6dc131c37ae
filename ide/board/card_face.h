#pragma once

#include <QString>

#include "ide/art.h"
#include "ide/theme.h"

class QPainter;

namespace elsewhen::ide {

/// A piece or a type as a card, with what it costs now.
struct CardFace {
  struct Price {
    QString amount;
    QString resource;
    std::string art{};
    bool too_dear = false;

    friend bool operator==(const Price&, const Price&) = default;
  };

  Portrait portrait;
  std::vector<Price> prices{};
  QString refusal{};  ///< Why it cannot be played. Empty if it can.
  bool y_up = false;
  bool is_back = false;  ///< Whether it lies face down.

  friend bool operator==(const CardFace&, const CardFace&) = default;
};

CardFace make_face(const Frame& frame, Portrait portrait, const Verdict& verdict);

/// Draws it upright, or as a strip if the area is wider than it is high.
void paint_card(QPainter& painter, const QRectF& area, const CardFace& face, Art& art,
                const Theme& theme);

bool has_card_shaped_art(const CardFace& face, Art& art);

/// As it lies on a table: art that has a card's shape is all of its face.
void paint_on_table(QPainter& painter, const QRectF& area, const CardFace& face, Art& art,
                    const Theme& theme);

/// Fills the area with the picture, and rounds its corners.
void paint_rounded(QPainter& painter, const QRectF& area, const QPixmap& picture, double radius);

/// Draws a picture of the game's in a square. Returns whether there was one.
bool paint_icon(QPainter& painter, const QRectF& area, const std::string& path, Art& art);

void set_font(QPainter& painter, double pixels, bool bold = false);

/// `share` of the way from one colour to another.
QColor mixed(const QColor& from, const QColor& to, double share);

}  // namespace elsewhen::ide
