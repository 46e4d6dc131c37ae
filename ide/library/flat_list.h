#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include <QStringList>

class QTreeWidget;
class QTreeWidgetItem;

/// The library's lists: rows of plain text under headings.

namespace elsewhen::ide {

struct ListColumn {
  QString title;
  bool is_centred = false;
};

inline ListColumn numbers(const QString& title) {
  return {.title = title, .is_centred = true};
}

/// A last column without a title, which takes the room that is left.
inline ListColumn filler() {
  return {};
}

/// `name` is its object name and its accessible name.
QTreeWidget* make_list(const char* name, const std::vector<ListColumn>& columns);

/// Adds a row that remembers `index`, for row_index(). The list owns it.
QTreeWidgetItem* add_row(QTreeWidget& list, const QStringList& cells, std::size_t index = 0);

/// Of the current row. None if there is none.
std::optional<std::size_t> row_index(const QTreeWidget& list);

}  // namespace elsewhen::ide
