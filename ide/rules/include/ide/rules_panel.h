#pragma once

#include <QWidget>

#include "ide/cursor.h"

class QLabel;
class QLineEdit;
class QToolButton;

namespace elsewhen::ide {

class RuleCommands;
class RulesTable;

/// The rules at the cursor as decks of cards, beside the stock of all the game's cards.
///
/// Each change of the decks is recorded as one edit at the cursor, so in the past it makes a
/// branch. It answers Cursor::card_wanted(), also while it is hidden.
class RulesPanel : public QWidget {
  Q_OBJECT

public:
  /// The cursor must outlive it.
  explicit RulesPanel(Cursor& cursor, QWidget* parent = nullptr);

  // Where things are in the child called "rules". Each scrolls its thing into view, and is empty if
  // there is no such thing. The rules and the stock scroll apart from each other.

  /// The rule's heading, by which it is dragged.
  QRect rule_rect(const Text& rule);
  QRect deck_rect(const Text& rule, CardKind kind);
  QRect card_rect(const Text& rule, const Text& card);
  QRect stock_card_rect(const Text& card);
  QRect stock_rect();

  /// What the rule's heading says under its name. Empty if there is no such rule.
  QString summary(const Text& rule);
  /// How many effects the card had under that rule in the cursor's turn, as its mark says.
  int runs(const Text& rule, const Text& card);

protected:
  void showEvent(QShowEvent* event) override;

private:
  void set_up_buttons();
  void set_up_fields();
  void enable_controls();

  Cursor* cursor_;
  RuleCommands* commands_;
  RulesTable* table_;
  QToolButton* new_rule_;
  QToolButton* new_card_;
  QToolButton* why_not_;
  QToolButton* save_;
  QLabel* locked_;
  QLineEdit* filter_;
  QLineEdit* search_;
};

}  // namespace elsewhen::ide
