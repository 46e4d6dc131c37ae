#include "table_painter.h"

#include <algorithm>

#include <QPainter>
#include <QWidget>

#include "ide/colours.h"
#include "ide/controls.h"
#include "ide/icons.h"
#include "ide/text.h"

#include "decks/card_uses.h"
#include "decks/rule_words.h"

namespace elsewhen::ide {
namespace {

using Part = Spot::Part;
using Fate = Carry::Fate;

class TablePainter {
public:
  TablePainter(QWidget& widget, const QRegion& due, const TableScene& scene, CardFaces& faces)
      : widget_(&widget),
        due_(&due),
        scene_(&scene),
        layout_(&scene.layout),
        faces_(&faces),
        theme_(&theme_of(widget.palette())),
        painter_(&widget),
        caption_font_(card_font(widget.font(), 9, QFont::Bold)) {
    caption_font_.setLetterSpacing(QFont::AbsoluteSpacing, 0.5);
  }

  void paint() {
    painter_.fillRect(layout_->rules_area(), theme_->panel);
    painter_.fillRect(layout_->stock_area(), theme_->raised);
    painter_.fillRect(layout_->stock_area().left(), 0, 1, widget_->height(), theme_->line);
    if (!scene_->game) {
      return;
    }
    painter_.setRenderHint(QPainter::Antialiasing);
    paint_hints();
    std::size_t mats = 0;
    bool is_rule_enabled = true;
    for (const auto& [spot, place] : layout_->items()) {
      const QRect rect = layout_->shown(place);
      if (spot.is(Part::rule)) {
        is_rule_enabled = scene_->rules[scene_->listed[mats]].enabled;
        paint_rule(mats++, rect);
      } else if (due_->intersects(rect.adjusted(-4, -4, 4, 8))) {
        paint_item(spot, rect, spot.is(Part::stock_card) || is_rule_enabled);
      }
    }
    for (const auto& [kind, rect] : layout_->stock_headings()) {
      caption(layout_->shown(rect), kind, Qt::AlignLeft);
    }
    if (scene_->carry) {
      paint_carry(*scene_->carry);
    }
  }

private:
  void box(const QRectF& rect, double radius, const QBrush& fill, const QPen& pen = Qt::NoPen) {
    painter_.setPen(pen);
    painter_.setBrush(fill);
    const double inset = pen.style() == Qt::NoPen ? 0 : pen.widthF() / 2;
    painter_.drawRoundedRect(rect.adjusted(inset, inset, -inset, -inset), radius, radius);
  }

  void words(const QRect& rect, const QString& text, const QFont& font, const QColor& colour,
             Qt::AlignmentFlag side = Qt::AlignLeft) {
    painter_.setFont(font);
    painter_.setPen(colour);
    painter_.drawText(rect, int{side} | int{Qt::AlignVCenter} | int{Qt::TextSingleLine},
                      painter_.fontMetrics().elidedText(text, Qt::ElideRight, rect.width()));
  }

  void caption(const QRect& rect, CardKind kind, Qt::AlignmentFlag side) {
    words(rect, to_qt(deck_key(kind)).toUpper(), caption_font_, theme_->muted, side);
  }

  /// A short text on a ground of its own, with that point at the middle of its right end.
  QRect pill(QPoint end, const QString& text, const QFont& font, const QColor& ground,
             const QColor& ink) {
    const QSize size = QFontMetrics(font).size(Qt::TextSingleLine, text) + QSize(10, 2);
    const QRect rect(QPoint(std::max(0, end.x() - size.width()), end.y() - size.height() / 2),
                     size);
    box(rect, size.height() / 2.0, ground);
    words(rect, text, font, ink, Qt::AlignHCenter);
    return rect;
  }

