#pragma once

#include <QDialog>

#include "decks/rule_list.h"

class QComboBox;
class QLabel;
class QLineEdit;
class QSpinBox;

namespace elsewhen::ide {

/// Asks what a rule is on, when it runs, what it watches and its priority, and for a new one its
/// name.
class RuleDialog : public QDialog {
  Q_OBJECT

public:
  /// Without a name it is for a new rule. The world is not kept. It deletes itself when it closes.
  RuleDialog(const World& world, const Text& rule, QWidget* parent);

  Text name() const;
  /// Those that the user has changed.
  std::vector<Stat> stats() const;

  void accept() override;

private:
  bool is_new() const { return before_.name.empty(); }
  void fill_fields(const World& world);
  void lay_out();

  RuleList rules_;
  RuleEntry before_;
  QLineEdit* name_;
  QComboBox* on_;
  QComboBox* when_;
  QLineEdit* watch_;
  QSpinBox* priority_;
  int first_priority_ = 0;
  QLabel* objection_;
};

}  // namespace elsewhen::ide
