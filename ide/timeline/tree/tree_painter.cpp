#include "tree_painter.h"

#include <algorithm>
#include <array>

#include <QPainter>
#include <QPainterPath>

#include "ide/colours.h"
#include "ide/theme.h"

#include "caption.h"

namespace elsewhen::ide {
namespace {

using Kind = TreeRow::Kind;

constexpr int lit_width = 3;
constexpr int mark_width = 15;

class TreePainter {
public:
  TreePainter(QPainter& painter, const TreeLayout& layout, const Glossary& glossary,
              const TreeMetrics& metrics, const Theme& theme)
      : painter_(&painter),
        layout_(&layout),
        glossary_(&glossary),
        metrics_(metrics),
        theme_(&theme),
        plain_(painter.font()),
        bold_(painter.font()),
        small_(painter.font()) {
    bold_.setBold(true);
    small_.setPointSizeF(plain_.pointSizeF() * 0.88);
  }

  void ground(int row, const QColor& colour, const QColor& border) {
    painter_->setPen(border.isValid() ? QPen(border) : QPen(Qt::NoPen));
    painter_->setBrush(colour);
    painter_->drawRoundedRect(
        QRectF(2.5, metrics_.top_of(row) + 0.5, metrics_.size.width() - 5, metrics_.row_height - 1),
        5, 5);
  }

  /// The lit parts are drawn in a second pass, so that they lie on top where lines part.
  void line(const Limb& limb, bool lit) {
    const int x = metrics_.x_of(limb.lane);
    const int from = metrics_.x_of(limb.parent_lane);
    if ((lit && limb.lit_until < 0) || x < -lit_width || from > metrics_.size.width()) {
      return;
    }
    const int head = metrics_.y_of(limb.head_row);
    const int top = std::max(head, 0);
    const int bottom =
        std::min(metrics_.y_of(lit ? limb.lit_until : limb.last_row), metrics_.size.height());
    const QColor colour = colour_of(limb, lit);
    if (top < bottom) {
      const int width = lit ? lit_width : 1;
      painter_->fillRect(QRect(x - width / 2, top, width, bottom - top), colour);
    }
    if (head > 0 && layout_->document().branch(limb.branch).fork) {
      const QPointF start(from + 0.5, head - metrics_.row_height);
      const QPointF end(x + 0.5, head);
      const QPointF bend(0, metrics_.row_height * 0.62);
      QPainterPath curve(start);
      curve.cubicTo(start + bend, end - bend, end);
      painter_->strokePath(curve, QPen(colour, lit ? lit_width : 1.3, Qt::SolidLine, Qt::FlatCap));
    }
  }

  void row(int index, bool is_cursor, const QColor& ground) {
    const TreeRow row = layout_->row(index);
    const Limb& limb = layout_->limb(row.branch);
    const Caption caption = caption_of(*layout_, *glossary_, row);
    const bool lit = index <= limb.lit_until;
    const QColor colour = colour_of(limb, true);
    const QPointF centre(metrics_.x_of(limb.lane) + 0.5, metrics_.y_of(index));
    free_ = QRect(QPoint(metrics_.x_of(limb.lane) + 13, metrics_.top_of(index)),
                  QPoint(metrics_.size.width() - 8, metrics_.top_of(index + 1) - 1));

    if (row.kind == Kind::head) {
      handle(centre, limb, ground);
      const bool is_root = !layout_->document().branch(row.branch).fork;
      QFont font = is_root ? plain_ : small_;
      font.setBold(lit || (is_root && !limb.folded));
      write(caption.text, font, is_root ? theme_->text : mixed(colour, theme_->text, 0.2), 6);
      write_aside(caption.aside, 30);
    } else if (row.kind == Kind::stretch) {
      dots(centre, colour_of(limb, lit), ground);
      pill(caption.text, theme_->muted, Qt::NoBrush, QPen(theme_->line));
    } else {
      const MoveKind kind = layout_->strand(row.branch).nodes[row.nodes.first].kind;
      dot(centre, kind, colour, lit ? colour : ground);
      if (is_cursor) {
        painter_->setPen(QPen(colour, 1.5));
        painter_->setBrush(Qt::NoBrush);
        painter_->drawEllipse(centre, 7.5, 7.5);
      }
      const bool stands_out = is_cursor || (lit && kind != MoveKind::world);
      label(caption, is_cursor ? bold_ : plain_,
            stands_out ? theme_->text : mixed(theme_->muted, theme_->text, 0.25));
    }
  }

private:
  QColor colour_of(const Limb& limb, bool lit) const {
    const Branch& branch = layout_->document().branch(limb.branch);
    const QColor colour = branch.label.hidden ? theme_->muted : theme_->of_branch(branch);
    return lit ? colour : mixed(colour, theme_->panel, 0.2);
  }

