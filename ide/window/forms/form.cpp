#include "form.h"

#include <utility>

#include <QCheckBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollArea>

#include "elsewhen/error.h"

#include "ide/controls.h"
#include "ide/text.h"

namespace elsewhen::ide {

Form::Form(const char* name, const QString& title, const QString& verb, QWidget* parent)
    : dialog_(new QDialog(parent)),
      rows_(new QFormLayout),
      buttons_(new QDialogButtonBox(QDialogButtonBox::Cancel)) {
  dialog_->setObjectName(name);
  dialog_->setWindowTitle(title);
  dialog_->setAttribute(Qt::WA_DeleteOnClose);
  dialog_->setMinimumWidth(440);
  buttons_->button(QDialogButtonBox::Cancel)->setIcon({});
  buttons_->addButton(verb, QDialogButtonBox::AcceptRole)->setProperty("role", "primary");
  QObject::connect(buttons_, &QDialogButtonBox::rejected, dialog_, &QDialog::reject);
  auto* column = new QVBoxLayout(dialog_);
  column->setContentsMargins(16, 16, 16, 16);
  column->addLayout(rows_);
  column->addSpacing(8);
  column->addWidget(buttons_);
}

QLineEdit* Form::add_field(const QString& label, const QString& text,
                           const QString& explanation) const {
  auto* field = new QLineEdit(text);
  field->setObjectName(label);
  rows_->addRow(plain_label(label), field);
  if (!explanation.isEmpty()) {
    add_note(explanation);
  }
  return field;
}

QCheckBox* Form::add_switch(const char* name, const QString& text) const {
  auto* box = new QCheckBox(text);
  box->setObjectName(name);
  rows_->addRow(QString(), box);
  return box;
}

void Form::add_note(const QString& text) const {
  QLabel* note = plain_label(text, "muted");
  note->setWordWrap(true);
  rows_->addRow(QString(), note);
}

void Form::limit_height(int most) const {
  auto* column = static_cast<QVBoxLayout*>(dialog_->layout());
  column->removeItem(rows_);
  rows_->setParent(nullptr);
  auto* page = new QWidget;
  page->setLayout(rows_);
  auto* area = new QScrollArea;
  area->setWidgetResizable(true);
  area->setFocusPolicy(Qt::NoFocus);
  area->setWidget(page);
  column->insertWidget(0, area);
  dialog_->resize(640, most);
}

void Form::tell() const {
  buttons_->button(QDialogButtonBox::Cancel)->hide();
  ask([] {});
}

void Form::ask(const Sequel& accepted, Qt::ConnectionType when) const {
  QObject::connect(buttons_, &QDialogButtonBox::accepted, dialog_, &QDialog::accept);
  QObject::connect(dialog_, &QDialog::accepted, dialog_->parent(), accepted, when);
  dialog_->open();
}

void Form::ask_until_valid(std::function<Sequel()> read) const {
  QLabel* refusal = plain_label({}, "refusal");
  refusal->setObjectName("refusal");
  refusal->setWordWrap(true);
  refusal->hide();
  rows_->addRow(refusal);
  const auto try_to_accept = [asking = dialog_, refusal, read = std::move(read)] {
    try {
      const Sequel sequel = read();
      asking->accept();
      sequel();
    } catch (const Error& error) {
      const QString why = QString::fromUtf8(error.what());
      refusal->setText(capitalised(why));
      refusal->show();
    }
  };
  QObject::connect(buttons_, &QDialogButtonBox::accepted, dialog_, try_to_accept);
  dialog_->open();
}

}  // namespace elsewhen::ide
