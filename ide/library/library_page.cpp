#include "ide/library_page.h"

#include <algorithm>

#include <QCheckBox>
#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QPushButton>
#include <QToolButton>
#include <QTreeWidget>

#include "elsewhen/library.h"

#include "ide/controls.h"
#include "ide/icons.h"
#include "ide/text.h"

#include "flat_list.h"
#include "library_text.h"
#include "profile_view.h"

namespace elsewhen::ide {
namespace {

QTreeWidget* make_leaderboard() {
  return make_list("leaderboard",
                   {numbers(LibraryPage::tr("Place")), ListColumn{LibraryPage::tr("Name")},
                    numbers(LibraryPage::tr("Rating")), numbers(LibraryPage::tr("Matches")),
                    numbers(LibraryPage::tr("Won")), numbers(LibraryPage::tr("Drawn")),
                    numbers(LibraryPage::tr("Lost")), filler()});
}

QStringList leaderboard_cells(const Profile& profile) {
  return {profile.place ? QString::number(*profile.place) : QString(),
          to_qt(profile.name),
          rating_text(profile),
          QString::number(profile.matches),
          QString::number(profile.wins),
          QString::number(profile.draws),
          QString::number(profile.losses),
          profile.is_bot ? LibraryPage::tr("bot") : QString()};
}

QTreeWidget* make_history() {
  return make_list("history",
                   {numbers(LibraryPage::tr("Match")), ListColumn{LibraryPage::tr("Played")},
                    ListColumn{LibraryPage::tr("Players")}, ListColumn{LibraryPage::tr("Result")},
                    numbers(LibraryPage::tr("Turns")), ListColumn{LibraryPage::tr("Kind")},
                    numbers(LibraryPage::tr("Rating")), ListColumn{LibraryPage::tr("File")}});
}

/// The rating is that of `profile`, which may be null.
QStringList history_cells(const PlayedMatch& match, const Profile* profile) {
  const QString kind = match.is_rated ? LibraryPage::tr("rated") : LibraryPage::tr("practice");
  return {QString::number(match.number),
          local_date_and_hour(match.played_at),
          to_qt(players_words(match)),
          to_qt(result_words(match)),
          QString::number(match.turns),
          match.is_hosted ? LibraryPage::tr("%1, hosted").arg(kind) : kind,
          profile != nullptr ? rating_change(match, profile->name) : QString(),
          to_qt(match.file.filename())};
}

}  // namespace

LibraryPage::LibraryPage(QWidget* parent)
    : QWidget(parent),
      games_(new QComboBox),
      trouble_(plain_label({}, "refusal")),
      empty_(new Hint(tr("No matches yet"),
                      tr("Hosted matches come here when they end, and so do those from "
                         "File → Play this game for the record."))),
      leaderboard_(make_leaderboard()),
      profile_(new ProfileView),
      only_theirs_(new QCheckBox(tr("Only this player's"))),
      open_(new QPushButton(tr("Open"))),
      history_(make_history()),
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

void LibraryPage::show_trouble(const QString& trouble) {
  trouble_->setText(trouble);
  trouble_->setVisible(!trouble.isEmpty());
}

void LibraryPage::load() {
  show_trouble({});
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
      [this](const std::exception& failure) { show_trouble(QString::fromUtf8(failure.what())); });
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
    const Profile& profile = profiles_[index];
    if (to_qt(profile.game) != games_->currentText()) {
      continue;
    }
    QTreeWidgetItem* row = add_row(*leaderboard_, leaderboard_cells(profile), index);
    if (leaderboard_->currentItem() == nullptr && !profile.is_bot) {
      leaderboard_->setCurrentItem(row);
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
      add_row(*history_, history_cells(match, profile), index);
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
  show_trouble({});
  lane_->post(
      this,
      [this, match = matches_.at(*index)]() -> Lane::Sequel {
        if (is_in_place(match)) {
          return [this, match] { Q_EMIT chosen(to_qt(match.file), to_qt(match.branch)); };
        }
        return [this, file = to_qt(match.file)] {
          show_trouble(
              tr("That match is no longer at %1. 'elsewhen library --add FILE' tells the library "
                 "where it has gone.")
                  .arg(file));
        };
      },
      [this](const std::exception& failure) { show_trouble(QString::fromUtf8(failure.what())); });
}

}  // namespace elsewhen::ide