  void paint_hints() {
    if (scene_->rules.empty()) {
      paint_hint(painter_, layout_->rules_area(), widget_->palette(), QObject::tr("No rules yet"),
                 QObject::tr("Write a card with “New card”, make a rule with “New rule”, and drag "
                             "the card from the stock into it."));
    } else if (scene_->listed.empty()) {
      paint_hint(
          painter_, layout_->rules_area(), widget_->palette(), QObject::tr("No rule matches"),
          QObject::tr("Try a rule's name, a card, an event, “move”, “modifier” or “before”."));
    }
    if (layout_->stock_headings().empty()) {
      const bool has_cards = !scene_->game->cards.empty();
      const QString advice = scene_->game->playable ? QObject::tr("“New card” starts one.")
                                                    : QObject::tr("The game does not load here.");
      paint_hint(painter_, layout_->stock_area(), widget_->palette(),
                 has_cards ? QObject::tr("No card matches") : QObject::tr("No cards"),
                 has_cards ? QObject::tr("Try other words.") : advice);
    }
  }

  void paint_rule(std::size_t mat_index, const QRect& heading) {
    const std::size_t number = scene_->listed[mat_index] + 1;
    const RuleEntry& rule = scene_->rules[number - 1];
    const QRect mat = layout_->shown(layout_->mats()[mat_index]);
    if (!due_->intersects(mat)) {
      return;
    }
    const bool is_chosen = scene_->chosen.rule == rule.name;
    const bool has_focus = is_chosen && scene_->chosen.is(Part::rule);
    // Smoothing a large ground is slow, and its border hides the edge.
    painter_.setRenderHint(QPainter::Antialiasing, false);
    box(mat.adjusted(1, 1, -1, -1), 6,
        has_focus && widget_->hasFocus() ? theme_->selected : theme_->raised);
    painter_.setRenderHint(QPainter::Antialiasing);
    box(mat, 7, Qt::NoBrush, QPen(is_chosen ? theme_->accent : theme_->line, has_focus ? 2 : 1));
    if (due_->intersects(heading)) {
      paint_heading(rule, number, heading);
    }
  }

  void paint_heading(const RuleEntry& rule, std::size_t number, const QRect& heading) {
    const QRect toggle = TableLayout::switch_of(heading);
    box(toggle, 7, rule.enabled ? theme_->accent : with_alpha(theme_->muted, 110));
    box(QRect(toggle.left() + (rule.enabled ? 12 : 2), toggle.top() + 2, 10, 10), 5, theme_->panel);
    const QPointF dots = QRectF(TableLayout::menu_button_of(heading)).center();
    painter_.setBrush(theme_->muted);
    for (const int offset : {-4, 0, 4}) {
      painter_.drawEllipse(dots + QPointF(0, offset), 1.3, 1.3);
    }

    QFont bold = widget_->font();
    bold.setBold(true);
    const QFont small = card_font(widget_->font(), 11);
    QRect line(heading.left() + 8, heading.top() + 4, toggle.left() - heading.left() - 12, 18);
    const QString rank = QString::number(number);
    words(line, rank, bold, theme_->muted);
    line.setLeft(line.left() + QFontMetrics(bold).horizontalAdvance(rank) + 6);
    if (const QString label = rule_tag(rule).toUpper(); !label.isEmpty()) {
      const QRect tag = pill({line.right(), line.center().y()}, label, caption_font_,
                             with_alpha(theme_->accent, 40), theme_->text);
      line.setRight(tag.left() - 4);
    }
    words(line, to_qt(rule.name), bold, rule.enabled ? theme_->text : theme_->muted);
    line.setLeft(line.left() + QFontMetrics(bold).horizontalAdvance(to_qt(rule.name)) + 6);
    if (!rule.enabled) {
      words(line, QObject::tr("off"), small, theme_->muted);
    } else if (rule.priority.as_real() != 0) {
      const QString priority = to_qt(to_string(rule.priority));
      const QString spelt = QObject::tr("priority %1").arg(priority);
      const bool fits = QFontMetrics(small).horizontalAdvance(spelt) < line.width();
      words(line, fits ? spelt : "↑" + priority, small, theme_->accent);
    }
    words(heading.adjusted(8, 22, -4, -3), rule_summary(*scene_->game, rule), small, theme_->text);
  }

