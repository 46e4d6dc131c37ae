#include "seating_dialogs.h"

#include <algorithm>
#include <limits>

#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QDialog>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QSettings>
#include <QSpinBox>

#include "elsewhen/error.h"
#include "elsewhen/library.h"
#include "elsewhen/players.h"
#include "elsewhen/standings.h"

#include "ide/controls.h"
#include "ide/text.h"

#include "forms/form.h"

namespace elsewhen::ide {
namespace {

constexpr const char* name_key = "name";

struct SeatBox {
  EntityId player;
  QComboBox* box;
};

QLineEdit* add_own_name(const Form& form) {
  QLineEdit* field = form.add_field(QObject::tr("Your name"), to_qt(own_name()));
  field->setObjectName("own_name");
  return field;
}

/// Throws an Error if it is no name.
void take_own_name(const QLineEdit& field) {
  QSettings().setValue(name_key, to_qt(profile_name(field.text().toStdString())));
}

QCheckBox* add_rated_switch(const Form& form) {
  QCheckBox* box = form.add_switch("rated", QObject::tr("Rated. Otherwise it is for practice."));
  box->setChecked(true);
  return box;
}

QString title_of_seat(const Frame& frame, const EntityId& player) {
  constexpr qsizetype longest = 40;
  return to_qt(frame.game->look.title(*frame.world, player)).left(longest);
}

/// The one that the player's stat `bot` names, if it does.
std::optional<QString> bot_of_the_game(const Frame& frame, const EntityId& player) {
  const Value& bot = frame.world->get(player, bot_key);
  return bot.is(ValueType::text) ? std::optional(to_qt(bot.view())) : std::nullopt;
}

/// A box with `first_choices`, and then the bots that can play any game.
QComboBox* add_seat(const Form& form, const Frame& frame, const EntityId& player,
                    const QStringList& first_choices) {
  auto* box = new QComboBox;
  box->setObjectName("seat_" + to_qt(player));
  box->addItems(first_choices);
  box->addItem(to_qt(adaptive_bot));
  for (std::size_t level = 1; level <= levels().size(); ++level) {
    box->addItem(QString("level:%1").arg(level));
  }
  box->addItem("random");
  form.rows()->addRow(plain_label(title_of_seat(frame, player)), box);
  return box;
}

/// It offers the seats that are for people, and starts at the user's old one or else the first.
QComboBox* add_own_seat(const Form& form, const Frame& frame, std::optional<Lineup> resumed) {
  auto* box = new QComboBox;
  box->setObjectName("own_seat");
  box->addItem(QObject::tr("None: I only watch"));
  for (const EntityId& player : players_of(*frame.world)) {
    const bool is_a_bots =
        resumed ? !resumed->of(player).bot.empty() : bot_of_the_game(frame, player).has_value();
    if (is_a_bots) {
      continue;
    }
    box->addItem(title_of_seat(frame, player), to_qt(player));
    if (resumed ? resumed->of(player).name == own_name() : box->currentIndex() == 0) {
      box->setCurrentIndex(box->count() - 1);
    }
  }
  form.rows()->addRow(plain_label(QObject::tr("Your seat")), box);
  return box;
}

/// The rows of the host's dialog that only a new match has.
class NewMatchRows {
public:
  NewMatchRows(const Form& form, const Frame& frame)
      : seats_(add_seats(form, frame)),
        clock_(add_clock(form, frame)),
        rated_(add_rated_switch(form)),
        open_(form.add_switch("open", QObject::tr("Let other machines join, over TLS"))),
        address_(form.add_field(QObject::tr("Address"), {})) {
    address_->setPlaceholderText(QObject::tr("As they reach this machine; by default its name"));
    address_->setEnabled(false);
    QObject::connect(open_, &QCheckBox::toggled, address_, &QWidget::setEnabled);
  }

