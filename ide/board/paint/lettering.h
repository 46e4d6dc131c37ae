#pragma once

#include <QFont>
#include <QString>

class QPainter;

namespace elsewhen::ide {

/// Gives the painter's font that height and weight.
void set_font(QPainter& painter, double pixels, QFont::Weight weight = QFont::Normal);

/// Makes the font that set_font() gave smaller, until the text fits in `width` or the font is down
/// to `least_pixels`.
void shrink_to_fit(QPainter& painter, const QString& text, double width, int least_pixels);

/// As much of the text as fits in `width` in the painter's font.
QString elided(const QPainter& painter, const QString& text, double width);

}  // namespace elsewhen::ide
