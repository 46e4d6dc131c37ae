#include "sgf_hooks.h"

#include "elsewhen/error.h"
#include "elsewhen/standings.h"

namespace elsewhen {

bool has_sgf_format(const Rulebook& rules) {
  return format_hook(rules, sgf_format, "places") != nullptr;
}

EntityId player_of_colour(const World& world, std::string_view colour) {
  const std::vector<EntityId> players = players_of(world);
  if (players.size() != 2) {
    throw Error(ErrorKind::bad_request, "SGF needs a game of two players");
  }
  return colour == "B" ? players.front() : players.back();
}

SgfBoard::SgfBoard(Referee& referee) {
  for (const auto& [point, place] : ask_format(referee, sgf_format, "places")) {
    places_.emplace(to_label(point), to_label(place));
    points_.emplace(to_label(place), to_label(point));
  }
}

std::string SgfBoard::place(std::string_view point) const {
  const auto found = places_.find(point);
  return found == places_.end() ? "" : found->second;
}

std::string SgfBoard::point(std::string_view place) const {
  const auto found = points_.find(place);
  return found == points_.end() ? "" : found->second;
}

}  // namespace elsewhen