  /// Throws an Error if the choice's own seat is given to a bot.
  void read_into(HostChoice& choice) const {
    choice.is_rated = rated_->isChecked();
    choice.settings.clock = clock_->value();
    if (open_->isChecked()) {
      choice.settings.listen = "0.0.0.0";
      choice.settings.uses_tls = true;
      choice.settings.address = address_->text().trimmed().toStdString();
    }
    for (const auto& [player, box] : seats_) {
      if (box->currentIndex() == 0) {
        continue;
      }
      if (player == choice.own_seat) {
        throw Error(ErrorKind::bad_request, "your seat cannot be a bot's too");
      }
      choice.settings.bots[player] = box->currentText().toStdString();
    }
  }

private:
  /// Each box starts with what a host does unasked. It seats the game's own bot where there is one,
  /// and gives out no invite for that seat.
  static std::vector<SeatBox> add_seats(const Form& form, const Frame& frame) {
    std::vector<SeatBox> seats;
    for (const EntityId& player : players_of(*frame.world)) {
      const QString unasked = bot_of_the_game(frame, player).value_or(QObject::tr("A person"));
      seats.push_back({player, add_seat(form, frame, player, {unasked})});
    }
    return seats;
  }

  static QSpinBox* add_clock(const Form& form, const Frame& frame) {
    constexpr int longest = std::numeric_limits<int>::max();
    const std::int64_t seconds = frame.game->clock ? frame.game->clock->seconds : 0;
    auto* clock = new QSpinBox;
    clock->setObjectName("clock_seconds");
    clock->setRange(0, longest);
    clock->setSpecialValueText(QObject::tr("None"));
    clock->setSuffix(QObject::tr(" s a turn"));
    clock->setValue(static_cast<int>(std::min<std::int64_t>(seconds, longest)));
    form.rows()->addRow(plain_label(QObject::tr("Clock")), clock);
    return clock;
  }

  std::vector<SeatBox> seats_;
  QSpinBox* clock_;
  QCheckBox* rated_;
  QCheckBox* open_;
  QLineEdit* address_;
};

}  // namespace

std::string own_name() {
  return QSettings().value(name_key, to_qt(usual_name())).toString().toStdString();
}

void ask_for_invite(QWidget* parent, const std::function<void(const net::Invite&)>& then) {
  const Form form("join_dialog", QObject::tr("Join or watch a match"), QObject::tr("Join"), parent);
  form.dialog()->setMinimumWidth(600);
  const QString copied = QApplication::clipboard()->text().trimmed();
  const QLineEdit* invite = form.add_field(
      QObject::tr("Invite"), net::looks_like_invite(copied.toStdString()) ? copied : "",
      QObject::tr("The host has one for each seat, and one for spectators."));
  const QLineEdit* name = add_own_name(form);
  form.ask_until_valid([invite, name, then] {
    const net::Invite read = net::read_invite(invite->text().toStdString());
    take_own_name(*name);
    return [then, read] { then(read); };
  });
}

void ask_for_lineup(const Frame& frame, QWidget* parent,
                    const std::function<void(const Lineup&)>& then) {
  const Form form("lineup_dialog", QObject::tr("Play for the record"), QObject::tr("Start"),
                  parent);
  std::vector<SeatBox> seats;
  for (const EntityId& player : players_of(*frame.world)) {
    QStringList choices{to_qt(own_name())};
    const std::optional<QString> bot = bot_of_the_game(frame, player);
    if (bot) {
      choices << *bot;
    }
    QComboBox* box = add_seat(form, frame, player, choices);
    box->setEditable(true);
    // The user starts in the first seat, and the first bot on offer in each of the others.
    box->setCurrentIndex(seats.empty() && !bot ? 0 : 1);
    seats.push_back({player, box});
  }
  form.add_note(
      QObject::tr("Type a person's name, or choose a bot. The adaptive one plays at the "
                  "people's rating. The result goes to Profiles and matches."));
  const QCheckBox* rated = add_rated_switch(form);
  form.ask_until_valid([seats, rated, then] {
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
  form.dialog()->setMinimumWidth(520);
  const QLineEdit* name = add_own_name(form);
  const QComboBox* seat = add_own_seat(form, frame, resumed);
  std::optional<NewMatchRows> rows;
  if (resumed) {
    form.add_note(QObject::tr("It goes on where it stopped, and the old invites hold."));
  } else {
    rows.emplace(form, frame);
  }
  form.ask_until_valid([name, seat, rows, then] {
    take_own_name(*name);
    HostChoice choice;
    if (seat->currentIndex() > 0) {
      choice.own_seat = EntityId(seat->currentData().toString().toStdString());
    }
    if (rows) {
      rows->read_into(choice);
    }
    return [then, choice] { then(choice); };
  });
}

}  // namespace elsewhen::ide
