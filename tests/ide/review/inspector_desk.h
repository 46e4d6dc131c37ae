#pragma once

#include <algorithm>

#include <QAbstractButton>
#include <QAbstractItemModelTester>
#include <QLineEdit>
#include <QTableView>
#include <QTest>

#include "ide/inspector_panel.h"

#include "farm.h"
#include "support/desk.h"
#include "support/games.h"

namespace elsewhen::ide {

/// An inspector that shows the fox of the farm.
class Inspector : public test::Desk {
protected:
  void inspect(std::int64_t turns, const Settings& settings = {}) {
    start(test::lua_game(test::farm), turns, settings);
    show_panel();
  }

  void show_panel() {
    cursor->select_entity(fox);
    panel = &show<InspectorPanel>({320, 500});
    view = &test::child<QTableView>(*panel, "stats");
    new QAbstractItemModelTester(view->model(),
                                 QAbstractItemModelTester::FailureReportingMode::Fatal, panel);
  }

  void click(QPoint at) {
    QTest::mouseClick(view->viewport(), Qt::LeftButton, {}, at);
    settle();
  }

  void press(const char* button) {
    QTest::mouseClick(&test::child<QAbstractButton>(*panel, button), Qt::LeftButton);
    settle();
  }

  QLineEdit& open_editor(const Key& key) {
    click(panel->value_area(key).center());
    QTest::mouseDClick(view->viewport(), Qt::LeftButton, {}, panel->value_area(key).center());
    return test::child<QLineEdit>(*panel, "stat_field");
  }

  void type(const Key& key, const QString& text) {
    QTest::keyClicks(&open_editor(key), text + '\r');
    settle();
  }

  QModelIndex cell(const QString& text) const {
    return view->model()->match(view->model()->index(0, 1), Qt::DisplayRole, text).value(0);
  }

  std::ptrdiff_t edits() const {
    return std::ranges::count(cursor->frame()->turn->moves, MoveKind::edit, &Move::kind);
  }
  std::string answer() const { return panel->answer().toStdString(); }

  const EntityId fox{"fox"};
  InspectorPanel* panel = nullptr;
  QTableView* view = nullptr;
};

}  // namespace elsewhen::ide
