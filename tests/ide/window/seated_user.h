#pragma once

#include <QLabel>

#include "ide/seats.h"

#include "support/games.h"
#include "user.h"

namespace elsewhen::test {

/// The holder has the ace, and may show it. The guesser then says whether it is the ace. If it was
/// not shown, even the right guess mostly loses.
inline constexpr const char* ace = R"(
game.players { "holder", "guesser" }
game.setup(function(world)
  world:pile("deck", "closed")
  world:pile("hand", "owner", { owner = "holder" })
  for rank = 1, 4 do world:thing("card" .. rank, { rank = rank, location = rank == 1 and "hand" or "deck" }) end
  world:get("holder").bot = bot
end)
game.action("say", "Say it.", function(player, world, word)
  if word == "hint" then world:reveal(world:top("hand")) end
  if player.name == "holder" then
    player.luck = word == "play" and 3 or 0
    return world:end_turn()
  end
  local is_right = (word == "ace") == (world:top("hand").rank == 1)
  world:win(world.players[is_right and world:random(1, 4) > world.players[1].luck and 2 or 1])
end)
game.move("say", {
  choices = function(player)
    return player.name == "holder" and { "play", "hint" } or { "ace", "other" }
  end,
  notation = function(_, _, word) return word end,
  actions = { "say" },
})
)";

/// A user who plays a match that is under way.
class SeatedUser : public User {
protected:
  /// Opens a match of the game in which those moves have been made.
  void sit_down(const std::string& game, const std::vector<std::string>& moves = {}) {
    {
      Match match = Match::create(file, true);
      const Moment start = match.start(lua_game(game), {});
      if (!moves.empty()) {
        match.play(start, moves);
      }
    }
    open(file);
    cursor().seats().set_pace({});
  }

  void play(const char* move) {
    cursor().play(move);
    settle();
  }

  std::string text_of(const char* label) const { return find<QLabel>(label).text().toStdString(); }
  bool shows(const char* name) const {
    const QWidget* widget = window->findChild<QWidget*>(name);
    return widget != nullptr && widget->isVisible();
  }

  std::filesystem::path file = folder / "match.db";
};

}  // namespace elsewhen::test
