#include "rule_commands.h"

#include <limits>

#include <QMenu>

#include "elsewhen/stats.h"
#include "elsewhen/workbench.h"

#include "ide/controls.h"
#include "ide/game_folder.h"
#include "ide/text.h"

#include "argument_form.h"
#include "card_uses.h"
#include "rule_dialog.h"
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

RuleCommands::RuleCommands(Cursor& cursor, QWidget& panel)
    : QObject(&panel), cursor_(&cursor), panel_(&panel) {}

bool RuleCommands::refuses() {
  const QString reason = deck_lock(*cursor_);
  if (!reason.isEmpty()) {
    Q_EMIT cursor_->said(reason);
  }
  return !reason.isEmpty();
}

void RuleCommands::record(const RuleEdit& edit) {
  if (refuses()) {
    return;
  }
  cursor_->act(tr("Editing"), [edit](Match& match, const Moment& at, const Watch& /*watch*/) {
    const std::vector<Assignment> parts = edit(read_rules(match.world_at(at)));
    return parts.empty() ? Outcome{.start = at, .end = at} : match.edit(at, parts);
  });
}

void RuleCommands::select(const Text& rule, const Text& card) {
  Selection selection = cursor_->selection();
  selection.rule = rule;
  selection.card = card;
  cursor_->select(selection);
}

void RuleCommands::define_rule(const Text& rule) {
  if (refuses()) {
    return;
  }
  auto* dialog = new RuleDialog(*cursor_->frame()->world, rule, panel_);
  connect(dialog, &QDialog::accepted, this, [this, dialog, is_new = rule.empty()] {
    record(is_new ? make_rule(dialog->name(), dialog->stats())
                  : set_rule_stats(dialog->name(), dialog->stats()));
    select(dialog->name(), {});
  });
  dialog->open();
}

void RuleCommands::new_card(CardKind kind) {
  if (!refuses()) {
    Q_EMIT cursor_->source_wanted(to_qt(cursor_->frame()->game->source.entry), 0);
    Q_EMIT cursor_->new_card_wanted(kind);
  }
}

void RuleCommands::ask_for_arguments(const Card& card, const Text& use, const QPoint& on_screen,
                                     std::function<void(const Text& use)> given) {
  if (!refuses()) {
    auto* form = new ArgumentForm(card, use, panel_);
    connect(form, &QDialog::accepted, this,
            [form, given = std::move(given)] { given(form->use()); });
    form->pop_up(on_screen);
  }
}

void RuleCommands::put_card(const Spot& from, const Spot& to, const QPoint& on_screen) {
  const auto put = [this, from, to](const Text& use) {
    Spot taken = from;
    taken.card = use;
    record(move_card(taken, to));
    select(to.rule, use);
  };
  const Frame& frame = *cursor_->frame();
  const Card* card = frame.game->card(from.kind, from.card);
  if (from.is(Spot::Part::stock_card) && card != nullptr && !flaw_of(*card, from.card).isEmpty()) {
    ask_for_arguments(*card, first_use(read_rules(*frame.world), *card), on_screen, put);
  } else {
    put(from.card);
  }
}

void RuleCommands::edit_arguments(const Spot& spot, const QPoint& on_screen) {
  const Card* card =
      spot.is(Spot::Part::card) ? cursor_->frame()->game->card(spot.kind, spot.card) : nullptr;
  if (card == nullptr || card->parameters.empty()) {
    return;
  }
  ask_for_arguments(*card, spot.card, on_screen, [this, spot, card = *card](const Text& use) {
    if (!flaw_of(card, spot.card).isEmpty() ||
        arguments_of(card, use) != arguments_of(card, spot.card)) {
      record(replace_card(spot, use));
      select(spot.rule, use);
    }
  });
}

void RuleCommands::shift(const Spot& spot, int places) {
  if (spot.is(Spot::Part::card)) {
    record(shift_card(spot, places));
  } else if (spot.is(Spot::Part::rule)) {
    record(shift_rule(spot.rule, places));
  }
}

void RuleCommands::remove(const Spot& spot) {
  if (spot.is(Spot::Part::card)) {
    record(move_card(spot, {}));
  } else if (spot.is(Spot::Part::rule)) {
    record(delete_rule(spot.rule));
  }
}

void RuleCommands::save_to_game() {
  if (!refuses()) {
    with_game_folder(*cursor_, panel_,
                     [this](const std::filesystem::path& folder) { write_decks(folder); });
  }
}

