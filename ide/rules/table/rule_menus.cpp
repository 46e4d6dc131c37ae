#include "rule_menus.h"

#include <limits>
#include <utility>

#include <QMenu>

#include "elsewhen/stats.h"

#include "ide/controls.h"
#include "ide/text.h"

#include "rule_commands.h"
#include "write_lock.h"

namespace elsewhen::ide {
namespace {

Spot end_of_deck(const Text& rule, CardKind kind) {
  return {Spot::Part::deck, rule, kind, std::numeric_limits<std::size_t>::max()};
}

Spot in_stock(CardKind kind, const Text& card) {
  return {.part = Spot::Part::stock_card, .kind = kind, .card = card};
}

}  // namespace

RuleMenus::RuleMenus(Cursor& cursor, RuleCommands& commands, QWidget& panel)
    : QObject(&panel), cursor_(&cursor), commands_(&commands), panel_(&panel) {}

QMenu* RuleMenus::new_menu() {
  auto* menu = new QMenu(panel_);
  menu->setObjectName("rules_menu");
  connect(menu, &QMenu::aboutToHide, menu, &QObject::deleteLater);
  return menu;
}

QAction* RuleMenus::add_item(QMenu& menu, const char* name, const QString& text,
                             std::function<void()> run) {
  QAction* action = menu.addAction(text);
  action->setObjectName(name);
  connect(action, &QAction::triggered, this, std::move(run));
  return action;
}

void RuleMenus::add_edit(QMenu& menu, const char* name, const QString& text,
                         std::function<void()> run) {
  QAction* action = add_item(menu, name, text, std::move(run));
  if (const QString reason = deck_lock(*cursor_); !reason.isEmpty()) {
    action->setEnabled(false);
    action->setToolTip(as_typed(reason));
    menu.setToolTipsVisible(true);
  }
}

void RuleMenus::list_additions(QMenu& menu, const Spot& spot) {
  const Frame& frame = *cursor_->frame();
  const auto offer = [&](const QString& text, const Text& rule, CardKind kind, const Text& card) {
    add_edit(menu, "add", without_mnemonics(text), [this, rule, kind, card] {
      commands_->put_card(in_stock(kind, card), end_of_deck(rule, kind),
                          panel_->mapToGlobal(panel_->rect().center()));
    });
  };
  if (spot.is_card()) {
    for (const RuleEntry& rule : read_rules(*frame.world)) {
      if (spot.kind != CardKind::action || !rule.is_modifier()) {
        offer(to_qt(rule.name), rule.name, spot.kind, spot.card);
      }
    }
  } else {
    const bool takes_actions = !frame.game->modifiers.contains(spot.rule);
    for (const Card& card : frame.game->cards) {
      if (spot.is(Spot::Part::deck) ? card.kind == spot.kind
                                    : takes_actions || card.kind != CardKind::action) {
        offer(to_qt(frame.game->look.card(card.name).title) + "\t" + to_qt(kind_name(card.kind)),
              spot.rule, card.kind, card.name);
      }
    }
  }
  if (menu.isEmpty()) {
    menu.addAction(tr("There is none yet"))->setEnabled(false);
  }
}

void RuleMenus::list_card_commands(QMenu& menu, const Spot& spot) {
  if (const Card* card = cursor_->frame()->game->card(spot.kind, spot.card)) {
    add_item(menu, "flip", tr("Flip\tEnter"), [this, spot] { Q_EMIT flip_wanted(spot); });
    if (!card->source.empty()) {
      add_item(menu, "show_source", tr("Go to the code"),
               [this, source = card->source] { show_source(*cursor_, source); });
    }
    if (spot.is(Spot::Part::card) && !card->parameters.empty()) {
      add_edit(menu, "arguments", tr("Change the arguments…\tF2"),
               [this, spot] { Q_EMIT arguments_wanted(spot); });
    }
    if (spot.is_card()) {
      list_additions(*menu.addMenu(tr("Add to rule\tA")), spot);
    }
  }
  if (spot.is(Spot::Part::card)) {
    menu.addSeparator();
    add_edit(menu, "earlier", tr("Earlier\tShift+Left"),
             [this, spot] { commands_->shift(spot, -1); });
    add_edit(menu, "later", tr("Later\tShift+Right"), [this, spot] { commands_->shift(spot, 1); });
    add_edit(menu, "remove", tr("Take out of the rule\tDel"),
             [this, spot] { commands_->remove(spot); });
  }
}

void RuleMenus::list_rule_commands(QMenu& menu, const Spot& spot) {
  const Spot rule{Spot::Part::rule, spot.rule};
  const bool off =
      cursor_->frame()->world->get(rule_entity(rule.rule), keys::enabled) == Value(false);
  add_item(menu, "why_not", tr("Why not?"),
           [this, rule] { Q_EMIT cursor_->why_not_wanted(rule.rule); });
  list_additions(*menu.addMenu(tr("Add card\tA")), spot);
  menu.addSeparator();
  add_edit(menu, "edit", tr("Edit rule…\tEnter"),
           [this, rule] { commands_->define_rule(rule.rule); });
  add_edit(menu, "switch", off ? tr("Switch on\tSpace") : tr("Switch off\tSpace"),
           [this, rule] { commands_->record(switch_rule(rule.rule)); });
  add_edit(menu, "earlier", tr("Run earlier\tShift+Left"),
           [this, rule] { commands_->shift(rule, -1); });
  add_edit(menu, "later", tr("Run later\tShift+Right"),
           [this, rule] { commands_->shift(rule, 1); });
  add_edit(menu, "remove", tr("Delete rule\tDel"), [this, rule] { commands_->remove(rule); });
}

void RuleMenus::open_menu(const Spot& spot, const QPoint& on_screen) {
  if (!cursor_->frame()) {
    return;
  }
  QMenu* menu = new_menu();
  if (spot.has_face()) {
    list_card_commands(*menu, spot);
  } else if (spot.is(Spot::Part::none)) {
    add_edit(*menu, "make", tr("New rule…"), [this] { commands_->define_rule({}); });
  } else {
    list_rule_commands(*menu, spot);
  }
  menu->popup(on_screen);
}

void RuleMenus::open_add_menu(const Spot& spot, const QPoint& on_screen) {
  if (!spot.is(Spot::Part::none) && !commands_->refuses()) {
    QMenu* menu = new_menu();
    list_additions(*menu, spot);
    menu->popup(on_screen);
  }
}

}  // namespace elsewhen::ide
