#include "argument_form.h"

#include <algorithm>

#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QScreen>

#include "elsewhen/error.h"
#include "elsewhen/value_text.h"

#include "ide/controls.h"
#include "ide/text.h"
#include "ide/theme.h"

#include "decks/card_uses.h"

namespace elsewhen::ide {

ArgumentForm::ArgumentForm(Card card, const Text& use, QWidget* parent)
    : QDialog(parent, Qt::Popup), card_(std::move(card)), outcome_(plain_label({}, "muted")) {
  setObjectName("argument_form");
  setAttribute(Qt::WA_DeleteOnClose);
  setFixedWidth(220);
  setStyleSheet(
      QString("#argument_form { border: 1px solid %1; }").arg(theme_of(palette()).accent.name()));
  auto* form = new QFormLayout(this);
  form->addRow(plain_label(to_qt(card_.name), "heading"));
  const std::vector<Stat> arguments = arguments_of(card_, use);
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    const QString name = to_qt(arguments[index].key);
    QLineEdit* field = fields_.emplace_back(new QLineEdit(argument_text(arguments[index].value)));
    field->setObjectName("argument_" + name);
    field->setAccessibleName(name);
    field->setPlaceholderText(argument_text(card_.parameters[index].value));
    connect(field, &QLineEdit::textChanged, this, &ArgumentForm::read_fields);
    form->addRow(plain_label(name), field);
  }
  outcome_->setObjectName("argument_outcome");
  outcome_->setWordWrap(true);
  auto* ok = new QPushButton(tr("Use the card"));
  ok->setProperty("role", "primary");
  ok->setDefault(true);
  connect(ok, &QPushButton::clicked, this, &ArgumentForm::accept);
  form->addRow(outcome_);
  form->addRow(ok);
  read_fields();
}

void ArgumentForm::pop_up(const QPoint& on_screen) {
  adjustSize();
  const QRect room = screen()->availableGeometry();
  move(std::max(room.left(), std::min(on_screen.x(), room.right() - width())),
       std::max(room.top(), std::min(on_screen.y(), room.bottom() - height())));
  show();
  if (!fields_.empty()) {
    fields_.front()->setFocus();
    fields_.front()->selectAll();
  }
}

bool ArgumentForm::read_fields() {
  CardUse use{card_.name};
  try {
    for (std::size_t index = 0; index < fields_.size(); ++index) {
      const std::string typed = fields_[index]->text().trimmed().toStdString();
      const auto& [name, usual] = card_.parameters[index];
      const Value value = typed.empty() ? usual : value_from_text(typed);
      if (value.is_nil()) {
        outcome_->setText(tr("Give %1 a value.").arg(to_qt(name)));
        return false;
      }
      use.arguments.push_back({{}, value});
    }
    outcome_->setText(to_qt(with_arguments(card_, use).description));
  } catch (const Error& error) {
    outcome_->setText(to_qt(error.cause()));
    return false;
  }
  use_ = to_string(use);
  return true;
}

void ArgumentForm::accept() {
  if (read_fields()) {
    QDialog::accept();
  }
}

}  // namespace elsewhen::ide
