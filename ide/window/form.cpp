#include "form.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollArea>

#include "ide/controls.h"

namespace elsewhen::ide {

Form::Form(const char* name, const QString& title, const QString& verb, QWidget* parent)
    : dialog(new QDialog(parent)), rows(new QFormLayout) {
  dialog->setObjectName(name);
  dialog->setWindowTitle(title);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setMinimumWidth(440);
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
  buttons->button(QDialogButtonBox::Cancel)->setIcon({});
  buttons->addButton(verb, QDialogButtonBox::AcceptRole)->setProperty("role", "primary");
  QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
  QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
  auto* column = new QVBoxLayout(dialog);
  column->setContentsMargins(16, 16, 16, 16);
  column->addLayout(rows);
  column->addSpacing(8);
  column->addWidget(buttons);
}

QLineEdit* Form::add_field(const QString& label, const QString& text,
                           const QString& explanation) const {
  auto* field = new QLineEdit(text);
  field->setObjectName(label);
  rows->addRow(plain_label(label), field);
  if (!explanation.isEmpty()) {
    add_note(explanation);
  }
  return field;
}

void Form::add_note(const QString& text) const {
  QLabel* note = plain_label(text, "muted");
  note->setWordWrap(true);
  rows->addRow(QString(), note);
}

void Form::limit_height(int most) const {
  auto* column = static_cast<QVBoxLayout*>(dialog->layout());
  column->removeItem(rows);
  rows->setParent(nullptr);
  auto* page = new QWidget;
  page->setLayout(rows);
  auto* area = new QScrollArea;
  area->setWidgetResizable(true);
  area->setFocusPolicy(Qt::NoFocus);
  area->setWidget(page);
  column->insertWidget(0, area);
  dialog->resize(640, most);
}

}  // namespace elsewhen::ide
