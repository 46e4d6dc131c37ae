#include "library_entry.h"

#include <algorithm>
#include <set>

#include "elsewhen/error.h"
#include "elsewhen/figures.h"
#include "elsewhen/players.h"
#include "elsewhen/result_name.h"
#include "elsewhen/standings.h"

#include "ratings.h"

namespace elsewhen {
namespace {

bool is_bots_name(const std::string& name) {
  try {
    return name == adaptive_bot || static_cast<bool>(player_named(name));
  } catch (const Error&) {
    return false;
  }
}

PlayedSeat seat_of(const World& world, const Lineup::Entrant& entrant, const Standing& standing) {
  const EntityId& player = entrant.player;
  const Value& team = world.get(player, keys::team);
  PlayedSeat seat{.player = player.str(),
                  .name = entrant.name,
                  .is_bot = !entrant.bot.empty(),
                  .team = team.is_nil() ? "" : to_label(team),
                  .rank = standing.rank.value_or(0),
                  .score = standing.score.as_real()};
  if (!seat.is_bot && !seat.name.empty() && is_bots_name(seat.name)) {
    seat.name += " (guest)";  // Or anyone could play in a bot's name.
  }
  if (seat.is_bot && is_bots_name(entrant.bot)) {
    seat.fixed_rating = known_rating(entrant.bot);
  }
  if (const Value& figures = world.get(world_entity, figures_key); figures.is(ValueType::map)) {
    for (const auto& [figure, description] : figures.as_map()) {
      const Value& value = world.get(player, figure_key(figure.as_text()));
      seat.figures[to_label(figure)] = value.is_nil() ? 0 : value.as_real();
    }
  }
  return seat;
}

void set_outcomes(PlayedMatch& match) {
  for (PlayedSeat& seat : match.seats) {
    if (seat.rank != 1) {
      continue;
    }
    const bool is_shared = std::ranges::any_of(match.seats, [&seat](const PlayedSeat& other) {
      return other.rank == 1 && !are_one_side(seat, other);
    });
    seat.outcome = is_shared ? PlayedSeat::Outcome::draw : PlayedSeat::Outcome::win;
  }
}

bool was_played_straight_through(const History& history, BranchId branch) {
  const std::vector<Branch> branches = history.branches();
  const auto is_a_rewind = [](const Branch& each) {
    return each.fork && each.made_by != MadeBy::review;
  };
  if (branch != played_line || std::ranges::any_of(branches, is_a_rewind)) {
    return false;
  }
  for (Turn turn(0); turn <= branches.front().tip.turn; turn = turn.next()) {
    if (std::ranges::count(history.moves(branch, turn), MoveKind::edit, &Move::kind) > 0) {
      return false;
    }
  }
  return true;
}

std::string why_unrated(const History& history, BranchId branch, const Lineup& lineup,
                        const std::vector<PlayedSeat>& seats) {
  if (!lineup.is_rated) {
    return "it was for practice";
  }
  if (!was_played_straight_through(history, branch)) {
    return "it was rewound or edited";
  }
  std::set<std::string> names;
  for (const PlayedSeat& seat : seats) {
    if (!seat.name.empty() && !seat.fixed_rating && !names.insert(seat.name).second) {
      return seat.name + " had several seats";
    }
  }
  const bool has_rivals = std::ranges::any_of(seats, [&seats](const PlayedSeat& seat) {
    return std::ranges::any_of(seats, [&seat](const PlayedSeat& other) {
      return !seat.name.empty() && !other.name.empty() && !are_one_side(seat, other);
    });
  });
  return has_rivals ? "" : "no two named players were rivals in it";
}

}  // namespace

LibraryEntry entry_of(Match& match, BranchId branch) {
  const History& history = match.history();
  const Moment tip = history.branch(branch).tip_moment();
  const Lineup lineup = lineup_of(match.history());
  const World& world = match.world_at(tip);
  LibraryEntry entry{{.identity = lineup_id(history) + to_hex(world.hash()),
                      .game = match.shelf().source(rules_version(world)).name,
                      .branch = history.branch(branch).label.name,
                      .result = result_name(world.get(world_entity, keys::result)),
                      .turns = tip.turn.number,
                      .is_hosted = lineup.is_hosted}};
  for (const Standing& standing : standings_of(world)) {
    const auto entrant =
        std::ranges::find(lineup.entrants, standing.player, &Lineup::Entrant::player);
    entry.match.seats.push_back(seat_of(
        world, entrant != lineup.entrants.end() ? *entrant : Lineup::Entrant{standing.player},
        standing));
  }
  set_outcomes(entry.match);
  entry.why_unrated = why_unrated(history, branch, lineup, entry.match.seats);
  entry.match.is_rated = entry.why_unrated.empty();
  return entry;
}

std::optional<std::vector<Goal>> goals_of(Match& match, BranchId branch) {
  const Moment tip = match.history().branch(branch).tip_moment();
  if (!match.shelf().can_play(rules_version(match.world_at(tip)))) {
    return std::nullopt;
  }
  std::vector<Goal> goals;
  for (const Achievement& each : match.rules_at(tip)->achievements()) {
    goals.push_back(
        {each.name.str(), each.description, each.figure.str(), each.at_least, each.in_one_match});
  }
  return goals;
}

Lineup::Entrant entrant_named(const EntityId& player, const std::string& name) {
  if (name.empty()) {
    return {player};
  }
  if (is_script(name)) {
    return {player, profile_name(std::filesystem::path(name).filename().string()), name};
  }
  const std::string clean = profile_name(name);
  return {player, clean, is_bots_name(clean) ? clean : ""};
}

}  // namespace elsewhen
