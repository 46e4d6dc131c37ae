#include "sql_table.h"

#include <algorithm>

#include <QHeaderView>
#include <QStyledItemDelegate>

#include "elsewhen/sql_text.h"

#include "ide/text.h"
#include "ide/theme.h"

namespace elsewhen::ide {
namespace {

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

SqlTable::SqlTable(SqlRows& rows) : rows_(&rows) {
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
  constexpr int most_measured = 50;
  const int sample = std::min(rows_->rowCount({}), most_measured);
  for (int column = 0; column < rows_->columnCount({}); ++column) {
    int width = horizontalHeader()->sectionSizeHint(column);
    for (int row = 0; row < sample; ++row) {
      const QString text = rows_->index(row, column).data().toString();
      width = std::max(width, fontMetrics().horizontalAdvance(text) + 20);
    }
    setColumnWidth(column, std::min(width, widest));
  }
}

QString SqlTable::all_as_csv() const {
  return as_csv(std::vector<bool>(rows_->rows().size(), true));
}

QString SqlTable::selection_as_csv() const {
  std::vector<bool> selected(rows_->rows().size());
  for (const QItemSelectionRange& range : selectionModel()->selection()) {
    std::fill_n(selected.begin() + range.top(), range.height(), true);
  }
  return as_csv(selected);
}

QString SqlTable::as_csv(const std::vector<bool>& wanted) const {
  std::string csv = csv_record({rows_->columns().begin(), rows_->columns().end()});
  for (std::size_t row = 0; row < wanted.size(); ++row) {
    if (wanted[row]) {
      csv += csv_record(rows_->rows()[row]);
    }
  }
  return to_qt(csv);
}

}  // namespace elsewhen::ide
