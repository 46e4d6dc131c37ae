#pragma once

#include <filesystem>
#include <functional>

#include <QObject>

#include "ide/cursor.h"

#include "decks/rule_edits.h"

class QWidget;

namespace elsewhen::ide {

/// All that the mouse, the keys and the menus of the rules panel can ask for.
class RuleCommands : public QObject {
  Q_OBJECT

public:
  /// The panel owns it, and dialogs open over the panel.
  RuleCommands(Cursor& cursor, QWidget& panel);

  /// Whether the decks cannot be changed now. If so, it says why.
  bool refuses();

  /// Records one edit, or says why it cannot.
  void record(const RuleEdit& edit);
  /// Opens the dialog. Without a name it makes a rule.
  void define_rule(const Text& rule);
  void new_card(CardKind kind);
  void save_to_game();
  void select(const Text& rule, const Text& card);

  /// Puts a card in a deck, and selects it there. If it lacks an argument, it first asks.
  void put_card(const Spot& from, const Spot& to, const QPoint& on_screen);
  void edit_arguments(const Spot& spot, const QPoint& on_screen);

  /// Moves a card within its deck, or a rule among the rules.
  void shift(const Spot& spot, int places);
  /// Takes a card out of its deck, or deletes a rule.
  void remove(const Spot& spot);

private:
  void ask_for_arguments(const Card& card, const Text& use, const QPoint& on_screen,
                         std::function<void(const Text& use)> given);
  void write_decks(const std::filesystem::path& folder);

  Cursor* cursor_;
  QWidget* panel_;
};

}  // namespace elsewhen::ide
