#include <algorithm>

#include <QAbstractItemView>
#include <QLabel>
#include <QMenu>
#include <QStatusBar>

#include "ide/inspector_panel.h"

#include "panel_reader.h"

namespace elsewhen::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

/// Red sees neither the spies, nor Blue's plot, nor what Blue chooses. With a plot of 0 the spies
/// lie still, so that the world's phases differ too.
constexpr const char* spies = R"(
game.players { "red", "blue" }
game.setup(function(world)
  local gate, yard = world:place("gate", { x = 1, y = 1 }), world:place("yard", { x = 2, y = 1 })
  for y = 2, 6 do world:place("road" .. y, { x = 1, y = y }) end
  world:thing("guard", { type = "guard", location = gate, owner = "red" })
  for _, name in ipairs { "mole", "rat" } do
    world:thing(name, { type = "spy", location = yard, cunning = world:random(1, 1000) })
  end
  world:get("blue").plot, world:get("red").gold = 0, 0
end)
game.facade("fog", "Spies and plots are unseen.", function(_, world)
  world:hide(world:all("spy"))
  world:hide(world:get("blue"), "plot")
end, { on = { name = "red" } })
game.action("scheme", "Grow in cunning.", function(spy, world)
  for _ = 1, world:get("blue").plot do spy.cunning = spy.cunning + 1 end
end)
game.rule("scheme", { on = "spy", when = { "turn_start", "turn_end" }, actions = { "scheme" } })
game.modifier("rumour", "A plot is worth gold.", {
  stat = "gold",
  value = function(_, world, _, gold) return gold and gold + (world:get("blue").plot or 0) end,
})
game.action("dig", "Find gold.", function(player, world)
  player.gold = player.gold + 1
  world:end_turn()
end)
game.action("plot", "Plot.", function(player, world, depth)
  player.plot = depth
  world:end_turn()
end)
game.move("dig", { on = { name = "red" }, actions = { "dig" } })
game.move("plot", {
  on = { name = "blue" }, secret = true, actions = { "plot" },
  choices = function() return { 0, 1, 2, 3 } end,
  notation = function(_, _, depth) return "plot " .. depth end,
})
)";

class Views : public PanelReader {
protected:
  /// All the words of the visible widgets, with their tooltips and the rows that are out of view.
  std::vector<std::string> words() const {
    std::vector<std::string> lines = timeline(true);
    lines.push_back(window->statusBar()->currentMessage().toStdString());
    for (const QWidget* widget : QApplication::allWidgets()) {
      if (!widget->isVisible()) {
        continue;
      }
      lines.push_back((widget->property("text").toString() + widget->toolTip()).toStdString());
      if (const auto* view = qobject_cast<const QAbstractItemView*>(widget);
          view != nullptr && !view->inherits("QHeaderView")) {
        std::ranges::copy(rows_of(*view), std::back_inserter(lines));
      }
    }
    std::ranges::sort(lines);
    return lines;
  }

  struct Sight {
    std::vector<std::string> words;
    QImage pixels;
  };

  /// Goes through the window as Red, and notes all that it shows on the way.
  std::vector<Sight> tour() {
    std::vector<Sight> sights;
    const auto look = [&] {
      wait_until([this] { return !find<QWidget>("busy").isVisible(); });
      // A board that is shown anew has nothing in motion.
      find<QWidget>("across").hide();
      find<QWidget>("across").show();
      settle();
      sights.push_back({words(), window->grab().toImage()});
    };
    const auto walk = [&](Qt::Key key, Qt::KeyboardModifiers modifiers, int steps) {
      for (int step = 0; step < steps; ++step) {
        if (QWidget* focus = window->focusWidget()) {
          focus->clearFocus();
        }
        press(key, modifiers);
        look();
      }
    };
    select("mole", "cunning");
    click("chart_stat");
    click("calendar_stat");
    press(Qt::Key_W);
    go_to("main");
    choose("View as Red");
    look();
    walk(Qt::Key_Up, {}, 4);
    walk(Qt::Key_Down, Qt::ShiftModifier, 5);
    go_to("main@3.2");
    press(Qt::Key_Escape);
    look();
    for (const auto& [entity, key] : {std::pair("blue", "plot"), std::pair("red", "gold")}) {
      go_to("4");
      select(entity, key);
      walk(Qt::Key_W, {}, 1);
      Q_EMIT cursor().chart_wanted(EntityId(entity), key);
      look();
    }
    for (const char* panel : {"Rules", "Code", "Compare", "SQL", "Console", "Problems"}) {
      window->show_panel(panel);
      look();
    }
    press(Qt::Key_K, Qt::ControlModifier);
    type("o");
    sights.push_back({words(), {}});
    press(Qt::Key_Escape);
    activate();
    return sights;
  }
};

