#pragma once

#include <QWidget>

#include "elsewhen/library_file.h"

class QLabel;
class QTreeWidget;

namespace elsewhen::ide {

/// A flat list with those columns. Those that `numbers` lists are centred.
QTreeWidget* make_list(const char* name, const QStringList& columns, const QList<int>& numbers);
/// Adds a row that remembers `index`, for row_index().
void add_row(QTreeWidget& list, const QStringList& cells, std::size_t index = 0);
/// None if no row is current.
std::optional<std::size_t> row_index(const QTreeWidget& list);

QString rating_text(const Profile& profile);
/// One of the library's times, as the user's own clock and language have it.
QString local_time(const std::string& time, bool with_hour);

/// One player's rating, record, figures and achievements in one game.
class ProfileView : public QWidget {
public:
  ProfileView();

  void show_profile(const Profile* profile);

private:
  QLabel* name_;
  QLabel* record_;
  QTreeWidget* figures_;
  QTreeWidget* achievements_;
};

}  // namespace elsewhen::ide
