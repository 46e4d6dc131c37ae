#include "table_dialogs.h"

#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QSettings>
#include <QSpinBox>

#include "elsewhen/error.h"
#include "elsewhen/library.h"
#include "elsewhen/players.h"
#include "elsewhen/standings.h"

#include "ide/controls.h"
#include "ide/text.h"

#include "form.h"

namespace elsewhen::ide {
namespace {

using Seated = std::vector<std::pair<EntityId, QComboBox*>>;

/// Accepts the dialog only if `take` does not throw, and otherwise says why not.
void on_accepting(const Form& form, std::function<std::function<void()>()> take) {
  QLabel* refusal = plain_label({}, "refusal");
  refusal->setObjectName("refusal");
  refusal->setWordWrap(true);
  refusal->hide();
  form.rows->addRow(refusal);
  const auto* buttons = form.dialog->findChild<QDialogButtonBox*>();
  QObject::disconnect(buttons, &QDialogButtonBox::accepted, form.dialog, &QDialog::accept);
  QObject::connect(buttons, &QDialogButtonBox::accepted, form.dialog,
                   [dialog = form.dialog, refusal, take = std::move(take)] {
                     try {
                       const std::function<void()> sequel = take();
                       dialog->accept();
                       sequel();
                     } catch (const Error& error) {
                       QString text = QString::fromUtf8(error.what());
                       refusal->setText(text.replace(0, 1, text.left(1).toUpper()));
                       refusal->show();
                     }
                   });
  form.dialog->open();
}

QLineEdit* add_own_name(const Form& form) {
  QLineEdit* field = form.add_field(QObject::tr("Your name"), to_qt(own_name()), {});
  field->setObjectName("own_name");
  return field;
}

void take_own_name(const QLineEdit& field) {
  QSettings().setValue("name", to_qt(profile_name(field.text().toStdString())));
}

QCheckBox* add_switch(const Form& form, const char* name, const QString& text, bool is_on) {
  auto* box = new QCheckBox(text);
  box->setObjectName(name);
  box->setChecked(is_on);
  form.rows->addRow(QString(), box);
  return box;
}

QCheckBox* add_rated_switch(const Form& form) {
  return add_switch(form, "rated", QObject::tr("Rated. Otherwise it is for practice."), true);
}

QString title_of_seat(const Frame& frame, const EntityId& player) {
  return to_qt(frame.game->look.title(*frame.world, player)).left(40);
}

/// A box for each seat, with `first` above the bots.
Seated add_seats(const Form& form, const Frame& frame, const QString& first) {
  Seated seats;
  for (const EntityId& player : players_of(*frame.world)) {
    auto* box = new QComboBox;
    box->setObjectName("seat_" + to_qt(player));
    box->addItem(first);
    box->addItem(to_qt(adaptive_bot));
    for (std::size_t level = 1; level <= levels().size(); ++level) {
      box->addItem(QString("level:%1").arg(level));
    }
    box->addItem("random");
    if (const Value& bot = frame.world->get(player, bot_key); bot.is(ValueType::text)) {
      box->insertItem(1, to_qt(bot.view()));
      box->setCurrentIndex(1);
    }
    form.rows->addRow(plain_label(title_of_seat(frame, player)), box);
    seats.emplace_back(player, box);
  }
  return seats;
}

QComboBox* add_own_seat(const Form& form, const Frame& frame,
                        const std::optional<Lineup>& resumed) {
  auto* box = new QComboBox;
  box->setObjectName("own_seat");
  box->addItem(QObject::tr("None: I only watch"));
  for (const EntityId& player : players_of(*frame.world)) {
    const Lineup::Entrant entrant = resumed ? Lineup(*resumed).of(player) : Lineup::Entrant{player};
    if (entrant.bot.empty()) {
      box->addItem(title_of_seat(frame, player), to_qt(player));
    }
    if (resumed ? entrant.name == own_name() : box->count() == 2) {
      box->setCurrentIndex(box->count() - 1);
    }
  }
  form.rows->addRow(plain_label(QObject::tr("Your seat")), box);
  return box;
}

/// Adds the rows that only a new match has, and returns what reads them.
std::function<void(HostChoice&)> add_host_settings(const Form& form, const Frame& frame) {
  const Seated seats = add_seats(form, frame, QObject::tr("A person"));
  auto* clock = new QSpinBox;
  clock->setObjectName("clock_seconds");
  clock->setRange(0, std::numeric_limits<int>::max());
  clock->setSpecialValueText(QObject::tr("None"));
  clock->setSuffix(QObject::tr(" s a turn"));
  clock->setValue(frame.game->clock ? static_cast<int>(frame.game->clock->seconds) : 0);
  form.rows->addRow(plain_label(QObject::tr("Clock")), clock);
  const QCheckBox* rated = add_rated_switch(form);
  const QCheckBox* open =
      add_switch(form, "open", QObject::tr("Let other machines join, over TLS"), false);
  QLineEdit* address = form.add_field(QObject::tr("Address"), {}, {});
  address->setPlaceholderText(QObject::tr("As they reach this machine; by default its name"));
  address->setEnabled(false);
  QObject::connect(open, &QCheckBox::toggled, address, &QWidget::setEnabled);
  return [=](HostChoice& choice) {
    choice.is_rated = rated->isChecked();
    choice.settings.clock = clock->value();
    if (open->isChecked()) {
      choice.settings.listen = "0.0.0.0";
      choice.settings.uses_tls = true;
      choice.settings.address = address->text().trimmed().toStdString();
    }
    for (const auto& [player, box] : seats) {
      // The game's own bot needs no naming here, and must not pass for the user's choice.
      const bool is_the_games =
          box->currentIndex() == 1 && box->currentText() != to_qt(adaptive_bot);
      if (box->currentIndex() > 0 && player == choice.own_seat) {
        throw Error(ErrorKind::bad_request, "your seat cannot be a bot's too");
      }
      if (box->currentIndex() > 0 && !is_the_games) {
        choice.settings.bots[player] = box->currentText().toStdString();
      }
    }
  };
}

}  // namespace

std::string own_name() {
  return QSettings().value("name", to_qt(usual_name())).toString().toStdString();
}

void ask_for_invite(QWidget* parent, const std::function<void(const net::Invite&)>& then) {
  const Form form("join_dialog", QObject::tr("Join or watch a match"), QObject::tr("Join"), parent);
  form.dialog->setMinimumWidth(600);
  const QString copied = QApplication::clipboard()->text().trimmed();
  const QLineEdit* invite = form.add_field(
      QObject::tr("Invite"), net::looks_like_invite(copied.toStdString()) ? copied : "",
      QObject::tr("The host has one for each seat, and one for spectators."));
  const QLineEdit* name = add_own_name(form);
  on_accepting(form, [invite, name, then] {
    const net::Invite read = net::read_invite(invite->text().toStdString());
    take_own_name(*name);
    return [then, read] { then(read); };
  });
}

void ask_for_lineup(const Frame& frame, QWidget* parent,
                    const std::function<void(const Lineup&)>& then) {
  const Form form("lineup_dialog", QObject::tr("Play for the record"), QObject::tr("Start"),
                  parent);
  const Seated seats = add_seats(form, frame, to_qt(own_name()));
  for (const auto& [player, box] : seats) {
    box->setEditable(true);
    box->setCurrentIndex(player == seats.front().first ? box->currentIndex() : 1);
  }
  form.add_note(
      QObject::tr("Type a person's name, or choose a bot. The adaptive one plays at the "
                  "people's rating. The result goes to Profiles and matches."));
  const QCheckBox* rated = add_rated_switch(form);
  on_accepting(form, [seats, rated, then] {
    Lineup lineup{.is_rated = rated->isChecked()};
    for (const auto& [player, box] : seats) {
      lineup.entrants.push_back(entrant_named(player, box->currentText().toStdString()));
    }
    return [then, lineup] { then(lineup); };
  });
}

void ask_how_to_host(const Frame& frame, const std::optional<Lineup>& resumed, QWidget* parent,
                     const std::function<void(const HostChoice&)>& then) {
  const Form form("host_dialog",
                  resumed ? QObject::tr("Host this match again") : QObject::tr("Host a new match"),
                  QObject::tr("Host"), parent);
  form.dialog->setMinimumWidth(520);
  const QLineEdit* name = add_own_name(form);
  const QComboBox* seat = add_own_seat(form, frame, resumed);
  std::function<void(HostChoice&)> read_settings;
  if (resumed) {
    form.add_note(QObject::tr("It goes on where it stopped, and the old invites hold."));
  } else {
    read_settings = add_host_settings(form, frame);
  }
  on_accepting(form, [name, seat, read_settings, then] {
    take_own_name(*name);
    HostChoice choice;
    if (seat->currentIndex() > 0) {
      choice.own_seat = EntityId(seat->currentData().toString().toStdString());
    }
    if (read_settings) {
      read_settings(choice);
    }
    return [then, choice] { then(choice); };
  });
}

void show_invitations(const net::Invitations& invitations, const std::optional<EntityId>& own_seat,
                      QWidget* parent) {
  const Form form("invitations", QObject::tr("Invites"), QObject::tr("Done"), parent);
  form.dialog->setMinimumWidth(680);
  form.dialog->findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Cancel)->hide();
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
    form.rows->addRow(plain_label(title.left(40)), row);
  };
  for (const net::Invitations::Place& seat : invitations.seats) {
    if (seat.invite && seat.player != own_seat) {
      add(to_qt(seat.player), *seat.invite);
    }
  }
  add(QObject::tr("spectators"), invitations.spectate);
  form.add_note(
      QObject::tr("Whoever has a seat's invite plays that seat, so send each to one "
                  "person. Closing the match stops it until you host it again."));
  form.dialog->open();
}

void ask_to_forfeit(QWidget* parent, const std::function<void()>& then) {
  const Form form("forfeit_dialog", QObject::tr("Forfeit"), QObject::tr("Forfeit"), parent);
  form.rows->addRow(plain_label(QObject::tr("You will be out of this match for good.")));
  on_accepting(form, [then] { return then; });
}

}  // namespace elsewhen::ide
