#include "elsewhen/outlook.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/ancestry.h"
#include "elsewhen/branch_names.h"
#include "elsewhen/draft.h"
#include "elsewhen/error.h"
#include "elsewhen/parse_number.h"
#include "elsewhen/standings.h"
#include "elsewhen/viewpoint.h"

namespace elsewhen {
namespace {

std::size_t tick_in(std::string_view digits, std::string_view moment) {
  const std::optional<std::size_t> tick = parse_number<std::size_t>(digits);
  if (!tick) {
    throw Error(ErrorKind::bad_request, fmt::format("'{}' is not a moment", moment),
                {.advice = "Write BRANCH, BRANCH@TURN or BRANCH@TURN.TICK."});
  }
  return *tick;
}

Error unknown_viewer(const World& world, const EntityId& viewer) {
  std::vector<std::string> players;
  for (const EntityId& player : players_of(world)) {
    players.push_back(player.str());
  }
  const Error error = unknown_name("player", viewer.str(), players);
  return {error.kind(),
          fmt::format("there is no player or other entity '{}'", viewer.view()),
          {.advice = players.empty() ? "" : error.advice()}};
}

}  // namespace

Outlook::Outlook(Match& match, std::optional<EntityId> viewer)
    : match_(&match), viewer_(std::move(viewer)) {}

Moment Outlook::find(std::string_view text) const {
  if (!viewer_) {
    return match_->find(text);
  }
  const std::string_view turn = without_tick(text);
  const Moment end = match_->find(turn);
  if (!match_->history().last_change(end, *viewer_, keys::kind)) {
    throw unknown_viewer(match_->world_at(end), *viewer_);
  }
  return turn == text ? end : moment_of_tick(end, tick_in(text.substr(turn.size() + 1), text));
}

Moment Outlook::moment_of_tick(const Moment& end, std::size_t tick) const {
  const SeenTurn seen = turn_as(*match_, end, viewer_.value());
  if (tick >= seen.record.changes.size()) {
    return end;
  }
  // Any tick within the next step that the viewer sees leads to that step's start.
  const Tick step_end = seen.true_ticks.at(seen.record.changes[tick].effect - 1);
  const Moment within{end.branch, end.turn, Tick(std::max<std::int64_t>(step_end.number - 1, 0))};
  return start_of_step(*match_, within);
}

Outlook::Stamp Outlook::stamp(const Moment& at) const {
  if (!viewer_) {
    return {match_->name(at), at};
  }
  const Moment own{at.branch, at.turn, turn(at).last_tick()};
  return {at == end_of_turn(match_->history(), at.branch, at.turn) ? match_->name(at)
                                                                   : name_of_own(own),
          own};
}

std::string Outlook::name_of_own(const Moment& own) const {
  const Moment end = end_of_turn(match_->history(), own.branch, own.turn);
  return own.tick == turn(end).last_tick()
             ? match_->name(end)
             : fmt::format("{}.{}", match_->name(end), own.tick.number);
}

World Outlook::world(const Moment& at) const {
  if (!viewer_) {
    return match_->world_at(at);
  }
  World seen = world_as(*match_, at, *viewer_);
  if (!seen.exists(world_entity)) {
    throw Error(ErrorKind::bad_request,
                fmt::format("{} does not exist then, and so sees nothing", viewer_->view()),
                {.where = stamp(at).name});
  }
  return seen;
}

std::optional<World> Outlook::preview(const Moment& at) const {
  const World& world = match_->world_at(at);
  const std::vector<EntityId> players = players_of(world);
  if (players.empty() || has_finished(world) ||
      (viewer_ && std::ranges::count(players, *viewer_) == 0) ||
      !match_->shelf().can_play(rules_version(world))) {
    return std::nullopt;
  }
  std::optional<World> opened;
  try {
    Draft draft(*match_, at, {});
    Referee& referee = draft.referee();
    if (!referee.is_turn_over() || draft.outcome().start.time() != at.time() || !referee.open()) {
      return std::nullopt;
    }
    if (!viewer_) {
      return referee.world();
    }
    referee.look_as(*viewer_, [&] { opened = referee.world(); });
  } catch (const Error& error) {
    // Such a failure belongs to the next move, and is reported with it.
    if (!is_fault_of_game(error)) {
      throw;
    }
  }
  return opened;
}

TurnRecord Outlook::turn(const Moment& up_to) const {
  return viewer_ ? turn_as(*match_, up_to, *viewer_).record
                 : match_->history().turn(up_to.branch, up_to.turn);
}

TurnRecord Outlook::turn_on_the_way(const Moment& end, Turn number) const {
  return turn(number == end.turn ? end : end_of_turn(match_->history(), end.branch, number));
}

std::optional<Provenance> Outlook::explain(const Moment& at, const StatName& stat) const {
  if (!viewer_) {
    return explain_stat(*match_, at, stat.entity, stat.key);
  }
  for (Turn number = at.turn; number >= Turn(0); number = number.previous()) {
    const TurnRecord record = turn_on_the_way(at, number);
    for (Tick tick = record.last_tick(); tick > Tick(0); tick = tick.previous()) {
      const Change& change = record.change_at(tick);
      if (change.entity == stat.entity && change.key == stat.key) {
        return provenance_in(record, {at.branch, number, tick});
      }
    }
  }
  return std::nullopt;
}

std::string Outlook::name_of(const Provenance& provenance) const {
  return viewer_ ? name_of_own(provenance.moment) : match_->name(provenance.moment);
}

}  // namespace elsewhen
