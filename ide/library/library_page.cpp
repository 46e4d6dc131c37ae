#include "ide/library_page.h"

#include <algorithm>
#include <cmath>

#include <QCheckBox>
#include <QComboBox>
#include <QGridLayout>
#include <QPushButton>
#include <QToolButton>
#include <QTreeWidget>

#include "elsewhen/library.h"

#include "ide/controls.h"
#include "ide/icons.h"
#include "ide/text.h"

#include "profile_view.h"

namespace elsewhen::ide {
namespace {

/// What the match did to that player's rating. Empty if they did not play it.
QString rating_change(const PlayedMatch& match, const Profile* profile) {
  for (const PlayedSeat& seat : match.seats) {
    if (profile != nullptr && seat.name == profile->name && seat.rating_before &&
        seat.rating_after) {
      const long after = std::lround(*seat.rating_after);
      return QString::asprintf("%ld (%+ld)", after, after - std::lround(*seat.rating_before));
    }
  }
  return {};
}

}  // namespace

LibraryPage::LibraryPage(QWidget* parent)
    : QWidget(parent),
      games_(new QComboBox),
      trouble_(plain_label({}, "refusal")),
      empty_(new Hint(tr("No matches yet"),
                      tr("Hosted matches come here when they end, and so do those from "
                         "File → Play this game for the record."))),
      leaderboard_(make_list("leaderboard",
                             {tr("Place"),
                              tr("Name"),
                              tr("Rating"),
                              tr("Matches"),
                              tr("Won"),
                              tr("Drawn"),
                              tr("Lost"),
                              {}},
                             {0, 2, 3, 4, 5, 6})),
      profile_(new ProfileView),
      only_theirs_(new QCheckBox(tr("Only this player's"))),
      open_(new QPushButton(tr("Open"))),
      history_(make_list("history",
                         {tr("Match"), tr("Played"), tr("Players"), tr("Result"), tr("Turns"),
                          tr("Kind"), tr("Rating"), tr("File")},
                         {0, 4, 6})),
      body_(make_body()),
      lane_(std::make_unique<Lane>(this)) {
  setObjectName("library_page");
  games_->setObjectName("games");
  games_->setAccessibleName(tr("Game"));
  games_->setMinimumWidth(200);
  trouble_->setObjectName("trouble");
  trouble_->setWordWrap(true);
  QToolButton* back = tool_button(icons::back(), tr("Back"), tr("Leave this page"));
  back->setObjectName("leave_library");
  auto* top = new QHBoxLayout;
  top->setSpacing(12);
  top->addWidget(back);
  top->addWidget(plain_label(tr("Profiles and matches"), "heading"));
  top->addWidget(games_);
  top->addStretch();
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(16, 10, 16, 10);
  column->addLayout(top);
  column->addWidget(trouble_);
  column->addWidget(empty_, 1);
  column->addWidget(body_, 1);
  body_->hide();
  setFocusProxy(history_);

  connect(back, &QToolButton::clicked, this, &LibraryPage::left);
  connect(games_, &QComboBox::currentIndexChanged, this, &LibraryPage::show_leaderboard);
  connect(leaderboard_, &QTreeWidget::currentItemChanged, this, &LibraryPage::show_profile);
  connect(only_theirs_, &QCheckBox::toggled, this, &LibraryPage::show_matches);
  connect(history_, &QTreeWidget::itemActivated, this, &LibraryPage::open_match);
  connect(open_, &QPushButton::clicked, this, &LibraryPage::open_match);
}

QWidget* LibraryPage::make_body() {
  only_theirs_->setObjectName("only_theirs");
  open_->setObjectName("open_match");
  open_->setProperty("role", "primary");
  auto* above_matches = new QHBoxLayout;
  above_matches->setSpacing(16);
  above_matches->addWidget(plain_label(tr("Matches"), "heading"));
  above_matches->addWidget(only_theirs_, 1);
  above_matches->addWidget(open_);

  auto* body = new QWidget;
  auto* grid = new QGridLayout(body);
  grid->setContentsMargins(0, 6, 0, 0);
  grid->setHorizontalSpacing(20);
  grid->addWidget(plain_label(tr("Leaderboard"), "heading"), 0, 0);
  grid->addWidget(leaderboard_, 1, 0);
  grid->addWidget(profile_, 0, 1, 2, 1);
  grid->addLayout(above_matches, 2, 0, 1, 2);
  grid->addWidget(history_, 3, 0, 1, 2);
  grid->setColumnStretch(0, 1);
  grid->setColumnStretch(1, 1);
  grid->setRowStretch(1, 3);
  grid->setRowStretch(3, 2);
  return body;
}

void LibraryPage::say(const QString& trouble) {
  trouble_->setText(trouble);
  trouble_->setVisible(!trouble.isEmpty());
}

void LibraryPage::load() {
  say({});
  lane_->post(
      this,
      [this]() -> Lane::Sequel {
        const LibraryFile library(usual_library(), Access::read);
        return [this, matches = library.matches(), profiles = library.profiles()] {
          games_->clear();
          matches_ = matches;
          profiles_ = profiles;
          show_games();
        };
      },
      [this](const std::exception& failure) { say(QString::fromUtf8(failure.what())); });
}

/// The one that was played last comes first.
void LibraryPage::show_games() {
  QStringList games;
  for (const PlayedMatch& match : matches_) {
    games.prepend(to_qt(match.game));
  }
  games.removeDuplicates();
  games_->addItems(games);
  games_->setVisible(!games.isEmpty());
  empty_->setVisible(games.isEmpty());
  body_->setVisible(!games.isEmpty());
  setFocus();
}

void LibraryPage::show_leaderboard() {
  leaderboard_->clear();
  for (std::size_t index = 0; index < profiles_.size(); ++index) {
    if (const Profile& profile = profiles_[index]; to_qt(profile.game) == games_->currentText()) {
      add_row(*leaderboard_,
              {profile.place ? QString::number(*profile.place) : "", to_qt(profile.name),
               rating_text(profile), QString::number(profile.matches),
               QString::number(profile.wins), QString::number(profile.draws),
               QString::number(profile.losses), profile.is_bot ? tr("bot") : ""},
              index);
      if (leaderboard_->currentItem() == nullptr && !profile.is_bot) {
        leaderboard_->setCurrentItem(
            leaderboard_->topLevelItem(leaderboard_->topLevelItemCount() - 1));
      }
    }
  }
  show_profile();
}

const Profile* LibraryPage::chosen_profile() const {
  const std::optional<std::size_t> index = row_index(*leaderboard_);
  return index ? &profiles_.at(*index) : nullptr;
}

void LibraryPage::show_profile() {
  profile_->show_profile(chosen_profile());
  show_matches();
}

void LibraryPage::show_matches() {
  const Profile* profile = chosen_profile();
  history_->clear();
  for (std::size_t index = matches_.size(); index-- > 0;) {
    const PlayedMatch& match = matches_[index];
    const bool is_theirs =
        profile == nullptr || std::ranges::count(match.seats, profile->name, &PlayedSeat::name) > 0;
    if (to_qt(match.game) == games_->currentText() && (is_theirs || !only_theirs_->isChecked())) {
      add_row(
          *history_,
          {QString::number(match.number), local_time(match.played_at, true),
           to_qt(players_words(match)), to_qt(result_words(match)), QString::number(match.turns),
           (match.is_rated ? tr("rated") : tr("practice")) +
               (match.is_hosted ? tr(", hosted") : ""),
           rating_change(match, profile), to_qt(match.file.filename())},
          index);
    }
  }
  history_->setCurrentItem(history_->topLevelItem(0));
  open_->setEnabled(history_->topLevelItemCount() > 0);
}

void LibraryPage::open_match() {
  const std::optional<std::size_t> index = row_index(*history_);
  if (!index) {
    return;
  }
  lane_->post(
      this,
      [this, match = matches_.at(*index)]() -> Lane::Sequel {
        if (is_in_place(match)) {
          return [this, match] { Q_EMIT chosen(to_qt(match.file), to_qt(match.branch)); };
        }
        return [this, file = to_qt(match.file)] {
          say(tr("That match is no longer at %1. 'elsewhen library --add FILE' tells the library "
                 "where it has gone.")
                  .arg(file));
        };
      },
      [this](const std::exception& failure) { say(QString::fromUtf8(failure.what())); });
}

}  // namespace elsewhen::ide
