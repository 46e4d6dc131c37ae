#pragma once

#include <algorithm>
#include <string>

#include <QAbstractButton>
#include <QLabel>
#include <QTest>

#include "ide/code_panel.h"

#include "support/desk.h"
#include "support/games.h"

namespace elsewhen::ide {

/// A Code panel on a game of two files in a folder, six turns into a match.
class Code : public test::Desk {
protected:
  static constexpr const char* script = R"(local game = require "elsewhen"
require "cards.extra"
game.option("pace", 1, "How fast.")
game.setup(function(world) world:thing("pot", { type = "jar", coins = 0 }) end)
game.action("save", "Put a coin in.", function(self, world)
  self.coins = self.coins + (world.turn >= 99 and 10 or 1)
end)
game.rule("saving", { on = "jar", actions = { "save", "spill" } })
)";

  static constexpr const char* extra = R"(local game = require "elsewhen"
game.action("spill", "Count a spill.", function(self) self.spills = (self.spills or 0) + 1 end)
)";

  /// The script with a part replaced.
  static std::string with(const char* old_text, const char* new_text) {
    return QString(script).replace(old_text, new_text).toStdString();
  }

  void SetUp() override {
    game_folder = folder.write("game/game.lua", script).parent_path();
    folder.write("game/cards/extra.lua", extra);
    begin(load_game(*game_folder), 6);
  }

  void begin(const std::shared_ptr<const Rulebook>& game, std::int64_t turns) {
    start(game, turns);
    panel = &show<CodePanel>({720, 440});
    editor = &test::child<QWidget>(*panel, "code");
    QObject::connect(cursor.get(), &Cursor::comparison_wanted,
                     [this](const Moment& left, const Moment& right) {
                       compared = document->name(left) + " " + document->name(right);
                     });
  }

  void rewrite(const char* old_text, const char* new_text) {
    ASSERT_TRUE(panel->text().contains(old_text));
    panel->set_text(panel->text().replace(old_text, new_text));
  }

  void click(const char* button) {
    test::child<QAbstractButton>(*panel, button).click();
    settle();
  }

  std::string label(const char* name) const {
    return test::child<QLabel>(*panel, name).text().toStdString();
  }

  std::string on_disk() const { return test::bytes_of(folder / "game/game.lua"); }

  void wait_for_code(const char* file_name, const char* part) {
    test::wait_until([&] {
      const auto& files = cursor->frame()->game->source.files;
      return files.contains(file_name) && files.at(file_name).find(part) != std::string::npos;
    });
    settle();
  }

  std::ptrdiff_t edits() const {
    return std::ranges::count(cursor->frame()->turn->moves, MoveKind::edit, &Move::kind);
  }

  CodePanel* panel = nullptr;
  QWidget* editor = nullptr;
  QString compared;
};

}  // namespace elsewhen::ide
