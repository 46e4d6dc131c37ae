#include "sql_rows.h"

#include <algorithm>
#include <array>
#include <utility>

#include "elsewhen/sql_text.h"

#include "ide/controls.h"
#include "ide/text.h"

namespace elsewhen::ide {
namespace {

constexpr std::size_t bytes_in_a_cell = 200;
constexpr std::size_t bytes_in_a_tooltip = 800;

bool is_null(const SqlCell& cell) {
  return std::holds_alternative<std::monostate>(cell);
}

/// A cell may hold a whole file, of which only the start is ever turned into text.
QString opening_of(const SqlCell& cell, std::size_t most_bytes) {
  if (const auto* blob = std::get_if<SqlBlob>(&cell); blob && blob->bytes.size() > most_bytes) {
    return QObject::tr("%L1 bytes").arg(blob->bytes.size());
  }
  if (const auto* text = std::get_if<std::string>(&cell); text && text->size() > most_bytes) {
    return to_qt(text->substr(0, most_bytes)).chopped(1) + "…";
  }
  return is_null(cell) ? "NULL" : to_qt(cell_as_text(cell));
}

QString tooltip_of(const SqlCell& cell) {
  // In the order of the variant.
  constexpr std::array types{"", "integer", "real", "text", "blob"};
  return as_typed(is_null(cell)
                      ? QObject::tr("NULL: no value")
                      : types.at(cell.index()) + (": " + opening_of(cell, bytes_in_a_tooltip)));
}

}  // namespace

void SqlRows::begin(std::vector<std::string> columns) {
  beginResetModel();
  columns_ = std::move(columns);
  rows_.clear();
  endResetModel();
}

void SqlRows::append(std::vector<SqlRow> rows) {
  if (!rows.empty()) {
    beginInsertRows({}, rowCount({}), rowCount({}) + static_cast<int>(rows.size()) - 1);
    std::ranges::move(rows, std::back_inserter(rows_));
    endInsertRows();
  }
}

const SqlCell& SqlRows::cell(const QModelIndex& index) const {
  return rows_.at(static_cast<std::size_t>(index.row()))
      .at(static_cast<std::size_t>(index.column()));
}

int SqlRows::rowCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : static_cast<int>(rows_.size());
}

int SqlRows::columnCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : static_cast<int>(columns_.size());
}

QVariant SqlRows::data(const QModelIndex& index, int role) const {
  if (!index.isValid()) {
    return {};
  }
  switch (role) {
    case Qt::DisplayRole:
      return opening_of(cell(index), bytes_in_a_cell).replace('\n', u'↵');
    case Qt::ToolTipRole:
      return tooltip_of(cell(index));
    case Qt::TextAlignmentRole:
      return ((is_number(cell(index)) ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter).toInt();
    default:
      return {};
  }
}

QVariant SqlRows::headerData(int section, Qt::Orientation orientation, int role) const {
  const bool is_column = orientation == Qt::Horizontal && section >= 0 && section < columnCount({});
  return is_column && role == Qt::DisplayRole
             ? to_qt(columns_.at(static_cast<std::size_t>(section))).simplified()
             : QVariant();
}

}  // namespace elsewhen::ide
