#pragma once

#include <stdexcept>
#include <string>

#include <QAbstractItemModelTester>
#include <QTest>
#include <QTreeView>

#include "ide/review_panel.h"

#include "support/desk.h"

namespace elsewhen::ide {

/// An action review, whose rows are found by their words.
class Review : public test::Desk {
protected:
  void show_panel() {
    panel = &show<ReviewPanel>({320, 400});
    view = &test::child<QTreeView>(*panel, "review");
    new QAbstractItemModelTester(view->model(),
                                 QAbstractItemModelTester::FailureReportingMode::Fatal, panel);
  }

  QModelIndexList rows(const QString& part) const {
    return view->model()->match(view->model()->index(0, 0), Qt::DisplayRole, part, -1,
                                Qt::MatchContains | Qt::MatchRecursive);
  }

  QModelIndex row(const QString& part) const {
    const QModelIndexList found = rows(part);
    if (found.empty()) {
      throw std::runtime_error("no row says " + part.toStdString());
    }
    return found.front();
  }

  void click(const QModelIndex& index) {
    view->scrollTo(index);
    QTest::mouseClick(view->viewport(), Qt::LeftButton, {}, view->visualRect(index).center());
    settle();
  }

  /// The rows under one that can be seen without unfolding, indented by their depth.
  std::string unfolded(const QModelIndex& parent, const std::string& indent = "") const {
    std::string lines;
    for (int at = 0; view->isExpanded(parent) && at < view->model()->rowCount(parent); ++at) {
      const QModelIndex index = view->model()->index(at, 0, parent);
      lines +=
          indent + index.data().toString().toStdString() + '\n' + unfolded(index, indent + ' ');
    }
    return lines;
  }

  std::string current() const { return view->currentIndex().data().toString().toStdString(); }

  ReviewPanel* panel = nullptr;
  QTreeView* view = nullptr;
};

}  // namespace elsewhen::ide
