#include "profile_view.h"

#include <cmath>

#include <QDateTime>
#include <QHeaderView>
#include <QStyledItemDelegate>
#include <QTreeWidget>

#include "ide/controls.h"
#include "ide/text.h"

namespace elsewhen::ide {
namespace {

class RoomyCells : public QStyledItemDelegate {
public:
  using QStyledItemDelegate::QStyledItemDelegate;

  QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
    return QStyledItemDelegate::sizeHint(option, index) + QSize(28, 4);
  }
};

QString number_text(double number) {
  return QLocale().toString(number, 'f', number == std::round(number) ? 0 : 2);
}

}  // namespace

QTreeWidget* make_list(const char* name, const QStringList& columns, const QList<int>& numbers) {
  auto* list = new QTreeWidget;
  list->setObjectName(name);
  list->setAccessibleName(name);
  list->setRootIsDecorated(false);
  list->setUniformRowHeights(true);
  list->setHeaderLabels(columns);
  list->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
  list->header()->setMaximumSectionSize(420);
  list->setItemDelegate(new RoomyCells(list));
  for (const int column : numbers) {
    list->headerItem()->setTextAlignment(column, Qt::AlignCenter);
  }
  return list;
}

void add_row(QTreeWidget& list, const QStringList& cells, std::size_t index) {
  auto* row = new QTreeWidgetItem(&list, cells);
  row->setData(0, Qt::UserRole, static_cast<qulonglong>(index));
  for (int column = 0; column < cells.size(); ++column) {
    row->setData(column, Qt::TextAlignmentRole,
                 list.headerItem()->data(column, Qt::TextAlignmentRole));
    row->setToolTip(column, as_typed(cells[column]));
  }
}

std::optional<std::size_t> row_index(const QTreeWidget& list) {
  const QTreeWidgetItem* row = list.currentItem();
  return row != nullptr ? std::optional<std::size_t>(row->data(0, Qt::UserRole).toULongLong())
                        : std::nullopt;
}

QString rating_text(const Profile& profile) {
  return profile.rating ? QString::number(std::lround(*profile.rating)) : QObject::tr("unrated");
}

QString local_time(const std::string& time, bool with_hour) {
  return QLocale().toString(QDateTime::fromString(to_qt(time), Qt::ISODate).toLocalTime(),
                            with_hour ? "d MMM yyyy, HH:mm" : "d MMM yyyy");
}

ProfileView::ProfileView()
    : name_(plain_label({}, "heading")),
      record_(plain_label({}, "muted")),
      figures_(make_list("figures", {tr("Figure"), tr("Total"), tr("Best"), {}}, {1, 2})),
      achievements_(make_list("achievements", {tr("Achievement"), tr("Earned"), tr("For")}, {})) {
  name_->setObjectName("profile_name");
  record_->setObjectName("record");
  auto* top = new QHBoxLayout;
  top->addWidget(name_);
  top->addWidget(record_, 1);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->addLayout(top);
  column->addWidget(achievements_);
  column->addWidget(figures_);
  setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
}

void ProfileView::show_profile(const Profile* profile) {
  figures_->clear();
  achievements_->clear();
  if (profile == nullptr) {
    name_->clear();
    record_->clear();
    return;
  }
  name_->setText(to_qt(profile->name));
  record_->setText(tr("%1 · %2 won, %3 drawn, %4 lost")
                       .arg(rating_text(*profile))
                       .arg(profile->wins)
                       .arg(profile->draws)
                       .arg(profile->losses));
  for (const auto& [figure, total, best] : profile->figures) {
    add_row(*figures_, {to_qt(figure).replace('_', ' '), number_text(total), number_text(best)});
  }
  for (const auto& [goal, progress, earned_at] : profile->achievements) {
    const QString state =
        earned_at.empty() ? tr("%1 of %2").arg(number_text(progress), number_text(goal.at_least))
                          : "★ " + local_time(earned_at, false);
    add_row(*achievements_, {to_qt(goal.name), state, to_qt(goal.description)});
  }
  achievements_->setVisible(!profile->achievements.empty() || profile->figures.empty());
  figures_->setVisible(!profile->figures.empty());
}

}  // namespace elsewhen::ide