  /// What a card has from the deck that it lies in.
  void paint_marks(const Spot& spot, const QRect& rect) {
    const GameInfo& game = *scene_->game;
    const QFont font = card_font(widget_->font(), 9, QFont::Bold);
    const QRect mark = TableLayout::mark_of(rect);
    const QPoint mark_end(mark.right() - 4, mark.center().y() + 1);
    if (spot.kind == CardKind::action) {
      if (const int runs = scene_->runs_of(spot.rule, spot.card); runs > 0) {
        pill(mark_end, runs == 1 ? QObject::tr("ran") : QObject::tr("ran ×%1").arg(runs), font,
             theme_->highlight, QColor(dark_ink));
      }
    } else if (const Text step = step_that_asks(game, spot.rule, spot.card);
               spot.kind == CardKind::prereq && !step.empty()) {
      pill(mark_end,
           QFontMetrics(font).elidedText(QObject::tr("step: %1").arg(to_qt(step)), Qt::ElideRight,
                                         rect.width() - 18),
           font, theme_->line, theme_->text);
    }
    if (const Card* card = game.card(spot.kind, spot.card);
        card != nullptr && !card->parameters.empty()) {
      paint_arguments(arguments_of(*card, spot.card), TableLayout::arguments_of(rect));
    }
  }

  /// The button that changes them. Those that are too long for it are still in the card's words.
  void paint_arguments(const std::vector<Stat>& arguments, QRect field) {
    QStringList texts;
    for (const Stat& argument : arguments) {
      texts << (argument.value.is_nil() ? "?" : argument_text(argument.value));
    }
    const QFont font = card_font(widget_->font(), 11, QFont::Bold);
    const int width = QFontMetrics(font).horizontalAdvance(texts.join(',')) + 8;
    const bool fits = width <= field.width();
    field.setWidth(fits ? std::max(width, field.height()) : field.height());
    box(field, 4, theme_->panel, QPen(theme_->accent));
    if (fits) {
      words(field, texts.join(','), font, theme_->text, Qt::AlignHCenter);
    } else {
      pencil_.paint(&painter_, field.adjusted(2, 2, -2, -2));
    }
  }

  void paint_item(const Spot& spot, const QRect& rect, bool enabled) {
    if (spot.is(Part::deck)) {
      paint_deck(spot, rect);
      return;
    }
    const bool is_carried = scene_->carry && scene_->carry->from == spot;
    painter_.setOpacity(is_carried || !enabled ? 0.35 : 1);
    painter_.drawPixmap(rect.topLeft(), faces_->face(spot.kind, spot.card, rect.size()));
    painter_.setOpacity(1);
    if (spot == scene_->chosen) {
      box(rect.adjusted(-3, -3, 3, 3), 8, Qt::NoBrush, QPen(theme_->text, 2));
    } else if (card_name(spot.card) == card_name(scene_->chosen.card) &&
               spot.kind == scene_->chosen.kind) {
      box(rect.adjusted(-2, -2, 2, 2), 7, Qt::NoBrush, QPen(theme_->text, 1, Qt::DashLine));
    }
    if (spot.is(Part::card)) {
      paint_marks(spot, rect);
    }
    if (spot == scene_->hovered && !scene_->carry) {
      const QRect button = TableLayout::flip_button_of(rect);
      box(button, 9, theme_->raised, QPen(theme_->muted));
      line_icon("M9 7L4 12L9 17M15 7L20 12L15 17").paint(&painter_, button.adjusted(3, 3, -3, -3));
    }
  }

