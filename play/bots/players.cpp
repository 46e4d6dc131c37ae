#include "elsewhen/players.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/dice.h"
#include "elsewhen/error.h"
#include "elsewhen/standings.h"
#include "elsewhen/stats.h"

namespace elsewhen {

Chooser random_player() {
  return [](Referee& referee) {
    Hash key =
        hash_value(referee.world().get(world_entity, keys::seed), hash_text("random player"));
    key = hash_number(static_cast<std::uint64_t>(referee.turn().number), key);
    Draw draw(key, referee.decisions_this_turn());
    return referee.random_move(
        [&draw](std::size_t size) { return std::exchange(draw, draw.part(0)).index(size); });
  };
}

Chooser player_named(const std::string& name) {
  if (name != "random") {
    throw unknown_name("kind of player called", name, {"random"});
  }
  return random_player();
}

Chooser seat_players(const std::vector<std::string>& names, std::size_t seats) {
  std::vector<Chooser> seated(names.size());
  std::ranges::transform(names, seated.begin(), player_named);
  if (seated.size() <= 1) {
    return seated.empty() ? random_player() : seated.front();
  }
  if (seated.size() != seats) {
    throw Error(ErrorKind::bad_request,
                fmt::format("{} players were named, but the game seats {}", names.size(), seats),
                {.advice = "Name one for each seat, or one for all."});
  }
  return [seated](Referee& referee) {
    const std::vector<EntityId> players = players_of(referee.world());
    const auto seat = std::ranges::find(players, player_to_move(referee.world())) - players.begin();
    return seated.at(static_cast<std::size_t>(seat))(referee);
  };
}

}  // namespace elsewhen
