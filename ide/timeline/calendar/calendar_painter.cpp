#include "calendar_painter.h"

#include <QPainter>

#include "ide/colours.h"
#include "ide/text.h"
#include "ide/theme.h"

#include "stat_names.h"

namespace elsewhen::ide {
namespace {

constexpr int padding = 9;

void write(QPainter& painter, const QRect& room, const QString& text,
           Qt::TextElideMode mode = Qt::ElideRight) {
  const QFontMetrics font = painter.fontMetrics();
  painter.drawText(
      room.left(), room.top() + (room.height() + font.ascent() - font.descent() + 1) / 2,
      font.horizontalAdvance(text) <= room.width() ? text
                                                   : font.elidedText(text, mode, room.width()));
}

/// A dashed frame, and the word for it where the text leaves room.
void paint_plan_mark(QPainter& painter, const QRect& cell, const QRect& room, const QString& text,
                     const Theme& theme) {
  painter.setPen(QPen(theme.accent, 1, Qt::DashLine));
  painter.setBrush(Qt::NoBrush);
  painter.drawRoundedRect(QRectF(cell).adjusted(2.5, 1.5, -3.5, -0.5), 3, 3);
  const QString word = QObject::tr("planned");
  const int width = painter.fontMetrics().horizontalAdvance(word) + 4;
  if (painter.fontMetrics().horizontalAdvance(text) + width + padding <= room.width()) {
    write(painter, {room.right() - width, room.top(), width, room.height()}, word);
  }
}

void paint_cells(QPainter& painter, const CalendarView& view, const CalendarGrid& grid,
                 std::size_t column, Turn now) {
  const Theme& theme = theme_of(view.palette());
  const QColor tint = with_alpha(theme.highlight, theme.dark ? 14 : 20);
  for (Turn turn = grid.top; turn <= grid.bottom(); turn = turn.next()) {
    const QRect cell = grid.cell(turn, column);
    const bool changed = view.stands_out(turn, column);
    if (changed && turn != now) {
      painter.fillRect(cell.adjusted(0, 1, -1, 0), tint);
    }
    if (changed) {
      painter.fillRect(cell.left() + 2, cell.top() + 4, 2, cell.height() - 7, theme.highlight);
    }
    const QRect room = cell.adjusted(padding, 0, -4, 0);
    const bool planned = view.is_planned(turn, column);
    if (planned) {
      paint_plan_mark(painter, cell, room, view.text_of(turn, column), theme);
    }
    QFont font = view.font();
    font.setItalic(!view.is_played(turn, column));
    painter.setFont(font);
    painter.setPen(changed || planned ? theme.text : theme.muted);
    write(painter, room, view.text_of(turn, column));
    painter.setFont(view.font());
  }
}

void paint_heading(QPainter& painter, const CalendarView& view, const CalendarGrid& grid,
                   std::size_t column, const Document& document) {
  const Theme& theme = theme_of(view.palette());
  const CalendarColumn& shown = view.columns()[column];
  const QRect heading = grid.heading(column);
  QRect room = heading.adjusted(padding, 0, -20, -1);
  painter.fillRect(heading.right(), 0, 1, grid.size.height(), theme.line);
  if (shown.branch) {
    painter.fillRect(room.left(), room.center().y() - 3, 8, 8,
                     theme.of_branch(document.branch(*shown.branch)));
    room.setLeft(room.left() + 13);
  }
  const bool is_current = column == view.current_column();
  if (is_current && view.columns().size() > 1) {
    painter.fillRect(heading.left(), heading.bottom() - 1, heading.width() - 1, 2, theme.accent);
  }
  painter.setPen(is_current ? theme.text : theme.muted);
  write(painter, room, heading_of(shown, document), Qt::ElideMiddle);

  const QPointF cross = QRectF(grid.remover(column)).center();
  painter.setPen(QPen(theme.muted, 1.2, Qt::SolidLine, Qt::RoundCap));
  painter.drawLine(cross - QPointF(3, 3), cross + QPointF(3, 3));
  painter.drawLine(cross - QPointF(3, -3), cross + QPointF(3, -3));
}

/// It lies at the foot of a turn's row once that turn is over, and higher up inside the turn.
void paint_now_line(QPainter& painter, const CalendarGrid& grid, const Cursor& cursor,
                    const Theme& theme) {
  const Moment& now = cursor.moment();
  const std::int64_t ticks = cursor.document().end_of_turn(now.branch, now.turn).tick.number;
  const int top = grid.top_of(now.turn);
  // For a viewer it lies halfway, as ticks count what is hidden too.
  const auto inside =
      cursor.viewer() ? grid.row_height / 2 : grid.row_height * now.tick.number / (ticks + 1);
  const auto down = now.tick.number >= ticks ? grid.row_height : inside;
  painter.fillRect(grid.gutter - 4, top + static_cast<int>(down) - 1, grid.size.width(), 2,
                   theme.accent);
  painter.setPen(Qt::NoPen);
  painter.setBrush(theme.accent);
  painter.drawRoundedRect(QRect(2, top, grid.gutter - 2, grid.row_height + 1), 4, 4);
  painter.setPen(theme.on_accent);
  for (const int offset : {-3, 0, 3}) {
    painter.fillRect(7, top + grid.row_height / 2 + offset, 7, 1, theme.on_accent);
  }
}

}  // namespace

QString heading_of(const CalendarColumn& column, const Document& document) {
  return column.branch
             ? to_qt(document.branch(*column.branch).label.name) + ": " + name_of(column.stat)
             : name_of(column.stat);
}

void paint_calendar(QPainter& painter, const CalendarView& view, const CalendarGrid& grid,
                    const Cursor& cursor) {
  const Theme& theme = theme_of(view.palette());
  const Turn now = cursor.moment().turn;
  painter.setRenderHint(QPainter::Antialiasing);
  painter.fillRect(0, 0, grid.size.width(), grid.heading_height(), theme.raised);
  painter.fillRect(0, grid.heading_height() - 1, grid.size.width(), 1, theme.line);
  if (grid.shows(now)) {
    painter.fillRect(0, grid.top_of(now), grid.size.width(), grid.row_height, theme.selected);
  }
  for (std::size_t column = 0; column < grid.columns; ++column) {
    if (grid.shows(column)) {
      paint_cells(painter, view, grid, column, now);
      paint_heading(painter, view, grid, column, cursor.document());
    }
  }

  painter.fillRect(0, 0, grid.gutter, grid.size.height(), theme.raised);
  painter.fillRect(grid.gutter - 1, 0, 1, grid.size.height(), theme.line);
  painter.fillRect(0, grid.heading_height() - 1, grid.gutter, 1, theme.line);
  const auto write_in_gutter = [&](int top, int height, const QString& text) {
    const int width = painter.fontMetrics().horizontalAdvance(text);
    write(painter, {grid.gutter - padding - width, top, width, height}, text);
  };
  painter.setPen(theme.muted);
  write_in_gutter(0, grid.heading_height() - 1, QObject::tr("turn"));
  if (grid.shows(now)) {
    paint_now_line(painter, grid, cursor, theme);
  }
  for (Turn turn = grid.top; turn <= grid.bottom(); turn = turn.next()) {
    painter.setPen(turn == now ? theme.on_accent : theme.muted);
    write_in_gutter(grid.top_of(turn), grid.row_height, QString::number(turn.number));
  }
}

}  // namespace elsewhen::ide