  void handle(QPointF centre, const Limb& limb, const QColor& ground) {
    const QColor colour = colour_of(limb, true);
    const bool is_empty = limb.nodes == 0 && limb.descendants == 0;
    painter_->setPen(QPen(colour, 1.2));
    painter_->setBrush(limb.folded ? colour : ground);
    if (is_empty) {
      painter_->setPen(QPen(colour, 1.4, Qt::DotLine, Qt::FlatCap));
      painter_->drawEllipse(centre, 5, 5);
      return;
    }
    painter_->drawRoundedRect(QRectF(centre - QPointF(5, 5.5), QSizeF(10, 10)), 2.5, 2.5);
    painter_->setPen(QPen(limb.folded ? ground : colour, 1));
    painter_->drawLine(centre + QPointF(-2, -0.5), centre + QPointF(2, -0.5));
    if (limb.folded) {
      painter_->drawLine(centre + QPointF(0, -2.5), centre + QPointF(0, 1.5));
    }
  }

  void dots(QPointF centre, const QColor& colour, const QColor& ground) {
    painter_->fillRect(QRectF(centre - QPointF(2.5, 9), QSizeF(5, 18)), ground);
    painter_->setPen(Qt::NoPen);
    painter_->setBrush(colour);
    for (const int down : {-5, 0, 5}) {
      painter_->drawEllipse(centre + QPointF(0, down), 1.5, 1.5);
    }
  }

  void dot(QPointF centre, MoveKind kind, const QColor& colour, const QColor& fill) {
    painter_->setPen(QPen(colour, 1.5));
    painter_->setBrush(fill);
    if (kind == MoveKind::edit) {
      shape(centre, std::to_array<QPointF>({{0, -5.5}, {5.5, 0}, {0, 5.5}, {-5.5, 0}}));
    } else {
      const double radius = kind == MoveKind::world ? 2.8 : 3.9;
      painter_->drawEllipse(centre, radius, radius);
    }
  }

  template <std::size_t Count>
  void shape(QPointF centre, std::array<QPointF, Count> corners) {
    for (QPointF& corner : corners) {
      corner += centre;
    }
    painter_->drawPolygon(corners.data(), static_cast<int>(Count));
  }

  void label(const Caption& caption, const QFont& font, const QColor& colour) {
    const int marks = (caption.bookmark ? mark_width : 0) + (caption.meeting ? mark_width : 0) +
                      (caption.comments.isEmpty() ? 0 : mark_width) +
                      (caption.is_checkpoint ? mark_width : 0);
    const int reserved = marks + QFontMetrics(bold_).horizontalAdvance(caption.glyphs) +
                         QFontMetrics(small_).horizontalAdvance(caption.result) +
                         (caption.result.isEmpty() ? 0 : 16);
    write(caption.turn, small_, theme_->muted, 5);
    mark_decision(caption.mark);
    const int right = free_.right();
    free_.setRight(std::max(right - reserved, std::min(right, free_.left() + 44)));
    write(caption.text, font, colour, 0);
    free_.setRight(right);
    write(caption.glyphs, bold_, caption.glyphs.startsWith('?') ? theme_->bad : theme_->accent, 0);
    free_.setLeft(free_.left() + 5);
    pill(caption.result, theme_->panel, theme_->muted, Qt::NoPen);
    mark(caption);
    if (caption.bookmark) {
      write_aside(*caption.bookmark, 30);
    }
    write_aside(caption.aside, 40);
    write_aside(caption.comments.left(200).simplified(), 150);
  }

  QPointF next_mark() {
    const QPointF centre(free_.left() + 6, free_.center().y() + 1);
    free_.setLeft(free_.left() + mark_width);
    return centre;
  }

