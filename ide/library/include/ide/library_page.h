#pragma once

#include <memory>
#include <vector>

#include <QWidget>

#include "elsewhen/library_file.h"

#include "ide/lane.h"

class QCheckBox;
class QComboBox;
class QLabel;
class QPushButton;
class QTreeWidget;

namespace elsewhen::ide {

class Hint;
class ProfileView;

/// The user's library: each game's leaderboard, a player's profile, and the matches.
class LibraryPage : public QWidget {
  Q_OBJECT

public:
  explicit LibraryPage(QWidget* parent = nullptr);

  /// Reads the library, off the GUI thread. Until then the page is empty, or as it was. A failure
  /// is shown on the page.
  void load();

Q_SIGNALS:
  /// A match is to be opened. Its file is where the library says.
  void chosen(const QString& file, const QString& branch);
  /// The user wants to go back.
  void left();

private:
  QWidget* make_body();
  void show_games();
  void show_leaderboard();
  void show_profile();
  void show_matches();
  void open_match();
  /// Empty if there is none.
  void show_trouble(const QString& trouble);
  /// Null if none is selected.
  const Profile* chosen_profile() const;

  std::vector<PlayedMatch> matches_;
  std::vector<Profile> profiles_;
  QComboBox* games_;
  QLabel* trouble_;
  Hint* empty_;
  QTreeWidget* leaderboard_;
  ProfileView* profile_;
  QCheckBox* only_theirs_;
  QPushButton* open_;
  QTreeWidget* history_;
  QWidget* body_;
  std::unique_ptr<Lane> lane_;
};

}  // namespace elsewhen::ide