void RuleCommands::write_decks(const std::filesystem::path& folder) {
  // As an act, it comes after the edits that are still on their way.
  cursor_->act(
      tr("Saving the decks"),
      [folder](Match& match, const Moment& at, const Watch& /*watch*/) {
        const std::shared_ptr<const Rulebook> rules = match.rules_at(at);
        save_decks(match.world_at(at), *rules, folder);
        return Outcome{.start = at, .end = at};
      },
      this,
      [this, folder](const Outcome& /*outcome*/) {
        Q_EMIT cursor_->said(tr("Saved the decks to %1.").arg(to_qt(folder / "decks.json")));
      });
}

QMenu* RuleCommands::new_menu() {
  auto* menu = new QMenu(panel_);
  menu->setObjectName("rules_menu");
  connect(menu, &QMenu::aboutToHide, menu, &QObject::deleteLater);
  return menu;
}

void RuleCommands::add_command(QMenu& menu, const char* name, const QString& text,
                               std::function<void()> run, bool writes) {
  QAction* action = menu.addAction(text);
  action->setObjectName(name);
  connect(action, &QAction::triggered, this, std::move(run));
  if (const QString reason = deck_lock(*cursor_); writes && !reason.isEmpty()) {
    action->setEnabled(false);
    action->setToolTip(as_typed(reason));
    menu.setToolTipsVisible(true);
  }
}

void RuleCommands::list_additions(QMenu& menu, const Spot& spot) {
  const Frame& frame = *cursor_->frame();
  const auto offer = [&](const QString& text, const Text& rule, CardKind kind, const Text& card) {
    add_command(menu, "add", without_mnemonics(text), [this, rule, kind, card] {
      put_card(in_stock(kind, card), end_of_deck(rule, kind),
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

void RuleCommands::list_card_commands(QMenu& menu, const Spot& spot) {
  if (const Card* card = cursor_->frame()->game->card(spot.kind, spot.card)) {
    add_command(
        menu, "flip", tr("Flip\tEnter"), [this, spot] { Q_EMIT flip_wanted(spot); }, false);
    if (!card->source.empty()) {
      add_command(
          menu, "show_source", tr("Go to the code"),
          [this, source = card->source] { show_source(*cursor_, source); }, false);
    }
    if (spot.is(Spot::Part::card) && !card->parameters.empty()) {
      add_command(menu, "arguments", tr("Change the arguments…\tF2"),
                  [this, spot] { Q_EMIT arguments_wanted(spot); });
    }
    if (spot.is_card()) {
      list_additions(*menu.addMenu(tr("Add to rule\tA")), spot);
    }
  }
  if (spot.is(Spot::Part::card)) {
    menu.addSeparator();
    add_command(menu, "earlier", tr("Earlier\tShift+Left"), [this, spot] { shift(spot, -1); });
    add_command(menu, "later", tr("Later\tShift+Right"), [this, spot] { shift(spot, 1); });
    add_command(menu, "remove", tr("Take out of the rule\tDel"), [this, spot] { remove(spot); });
  }
}

void RuleCommands::list_rule_commands(QMenu& menu, const Spot& spot) {
  const Spot rule{Spot::Part::rule, spot.rule};
  const bool off =
      cursor_->frame()->world->get(rule_entity(rule.rule), keys::enabled) == Value(false);
  add_command(
      menu, "why_not", tr("Why not?"), [this, rule] { Q_EMIT cursor_->why_not_wanted(rule.rule); },
      false);
  list_additions(*menu.addMenu(tr("Add card\tA")), spot);
  menu.addSeparator();
  add_command(menu, "edit", tr("Edit rule…\tEnter"), [this, rule] { define_rule(rule.rule); });
  add_command(menu, "switch", off ? tr("Switch on\tSpace") : tr("Switch off\tSpace"),
              [this, rule] { record(switch_rule(rule.rule)); });
  add_command(menu, "earlier", tr("Run earlier\tShift+Left"), [this, rule] { shift(rule, -1); });
  add_command(menu, "later", tr("Run later\tShift+Right"), [this, rule] { shift(rule, 1); });
  add_command(menu, "remove", tr("Delete rule\tDel"), [this, rule] { remove(rule); });
}

void RuleCommands::open_menu(const Spot& spot, const QPoint& on_screen) {
  if (!cursor_->frame()) {
    return;
  }
  QMenu* menu = new_menu();
  if (spot.has_face()) {
    list_card_commands(*menu, spot);
  } else if (spot.is(Spot::Part::none)) {
    add_command(*menu, "make", tr("New rule…"), [this] { define_rule({}); });
  } else {
    list_rule_commands(*menu, spot);
  }
  menu->popup(on_screen);
}

void RuleCommands::open_add_menu(const Spot& spot, const QPoint& on_screen) {
  if (!spot.is(Spot::Part::none) && !refuses()) {
    QMenu* menu = new_menu();
    list_additions(*menu, spot);
    menu->popup(on_screen);
  }
}

}  // namespace elsewhen::ide
