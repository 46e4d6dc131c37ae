#include "elsewhen/game_on_map.h"

#include <utility>

#include "elsewhen/bundle.h"
#include "elsewhen/map_world.h"
#include "elsewhen/saved_board.h"
#include "elsewhen/saved_map.h"

namespace elsewhen {
namespace {

constexpr std::string_view map_art_folder = "art/map/";

RuleSource without_board(RuleSource source) {
  source.files.erase(std::string(board_file));
  return source;
}

}  // namespace

std::shared_ptr<const Rulebook> game_on_map(const Rulebook& game, const MapFile& map,
                                            const GameHost& host) {
  EntitySet players;
  for (const Seat& seat : game.seats(game.choose_options({}))) {
    players.insert(EntityId(seat.player));
  }
  RuleSource source = without_board(game.source());
  source.files[std::string(map_file)] = write_saved_map(world_of(map, players));
  for (const auto& [path, bytes] : map.art) {
    source.files[path] = bytes;
  }
  return load_revised_game(std::move(source), {}, host);
}

std::shared_ptr<const Rulebook> game_on_map_of(const RuleSource& other,
                                               std::shared_ptr<const Rulebook> game,
                                               const GameHost& host) {
  if (game->map() || !other.files.contains(std::string(map_file))) {
    return game;
  }
  RuleSource source = without_board(game->source());
  for (const auto& [path, bytes] : other.files) {
    if (path == map_file || path.starts_with(map_art_folder)) {
      source.files[path] = bytes;
    }
  }
  return load_stored_game(source, host);
}

std::filesystem::path empty_game() {
  return bundle_folder() / "templates" / "empty";
}

}  // namespace elsewhen
