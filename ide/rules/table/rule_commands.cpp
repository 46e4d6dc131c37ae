#include "rule_commands.h"

#include <QWidget>

#include "elsewhen/workbench.h"

#include "ide/game_folder.h"
#include "ide/text.h"

#include "argument_form.h"
#include "decks/card_uses.h"
#include "rule_dialog.h"
#include "write_lock.h"

namespace elsewhen::ide {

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

}  // namespace elsewhen::ide