TEST_F(Views, MatchesThatDifferOnlyInSecretsLookAlike) {
  std::vector<std::vector<Sight>> tours;
  std::vector<std::vector<std::string>> truths;
  // In the first, the two branches reach the same position.
  for (const int seed : {1, 2}) {
    QSettings().clear();
    open_match(
        spies,
        [seed](Match& match, const Moment& start) {
          const Moment dug = match.play(start, {"dig"}).end;
          match.play(dug, {seed == 1 ? "plot 0" : "plot 3", "dig", "plot 0", "dig"});
          match.play(dug, {seed == 1 ? "plot 0" : "plot 1"}, {.branch = "other"});
        },
        seed);
    truths.push_back(timeline(true));
    tours.push_back(tour());
    EXPECT_THAT(timeline(), Contains("2 ?"));
    EXPECT_THAT(problems(), IsEmpty());
    window.reset();
  }
  EXPECT_THAT(truths[0], Contains(HasSubstr("The same position")));
  EXPECT_THAT(truths[1], Contains(HasSubstr("plot 3")));
  for (std::size_t step = 0; step < tours[0].size(); ++step) {
    std::vector<std::string> telling;
    std::ranges::set_symmetric_difference(tours[0][step].words, tours[1][step].words,
                                          std::back_inserter(telling));
    EXPECT_THAT(telling, IsEmpty()) << "at step " << step;
    EXPECT_TRUE(tours[0][step].pixels == tours[1][step].pixels) << "at step " << step;
    EXPECT_THAT(tours[0][step].words, Not(Contains(HasSubstr("mole")))) << "at step " << step;
  }
}

TEST_F(Views, AViewerPlaysAsksWhyAndLeavesTheView) {
  open_match(spies, [](Match& match, const Moment& start) {
    match.play(start, {"dig", "plot 2"});
  });
  select("red", "gold");
  click("view_as_entity");
  EXPECT_EQ(find<QLabel>("viewer").text(), "Viewing as Red");
  EXPECT_EQ(get("blue", "plot"), nil);

  select("red", "gold");
  EXPECT_FALSE(find<QWidget>("edit_stat").isEnabled());
  click("why_button");
  EXPECT_EQ(cursor().moment().turn, Turn(1));
  EXPECT_THAT(find<ide::InspectorPanel>().answer().toStdString(), HasSubstr("0 → 1"));

  go_to("main");
  cursor().play("dig");
  settle();
  EXPECT_FALSE(cursor().offer().value().may_decide);
  cursor().play("plot 1");
  settle();
  EXPECT_EQ(here(), "main@3");

  window->problems().add({"the mole failed"});
  EXPECT_THAT(words(), Not(Contains(HasSubstr("mole"))));
  window->show_panel("SQL");
  press(Qt::Key_Space);
  EXPECT_EQ(cursor().viewer(), std::nullopt);
  EXPECT_FALSE(find<QWidget>("view_banner").isVisible());
  EXPECT_EQ(get("blue", "plot"), Value(2));
}

TEST_F(Views, TheListOffersPlayersCharactersAndWhatAFacadeIsOn) {
  open_fair();
  auto& menu = find<QMenu>("viewers");
  menu.popup({});
  QStringList titles;
  for (const QAction* item : menu.actions()) {
    titles << item->text().toLower();
  }
  EXPECT_EQ(titles.join(','), "everything,,red,blue,,guild,walker");
  menu.actions().back()->trigger();
  menu.close();
  settle();
  EXPECT_EQ(cursor().frame()->viewer, EntityId("walker"));
  EXPECT_EQ(get("red", "bid"), nil);
}

TEST_F(Views, TheTimelineTellsAnswersSealsPhasesAndCheckpoints) {
  open_fair();
  EXPECT_THAT(timeline(), ElementsAre("main", "0 set-up round 1 · bidding", "1 bid 1", "bid 2",
                                      "Shake hands haggling"));
  const std::vector<std::string> tooltips = timeline(true);
  EXPECT_THAT(tooltips.at(3), HasSubstr("Sealed"));
  EXPECT_THAT(tooltips.at(4), testing::AllOf(HasSubstr("answer to"), HasSubstr("checkpoint")));

  // Blue chooses first, so the move waits in a note.
  choose("View as Blue");
  cursor().play("bid 2");
  settle();
  EXPECT_THAT(cursor().offer().value().players, ElementsAre(EntityId("red")));
  EXPECT_THAT(cursor().document().notes_on(BranchId(1)), IsEmpty());
}

}  // namespace
}  // namespace elsewhen::test