  void paint_deck(const Spot& spot, const QRect& rect) {
    const QRect tray = rect.adjusted(0, TableLayout::caption_height, 0, 0);
    const bool is_empty = find_rule(scene_->rules, spot.rule)->deck(spot.kind).empty();
    const bool invites =
        scene_->carry && scene_->carry->from.is_card() && scene_->carry->from.kind == spot.kind;
    const QColor colour = theme_->of_card(spot.kind);
    if (invites) {
      box(tray.adjusted(-2, -2, 2, 2), 7, with_alpha(colour, 45), QPen(colour, 1.2, Qt::DashLine));
    } else if (spot == scene_->chosen) {
      box(tray, 5, theme_->selected, QPen(theme_->text, 2));
    } else if (is_empty) {
      box(tray, 5, Qt::NoBrush, QPen(with_alpha(colour, 150), 1, Qt::DashLine));
    }
    if (is_empty && spot.kind != CardKind::action) {
      painter_.save();
      painter_.translate(tray.left(), tray.bottom());
      painter_.rotate(-90);
      caption({QPoint(), tray.size().transposed()}, spot.kind, Qt::AlignHCenter);
      painter_.restore();
      return;
    }
    caption({rect.topLeft() + QPoint(1, -1), QSize(rect.width(), TableLayout::caption_height)},
            spot.kind, Qt::AlignLeft);
    if (is_empty) {
      painter_.setFont(card_font(widget_->font(), 11));
      painter_.drawText(tray.adjusted(6, 0, -6, 0), int{Qt::AlignCenter} | int{Qt::TextWordWrap},
                        QObject::tr("Drag an action here"));
    }
  }

  void paint_landing(const Carry& carry) {
    if (carry.from.is_card()) {
      Spot deck = carry.gap.spot;
      deck.index = 0;
      box(layout_->rect_of(deck).adjusted(-3, TableLayout::caption_height - 3, 3, 3), 7,
          Qt::NoBrush, QPen(carry.fate == Fate::lands ? theme_->accent : theme_->bad, 2));
    }
    if (carry.fate == Fate::lands && !carry.gap.line.isNull()) {
      painter_.setPen(QPen(theme_->highlight, 4, Qt::SolidLine, Qt::RoundCap));
      painter_.drawLine(carry.gap.line);
    }
  }

  void paint_carry(const Carry& carry) {
    if (carry.fate == Fate::lands || carry.fate == Fate::refused) {
      paint_landing(carry);
    }
    QFont bold = widget_->font();
    bold.setBold(true);
    if (!carry.from.is_card()) {
      pill(carry.pointer, to_qt(carry.from.rule), bold, theme_->accent, theme_->on_accent);
      return;
    }
    // It hangs beside the pointer, so as not to hide the gap.
    const QPoint corner(
        std::min(carry.pointer.x() + 12, widget_->width() - layout_->card().width()),
        carry.pointer.y() - 24);
    const QRect card(corner, layout_->card());
    box(card.translated(2, 3), 7, QColor(0, 0, 0, 60));
    painter_.drawPixmap(corner, faces_->face(carry.from.kind, carry.from.card, card.size()));
    if (carry.fate == Fate::removed || carry.fate == Fate::refused) {
      const QString verdict =
          carry.fate == Fate::removed
              ? QObject::tr("Take out")
              : QObject::tr("Only %1 here").arg(to_qt(deck_key(carry.gap.spot.kind)));
      pill({card.right(), card.top() - 10}, verdict, bold, theme_->bad, theme_->panel);
    }
  }

  QWidget* widget_;
  const QRegion* due_;
  const TableScene* scene_;
  const TableLayout* layout_;
  CardFaces* faces_;
  const Theme* theme_;
  QPainter painter_;
  QFont caption_font_;
  QIcon pencil_ = line_icon("M4 20L5 15L16 4L20 8L9 19Z");
};

}  // namespace

void paint_table(QWidget& widget, const QRegion& due, const TableScene& scene, CardFaces& faces) {
  TablePainter(widget, due, scene, faces).paint();
}

}  // namespace elsewhen::ide
