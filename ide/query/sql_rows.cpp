#include "sql_rows.h"

#include <algorithm>
#include <array>
#include <utility>

#include <QHeaderView>
#include <QStyledItemDelegate>

#include "elsewhen/sql_text.h"

#include "ide/controls.h"
#include "ide/text.h"
#include "ide/theme.h"

namespace elsewhen::ide {
namespace {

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
  constexpr std::array types{"", "integer", "real", "text", "blob"};
  return as_typed(is_null(cell) ? QObject::tr("NULL: no value")
                                : types.at(cell.index()) + (": " + opening_of(cell, 800)));
}

class TypedCell : public QStyledItemDelegate {
public:
  TypedCell(const SqlRows& rows, QObject* parent) : QStyledItemDelegate(parent), rows_(&rows) {}

protected:
  void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
    QStyledItemDelegate::initStyleOption(option, index);
    option->state.setFlag(QStyle::State_HasFocus, false);
    // Lines the text up with its heading.
    option->text = QChar(QChar::Nbsp) + option->text + QChar(QChar::Nbsp);
    const SqlCell& cell = rows_->cell(index);
    if (!std::holds_alternative<std::string>(cell)) {
      const Theme& theme = theme_of(option->palette);
      option->font.setItalic(!is_number(cell));
      for (const auto role : {QPalette::Text, QPalette::HighlightedText}) {
        option->palette.setColor(role, is_number(cell) ? theme.accent : theme.muted);
      }
    }
  }

private:
  const SqlRows* rows_;
};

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
      return opening_of(cell(index), 200).replace('\n', u'↵');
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

SqlTable::SqlTable(SqlRows& rows, QWidget* parent) : QTableView(parent), rows_(&rows) {
  setModel(&rows);
  setItemDelegate(new TypedCell(rows, this));
  setAccessibleName(tr("The query's rows"));
  setSelectionBehavior(SelectRows);
  setWordWrap(false);
  setHorizontalScrollMode(ScrollPerPixel);
  verticalHeader()->hide();
  verticalHeader()->setMinimumSectionSize(1);
  verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
  horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
  horizontalHeader()->setHighlightSections(false);
  horizontalHeader()->setSectionsClickable(false);
  connect(&rows, &SqlRows::modelReset, this, &SqlTable::fit_columns);
  connect(&rows, &SqlRows::rowsInserted, this, [this](const QModelIndex&, int first) {
    if (first == 0) {
      fit_columns();
    }
  });
}

void SqlTable::fit_columns() {
  constexpr int widest = 260;
  const int sample = std::min(rows_->rowCount({}), 50);
  for (int column = 0; column < rows_->columnCount({}); ++column) {
    int width = horizontalHeader()->sectionSizeHint(column);
    for (int row = 0; row < sample; ++row) {
      const QString text = rows_->index(row, column).data().toString();
      width = std::max(width, fontMetrics().horizontalAdvance(text) + 20);
    }
    setColumnWidth(column, std::min(width, widest));
  }
}

QString SqlTable::as_csv(bool only_selected) const {
  std::vector<bool> wanted(rows_->rows().size(), !only_selected);
  for (const QItemSelectionRange& range : selectionModel()->selection()) {
    std::fill_n(wanted.begin() + range.top(), range.height(), true);
  }
  std::string csv = csv_record({rows_->columns().begin(), rows_->columns().end()});
  for (std::size_t row = 0; row < wanted.size(); ++row) {
    if (wanted[row]) {
      csv += csv_record(rows_->rows()[row]);
    }
  }
  return to_qt(csv);
}

}  // namespace elsewhen::ide