  /// An envelope, or an arrow that turns a corner.
  void mark_decision(Gloss::Mark kind) {
    if (kind == Gloss::Mark::none) {
      return;
    }
    const QPointF centre = next_mark() - QPointF(1, 0);
    painter_->setPen(QPen(theme_->accent, 1.2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter_->setBrush(Qt::NoBrush);
    const auto stroke = [&](const QPolygonF& points) {
      painter_->drawPolyline(points.translated(centre));
    };
    if (kind == Gloss::Mark::sealed) {
      stroke({{-5, -3.5}, {-5, 3.5}, {5, 3.5}, {5, -3.5}, {-5, -3.5}, {0, 0.5}, {5, -3.5}});
    } else {
      stroke({{-4, -4.5}, {-4, 1}, {4.5, 1}});
      stroke({{1.5, -2}, {4.5, 1}, {1.5, 4}});
    }
  }

  void mark(const Caption& caption) {
    if (caption.is_checkpoint) {
      painter_->setPen(QPen(theme_->good, 1.2));
      painter_->setBrush(theme_->good);
      shape(next_mark(), std::to_array<QPointF>({{-3, 6}, {-3, -5}, {4, -2}, {-3, 1}}));
    }
    if (caption.meeting) {
      const QPointF centre = next_mark();
      painter_->setPen(QPen(theme_->good, 1.3));
      painter_->setBrush(Qt::NoBrush);
      painter_->drawEllipse(centre - QPointF(2.2, 0), 3.5, 3.5);
      painter_->drawEllipse(centre + QPointF(2.2, 0), 3.5, 3.5);
    }
    painter_->setPen(Qt::NoPen);
    if (!caption.comments.isEmpty()) {
      const QPointF centre = next_mark();
      painter_->setBrush(mixed(theme_->muted, theme_->panel, 0.4));
      painter_->drawRoundedRect(QRectF(centre - QPointF(5, 4), QSizeF(10, 7)), 2, 2);
      shape(centre, std::to_array<QPointF>({{-3, 2}, {1, 2}, {-3, 6}}));
    }
    if (caption.bookmark) {
      painter_->setBrush(theme_->highlight);
      shape(next_mark(), std::to_array<QPointF>({{-4, -6}, {4, -6}, {4, 6}, {0, 2.5}, {-4, 6}}));
    }
  }

  void pill(const QString& text, const QColor& colour, const QBrush& fill, const QPen& border) {
    if (text.isEmpty() || free_.width() < 24) {
      return;
    }
    const int width = std::min(QFontMetrics(small_).horizontalAdvance(text) + 13, free_.width());
    const QRectF box(free_.left() + 0.5, free_.top() + 3.5, width, free_.height() - 7);
    painter_->setPen(border);
    painter_->setBrush(fill);
    painter_->drawRoundedRect(box, box.height() / 2, box.height() / 2);
    free_.setLeft(free_.left() + 7);
    write(text, small_, colour, 10);
  }

  /// Writes what fits at the start of the room that is left in the row.
  void write(const QString& text, const QFont& font, const QColor& colour, int gap) {
    if (text.isEmpty() || free_.width() <= 0) {
      return;
    }
    const QFontMetrics sizes(font);
    const int width = sizes.horizontalAdvance(text);
    painter_->setFont(font);
    painter_->setPen(colour);
    painter_->drawText(
        free_.left(), free_.top() + (free_.height() + sizes.ascent() - sizes.descent() + 1) / 2,
        width < free_.width() ? text : sizes.elidedText(text, Qt::ElideRight, free_.width()));
    free_.setLeft(free_.left() + std::min(width, free_.width()) + gap);
  }

  void write_aside(const QString& text, int least_room) {
    if (free_.width() >= least_room) {
      write(text, small_, theme_->muted, 6);
    }
  }

  QPainter* painter_;
  const TreeLayout* layout_;
  const Glossary* glossary_;
  TreeMetrics metrics_;
  const Theme* theme_;
  QFont plain_;
  QFont bold_;
  QFont small_;
  QRect free_;
};

}  // namespace

void paint_tree(QPainter& painter, const TreeLayout& layout, const Glossary& glossary,
                const TreeMetrics& metrics, const Theme& theme, const TreeHighlights& highlights) {
  painter.setRenderHint(QPainter::Antialiasing);
  TreePainter tree(painter, layout, glossary, metrics, theme);
  if (highlights.hovered_row) {
    tree.ground(*highlights.hovered_row, theme.raised, {});
  }
  if (highlights.cursor_row) {
    tree.ground(*highlights.cursor_row, theme.selected,
                highlights.has_focus ? theme.accent : QColor());
  }

  const int first = std::max(metrics.row_at(0), 0);
  const int last = std::min(metrics.row_at(metrics.size.height()), layout.row_count() - 1);
  for (const bool lit : {false, true}) {
    for (const Limb& limb : layout.limbs()) {
      if (limb.head_row <= last + 1 && limb.last_row >= first - 1) {
        tree.line(limb, lit);
      }
    }
  }
  for (int row = first; row <= last; ++row) {
    const bool is_cursor = row == highlights.cursor_row;
    const QColor& ground = row == highlights.hovered_row ? theme.raised : theme.panel;
    tree.row(row, is_cursor, is_cursor ? theme.selected : ground);
  }
}

}  // namespace elsewhen::ide
