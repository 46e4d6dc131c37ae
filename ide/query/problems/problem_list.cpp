#include "problem_list.h"

#include <algorithm>
#include <utility>

#include <QAbstractListModel>
#include <QClipboard>
#include <QGuiApplication>
#include <QPainter>
#include <QStyledItemDelegate>

#include "ide/controls.h"
#include "ide/theme.h"

#include "row_choice.h"

namespace elsewhen::ide {
namespace {

QString source_of(const Problem& problem) {
  return problem.line > 0 ? problem.file + ":" + QString::number(problem.line) : problem.file;
}

QString place_of(const Problem& problem) {
  QStringList parts;
  if (problem.spot == Problem::Spot::source) {
    parts << source_of(problem);
  } else if (problem.spot != Problem::Spot::none) {
    parts << (problem.spot == Problem::Spot::query ? QObject::tr("SQL") : QObject::tr("Console"));
  }
  if (problem.moment) {
    parts << QObject::tr("turn %1").arg(problem.moment->turn.number);
  }
  return parts.join(" · ");
}

/// Without the place, which stands beside it. A very long one is cut; copying gives all of it.
QString sentence_of(const Problem& problem) {
  constexpr qsizetype longest = 600;
  QString text = problem.text;
  if (const QString place = source_of(problem) + ": "; text.startsWith(place)) {
    text.remove(0, place.size());
  }
  text = text.simplified();
  return text.size() > longest ? text.left(longest) + "…" : text;
}

class ProblemModel : public QAbstractListModel {
public:
  ProblemModel(Problems& problems, QObject* parent)
      : QAbstractListModel(parent), problems_(&problems) {
    connect(&problems, &Problems::about_to_change, this, [this] { beginResetModel(); });
    connect(&problems, &Problems::changed, this, [this] { endResetModel(); });
  }

  const Problem& at(int row) const { return problems_->all().at(static_cast<std::size_t>(row)); }

  int rowCount(const QModelIndex& parent) const override {
    return parent.isValid() ? 0 : static_cast<int>(problems_->all().size());
  }

  QVariant data(const QModelIndex& index, int role) const override {
    return index.isValid() && role == Qt::DisplayRole ? at(index.row()).text : QVariant();
  }

private:
  Problems* problems_;
};

class ProblemLine : public QStyledItemDelegate {
public:
  ProblemLine(const ProblemModel& model, QListView& list)
      : QStyledItemDelegate(&list), model_(&model), list_(&list) {}

  QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
    const Problem& problem = model_->at(index.row());
    const QRect row(0, 0, list_->viewport()->width(), 10'000);
    const QRect needed = option.fontMetrics.boundingRect(text_area(row, place(option, problem)),
                                                         wrapping(problem), sentence_of(problem));
    return {row.width(), needed.height() + 2 * padding};
  }

  void paint(QPainter* painter, const QStyleOptionViewItem& option,
             const QModelIndex& index) const override {
    const Theme& theme = theme_of(option.palette);
    const Problem& problem = model_->at(index.row());
    const QRect row = option.rect;
    painter->save();
    if (option.state.testFlag(QStyle::State_Selected)) {
      painter->fillRect(row, theme.selected);
    } else if (option.state.testFlag(QStyle::State_MouseOver)) {
      painter->fillRect(row, theme.raised);
    }
    painter->setPen(theme.line);
    painter->drawLine(row.bottomLeft(), row.bottomRight());

    const int middle = row.top() + padding + option.fontMetrics.height() / 2;
    const QRect badge(row.left() + 10, middle - 7, 14, 14);
    painter->setRenderHint(QPainter::Antialiasing);
    painter->setPen(Qt::NoPen);
    painter->setBrush(theme.bad);
    painter->drawEllipse(badge);
    painter->fillRect(badge.x() + 6, badge.y() + 3, 2, 5, theme.panel);
    painter->fillRect(badge.x() + 6, badge.y() + 9, 2, 2, theme.panel);

    const QString where = place(option, problem);
    painter->setPen(theme.text);
    painter->drawText(text_area(row, where), wrapping(problem), sentence_of(problem));
    painter->setPen(theme.accent);
    painter->drawText(row.adjusted(0, padding, -10, 0), Qt::AlignRight, where);
    painter->restore();
  }

private:
  static constexpr int padding = 6;

  /// A long path has no space to break at.
  static int wrapping(const Problem& problem) {
    constexpr qsizetype longest_word = 50;
    const QStringList words = sentence_of(problem).split(' ');
    const bool fits =
        std::ranges::all_of(words, [](const QString& word) { return word.size() <= longest_word; });
    return fits ? Qt::TextWordWrap : Qt::TextWrapAnywhere;
  }

  QString place(const QStyleOptionViewItem& option, const Problem& problem) const {
    return option.fontMetrics.elidedText(place_of(problem), Qt::ElideLeft,
                                         list_->viewport()->width() / 3);
  }

  QRect text_area(const QRect& row, const QString& place) const {
    return row.adjusted(32, padding, -24 - list_->fontMetrics().horizontalAdvance(place), 0);
  }

  const ProblemModel* model_;
  QListView* list_;
};

}  // namespace

ProblemList::ProblemList(Problems& problems) : problems_(&problems) {
  auto* rows = new ProblemModel(problems, this);
  setObjectName("problems");
  setAccessibleName(tr("Problems"));
  setModel(rows);
  setItemDelegate(new ProblemLine(*rows, *this));
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setVerticalScrollMode(ScrollPerPixel);
  viewport()->setAttribute(Qt::WA_Hover);
  const auto choose = [this, rows](int row) {
    const Problem problem = rows->at(row);  // Whoever answers may change the list.
    Q_EMIT chosen(problem);
  };
  offer_rows(*this, choose,
             [this] { QGuiApplication::clipboard()->setText(currentIndex().data().toString()); });

  // Showing a row measures all of them, so a burst of problems leads only to its last.
  connect(&problems, &Problems::reported, this,
          [this](const Problem& problem) { latest_ = problem.text; });
  connect(&problems, &Problems::reported, this, &ProblemList::show_latest, Qt::QueuedConnection);
}

void ProblemList::show_latest() {
  const std::vector<Problem>& all = problems_->all();
  const auto found = std::ranges::find(all, std::exchange(latest_, {}), &Problem::text);
  if (found != all.end()) {
    setCurrentIndex(model()->index(static_cast<int>(found - all.begin()), 0));
  }
}

void ProblemList::resizeEvent(QResizeEvent* event) {
  QListView::resizeEvent(event);
  scheduleDelayedItemsLayout();
}

void ProblemList::paintEvent(QPaintEvent* event) {
  QListView::paintEvent(event);
  if (problems_->all().empty()) {
    QPainter painter(viewport());
    paint_hint(painter, viewport()->rect(), palette(), tr("No problems"),
               tr("If a card, a query or a file fails, it is listed here, and a click leads to "
                  "the spot."));
  }
}

}  // namespace elsewhen::ide
