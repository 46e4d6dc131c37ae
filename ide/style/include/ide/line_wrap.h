#pragma once

#include <QString>
#include <QStringList>

class QFont;

namespace elsewhen::ide {

/// Breaks plain text into lines of a width. The last of `most_lines` is elided if there is more.
QStringList wrap_lines(const QString& text, const QFont& font, int width, int most_lines);

}  // namespace elsewhen::ide
