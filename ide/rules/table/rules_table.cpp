#include "rules_table.h"

#include <algorithm>
#include <utility>

#include <QHelpEvent>
#include <QScrollBar>
#include <QToolTip>

#include "ide/controls.h"
#include "ide/text.h"

#include "cards/card_back.h"
#include "rule_commands.h"
#include "rule_menus.h"
#include "table_painter.h"

namespace elsewhen::ide {
namespace {

using Part = Spot::Part;

void fit(QScrollBar& bar, const QRect& area, int height) {
  bar.setGeometry(area.right() - 9, 0, 10, area.height());
  bar.setRange(0, std::max(0, height - area.height()));
  bar.setPageStep(area.height());
  bar.setSingleStep(24);
  bar.setVisible(bar.maximum() > 0);
}

}  // namespace

RulesTable::RulesTable(Cursor& cursor, RuleCommands& commands, RuleMenus& menus)
    : cursor_(&cursor),
      commands_(&commands),
      menus_(&menus),
      faces_(*this, cursor.document().problems()),
      rules_bar_(new QScrollBar(this)),
      stock_bar_(new QScrollBar(this)) {
  setObjectName("rules");
  setAccessibleName(tr("Rules and the stock of cards"));
  setProperty("keeps_keys", true);
  setFocusPolicy(Qt::StrongFocus);
  setMouseTracking(true);
  setAttribute(Qt::WA_OpaquePaintEvent);
  setMinimumSize(240, 80);
  rules_bar_->setObjectName("rules_scroll");
  rules_bar_->setAccessibleName(tr("Scroll the rules"));
  stock_bar_->setObjectName("stock_scroll");
  stock_bar_->setAccessibleName(tr("Scroll the stock"));
  for (QScrollBar* bar : {rules_bar_, stock_bar_}) {
    connect(bar, &QScrollBar::valueChanged, this, [this] {
      scene_.layout.scroll_to(rules_bar_->value(), stock_bar_->value());
      if (scene_.carry) {
        carry_to(scene_.carry->pointer);
      }
      update();
    });
  }
  connect(&edge_timer_, &QTimer::timeout, this, &RulesTable::scroll_at_edge);
  connect(&cursor, &Cursor::frame_changed, this, [this] {
    if (isVisible()) {
      catch_up();
    }
  });
  connect(&cursor, &Cursor::selection_changed, this, &RulesTable::seek_selection);
  connect(&cursor, &Cursor::card_wanted, this, &RulesTable::show_card);
  connect(&menus, &RuleMenus::flip_wanted, this, &RulesTable::flip);
  connect(&menus, &RuleMenus::arguments_wanted, this, &RulesTable::edit_arguments);
}

void RulesTable::catch_up() {
  const FramePointer& frame = cursor_->frame();
  if (!frame) {
    return;
  }
  if (shown_frame_.lock() != frame) {
    shown_frame_ = frame;
    count_runs(frame->turn);
    if (RuleList rules = read_rules(*frame->world);
        rules != scene_.rules || frame->game != scene_.game) {
      if (frame->game != scene_.game && back_ != nullptr) {
        back_->hide();
      }
      scene_.rules = std::move(rules);
      scene_.game = frame->game;
      faces_.use(frame->game);
      arrange();
      seeks_selection_ = true;
    }
  }
  if (std::exchange(seeks_selection_, false)) {
    follow_selection();
  }
}

void RulesTable::count_runs(const std::shared_ptr<const TurnRecord>& turn) {
  if (counted_turn_.lock() == turn) {
    return;
  }
  counted_turn_ = turn;
  CardRuns runs = card_runs_in(*turn);
  if (runs != scene_.runs) {
    scene_.runs = std::move(runs);
    for (const auto& [spot, rect] : scene_.layout.items()) {
      if (spot.is(Part::card) && spot.kind == CardKind::action) {
        update(TableLayout::mark_of(scene_.layout.shown(rect)));
      }
    }
  }
}

void RulesTable::arrange() {
  scene_.arrange(size(), kept_);
  fit(*rules_bar_, scene_.layout.rules_area(), scene_.layout.rules_height());
  fit(*stock_bar_, scene_.layout.stock_area(), scene_.layout.stock_height());
  update();
}

void RulesTable::seek_selection() {
  seeks_selection_ = true;
  if (isVisible()) {
    catch_up();
  }
}

void RulesTable::follow_selection() {
  const Selection& selection = cursor_->selection();
  if (!selection.rule.empty() && std::exchange(kept_, selection.rule) != selection.rule &&
      scene_.find(selection.rule, {}).is(Part::none)) {
    arrange();
  }
  Spot spot = scene_.chosen;
  if (spot.rule != selection.rule || spot.card != selection.card ||
      scene_.layout.rect_of(spot).isEmpty()) {
    spot = scene_.find(selection.rule, selection.card);
  }
  // A card that has left its rule is chosen in the stock, where another Delete is harmless.
  if (spot.is(Part::none) && !selection.card.empty()) {
    spot = scene_.find({}, selection.card);
  }

  scene_.chosen = spot;
  reveal(spot);
  setAccessibleDescription(QStringList{to_qt(spot.rule), to_qt(spot.card)}.join(' ').trimmed());
  update();
}

void RulesTable::show_card(const Text& card) {
  // The signal's argument may be the selection's own.
  const Text name(card.view());
  catch_up();
  const auto& items = scene_.layout.items();
  Spot spot = scene_.find(cursor_->selection().rule, name);
  if (spot.rule.empty()) {
    const auto first = std::ranges::find(
        items, card_name(name), [](const auto& item) { return card_name(item.spot.card); });
    spot = first == items.end() ? Spot() : first->spot;
  }
  if (!spot.is(Part::modifier) && scene_.find({}, name).is(Part::none)) {
    Q_EMIT search_in_the_way();
  }
  if (back_ != nullptr) {
    back_->hide();
  }
  commands_->select(spot.rule, name);
  seek_selection();
}

void RulesTable::choose(const Spot& spot) {
  scene_.chosen = spot;
  commands_->select(spot.rule, spot.card);
  reveal(spot);
  update();
}

QRect RulesTable::reveal(const Spot& spot) {
  const QRect rect = scene_.layout.rect_of(spot);
  if (rect.isEmpty()) {
    return {};
  }
  // With its rule's heading, if there is room for both.
  const int heading = spot.rule.empty() ? rect.top() - 20
                                        : scene_.layout.rect_of({Part::rule, spot.rule}).top() - 8;
  const int bottom =
      spot.is(Part::rule) ? rect.bottom() + scene_.layout.card().height() + 30 : rect.bottom() + 16;
  const int top = std::min(rect.top(), std::max(heading, bottom - height()));
  QScrollBar* bar = spot.is(Part::stock_card) ? stock_bar_ : rules_bar_;
  if ((rect.top() < 0 || rect.bottom() >= height()) && !scene_.carry) {
    bar->setValue(bar->value() + std::min(top, std::max(0, bottom - height())));
  }
  return scene_.layout.rect_of(spot).intersected(this->rect());
}

void RulesTable::search(const QString& words) {
  scene_.search = words;
  arrange();
}

void RulesTable::filter(const QString& words) {
  scene_.filter = words;
  kept_ = {};
  arrange();
  rules_bar_->setValue(0);
}

void RulesTable::focus_stock() {
  catch_up();
  for (const auto& [spot, rect] : scene_.layout.items()) {
    if (spot.is(Part::stock_card)) {
      choose(Spot(spot));
      setFocus();
      return;
    }
  }
}

void RulesTable::flip(const Spot& spot) {
  const Card* card = scene_.game->card(spot.kind, spot.card);
  if (card == nullptr) {
    Q_EMIT cursor_->said(tr("This version of the game has no card %1.").arg(to_qt(spot.card)));
    return;
  }
  if (back_ == nullptr) {
    back_ = new CardBack(*cursor_, faces_, *this);
  }
  back_->setGeometry(rect());
  back_->open(*scene_.game, *card, spot.card);
}

void RulesTable::edit_arguments(const Spot& spot) {
  commands_->edit_arguments(spot, mapToGlobal(TableLayout::arguments_of(reveal(spot)).topLeft()));
}

bool RulesTable::event(QEvent* event) {
  if (const auto* help = dynamic_cast<QHelpEvent*>(event);
      help != nullptr && event->type() == QEvent::ToolTip) {
    QToolTip::showText(help->globalPos(), as_typed(scene_.tooltip_at(help->pos())), this);
    return true;
  }
  if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange) {
    faces_.forget();
  } else if (event->type() == QEvent::Leave) {
    scene_.hovered = {};
    update();
  } else if (event->type() == QEvent::Hide) {
    drop_carry();
  }
  return QWidget::event(event);
}

void RulesTable::paintEvent(QPaintEvent* event) {
  paint_table(*this, event->region(), scene_, faces_);
}

void RulesTable::resizeEvent(QResizeEvent* /*event*/) {
  arrange();
  if (back_ != nullptr) {
    back_->setGeometry(rect());
  }
}

void RulesTable::showEvent(QShowEvent* /*event*/) {
  catch_up();
}

}  // namespace elsewhen::ide
