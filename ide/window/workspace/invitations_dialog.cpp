#include "invitations_dialog.h"

#include <QApplication>
#include <QClipboard>
#include <QDialog>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

#include "ide/controls.h"
#include "ide/text.h"

#include "forms/form.h"

namespace elsewhen::ide {

void show_invitations(const net::Invitations& invitations, const std::optional<EntityId>& own_seat,
                      QWidget* parent) {
  const Form form("invitations", QObject::tr("Invites"), QObject::tr("Done"), parent);
  form.dialog()->setMinimumWidth(680);
  const auto add = [&form](const QString& title, const net::Invite& invite) {
    auto* field = new QLineEdit(to_qt(invite.text()));
    field->setObjectName("invite_" + title);
    field->setReadOnly(true);
    field->setCursorPosition(0);
    auto* copy = new QPushButton(QObject::tr("Copy"));
    copy->setAutoDefault(false);
    QObject::connect(copy, &QPushButton::clicked, field,
                     [field] { QApplication::clipboard()->setText(field->text()); });
    auto* row = new QHBoxLayout;
    row->addWidget(field, 1);
    row->addWidget(copy);
    form.rows()->addRow(plain_label(title.left(40)), row);
  };
  for (const net::Invitations::Seat& seat : invitations.seats) {
    if (seat.invite && seat.player != own_seat) {
      add(to_qt(seat.player), *seat.invite);
    }
  }
  add(QObject::tr("spectators"), invitations.spectate);
  form.add_note(
      QObject::tr("Whoever has a seat's invite plays that seat, so send each to one "
                  "person. Closing the match stops it until you host it again."));
  form.tell();
}

}  // namespace elsewhen::ide
