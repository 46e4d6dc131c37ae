#pragma once

#include <functional>
#include <string>
#include <vector>

#include <QTableView>
#include <QTreeView>

#include "ide/review_panel.h"
#include "ide/timeline_view.h"

#include "support/games.h"
#include "user.h"

namespace elsewhen::test {

/// The walker takes two turns to each next place. Both players bid at once, and then Red is asked.
inline constexpr const char* fair = R"(
game.players { "red", "blue" }
game.setup(function(world)
  world.globals.round, world.globals.phase = 1, "bidding"
  local inn, ford, fair = world:place("inn"), world:place("ford"), world:place("fair")
  world:portal(inn, ford, { length = 2 })
  world:portal(ford, fair, { length = 2 })
  world:character("guild")
  world:join(world:thing("walker", { type = "walker", age = 30, location = inn }), "guild")
end)
game.action("open", "All bid.", function(_, world) world:together() end)
game.rule("open", { when = "turn_start", actions = { "open" } })
game.action("bid", "Bid.", function(player, _, amount) player.bid = amount end)
game.move("bid", {
  actions = { "bid" },
  choices = function() return { 1, 2 } end,
  notation = function(_, _, amount) return "bid " .. amount end,
})
game.action("offer", "Ask Red.", function(_, world)
  world.globals.phase = "haggling"
  world:ask("red", { text = "Deal?", choices = { { "yes", "Shake hands" }, "no" }, card = "close" })
end)
game.rule("offer", { when = "revealed", actions = { "offer" } })
game.action("close", "End the turn.", function(_, world)
  world.globals.phase = "bidding"
  world:checkpoint()
  world:end_turn()
end)
game.action("yawn", "Grow tired.", function(walker) walker.tired = true end)
game.rule("yawn", { on = "walker", watch = { "location", within = 1 }, actions = { "yawn" } })
game.facade("blinkers", "The walker sees no bids.", function(_, world)
  world:hide(world.players, "bid")
end, { on = "walker" })
)";

inline void add_rows(std::vector<std::string>& lines, const QAbstractItemModel& model,
                     const QModelIndex& parent = {}) {
  for (int row = 0; row < model.rowCount(parent); ++row) {
    QStringList cells;
    for (int column = 0; column < model.columnCount(parent); ++column) {
      cells << model.index(row, column, parent).data().toString();
    }
    lines.push_back(cells.join('|').toStdString());
    add_rows(lines, model, model.index(row, 0, parent));
  }
}

/// A user who opens a match that has been played, and reads the rows of its panels.
class PanelReader : public User {
protected:
  void open_match(const char* game, const std::function<void(Match&, const Moment&)>& play,
                  std::int64_t seed = 1) {
    const std::filesystem::path file = folder.write(std::to_string(seed) + "/match.db", "");
    {
      Match match = Match::create(file, true);
      play(match, match.start(lua_game(game), {.seed = seed}));
    }
    launch();
    open(file);
    cursor().view_as(std::nullopt);
    settle();
  }

  void open_fair() {
    open_match(fair, [](Match& match, const Moment& start) {
      match.play(start, {"bid 1", "bid 2", "answer yes"});
    });
  }

  void select(const char* entity, const char* key = "") {
    cursor().select_entity(EntityId(entity), key);
    settle();
  }

  static std::vector<std::string> rows_of(const QAbstractItemView& view) {
    std::vector<std::string> lines;
    add_rows(lines, *view.model());
    return lines;
  }
  std::vector<std::string> stats() const { return rows_of(find<QTableView>("stats")); }
  QTreeView& review() const { return *find<ide::ReviewPanel>().findChild<QTreeView*>(); }

  std::vector<std::string> timeline(bool tooltips = false) const {
    const auto& tree = find<ide::TimelineView>();
    std::vector<std::string> lines;
    for (int y = 4; y < tree.viewport()->height(); y += 4) {
      const std::string text =
          (tooltips ? tree.description_at({40, y}) : tree.text_at({40, y})).toStdString();
      if (!text.empty() && (lines.empty() || lines.back() != text)) {
        lines.push_back(text);
      }
    }
    return lines;
  }
};

}  // namespace elsewhen::test
