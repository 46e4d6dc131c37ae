#pragma once

#include <optional>

#include <QComboBox>
#include <QTest>

#include "support/desk.h"

namespace elsewhen::test {

/// `count` is the turn, and `tens` is a tenth of it, rounded down.
inline constexpr const char* counter = R"(
game.setup(function(world)
  world.globals.count = 0
  world.globals.tens = 0
  world:thing("a.b", { colour = "<red>", ["c.d"] = 7 })
end)
game.action("count", "Count.", function(_, world)
  world.globals.count = world.globals.count + 1
  world.globals.tens = world.globals.count // 10
end)
game.rule("count", { actions = { "count" } })
)";

/// What the tests of the chart and of the calendar share.
class StatPanel : public Desk {
protected:
  /// Makes a branch on which the count is another from that moment on.
  void fork(const char* moment, const Value& count, int turns) {
    go(moment);
    cursor->edit({{world_entity, "count", count}});
    cursor->run(turns);
    settle();
  }
  void click(QWidget* widget, const std::optional<QPoint>& at) {
    QTest::mouseClick(widget, Qt::LeftButton, {}, at.value());
    settle();
  }
  void type(QComboBox& picker, const QString& text) {
    picker.clearEditText();
    QTest::keyClicks(&picker, text);
    QTest::keyClick(&picker, Qt::Key_Return);
    settle();
  }
};

}  // namespace elsewhen::test
