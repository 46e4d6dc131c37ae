#include "ide/line_wrap.h"

#include <QFontMetrics>
#include <QTextLayout>

namespace elsewhen::ide {

QStringList wrap_lines(const QString& text, const QFont& font, int width, int most_lines) {
  constexpr qsizetype more_than_fits = 2000;
  const QString flowing = text.left(more_than_fits).replace('\n', ' ');
  QTextLayout layout(flowing, font);
  QTextOption option;
  option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
  layout.setTextOption(option);
  QStringList lines;
  layout.beginLayout();
  for (QTextLine line = layout.createLine(); line.isValid() && lines.size() < most_lines;
       line = layout.createLine()) {
    if (lines.size() + 1 == most_lines) {
      lines += QFontMetrics(font).elidedText(flowing.mid(line.textStart()), Qt::ElideRight, width);
      break;
    }
    line.setLineWidth(width);
    lines += flowing.mid(line.textStart(), line.textLength()).trimmed();
  }
  layout.endLayout();
  return lines;
}

}  // namespace elsewhen::ide
