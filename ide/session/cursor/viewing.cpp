#include "ide/viewing.h"

#include <algorithm>

#include "elsewhen/ancestry.h"
#include "elsewhen/standings.h"

#include "ide/text.h"

namespace elsewhen::ide {
namespace {

bool is_act(const Move& move) {
  return move.kind != MoveKind::world;
}

bool is_facade(const World& world, const EntityId& rule) {
  const Value& when = world.get(rule, keys::when);
  const Value view(events::view);
  return world.is(rule, kinds::rule) &&
         (when.is(ValueType::list) ? std::ranges::count(when.as_list(), view) > 0 : when == view);
}

bool ends_seen_move(const Document& document, const Moment& moment) {
  const std::vector<Move> moves = document.moves(moment.branch, moment.turn);
  const auto next = std::ranges::upper_bound(moves, moment.tick, {}, &Move::last_tick);
  return next == moves.end() || (is_act(*next) && std::any_of(moves.begin(), next, is_act));
}

}  // namespace

std::vector<EntityId> possible_viewers(const World& world) {
  constexpr std::size_t most = 200;
  std::vector<EntityId> viewers = players_of(world);
  const auto add = [&viewers](const EntityId& entity) {
    if (viewers.size() < most && std::ranges::count(viewers, entity) == 0) {
      viewers.push_back(entity);
    }
  };
  std::ranges::for_each(world.all(kinds::character), add);
  for (const EntityId& rule : world.all(kinds::rule)) {
    if (!is_facade(world, rule)) {
      continue;
    }
    // One without `on` is on everything, of which the things in characters are likely to have eyes.
    const bool is_on_all = world.get(rule, keys::on).is_nil();
    const Text name(rule.view().substr(rule_prefix.size()));
    for (const EntityId& entity : world.entities()) {
      if (viewers.size() < most && (is_on_all ? world.is(entity, kinds::thing) &&
                                                    !world.get(entity, keys::member_of).is_nil()
                                              : is_subject(world, name, entity))) {
        add(entity);
      }
    }
  }
  return viewers;
}

QString viewer_title(const Cursor& cursor, const EntityId& viewer) {
  const FramePointer& frame = cursor.frame();
  const QString title =
      frame ? to_qt(frame->game->look.title(*frame->world, viewer)).simplified() : to_qt(viewer);
  return title.startsWith("the ") ? title : capitalised(title);
}

QString view_lock(const Cursor& cursor) {
  const std::optional<EntityId>& viewer = cursor.viewer();
  return viewer ? QObject::tr("You are viewing as %1. View everything to do this.")
                      .arg(viewer_title(cursor, *viewer))
                : QString();
}

std::optional<Moment> next_seen_move(const Document& document, const Moment& from, Way way) {
  std::optional<Moment> next = next_move(document, from, way);
  while (next && !ends_seen_move(document, *next)) {
    next = next_move(document, *next, way);
  }
  return next;
}

// A viewer sees each decision and edit, but not each of the world's phases between them.
std::vector<Tick> true_move_ends(const TurnRecord& seen, const std::vector<Tick>& true_ticks,
                                 const std::vector<Move>& truth) {
  std::vector<Tick> ends;
  auto next_act = std::ranges::find_if(truth, is_act);
  Tick reached(0);
  for (auto move = seen.moves.begin(); move != seen.moves.end(); ++move) {
    if (is_act(*move) && next_act != truth.end()) {
      reached = next_act->last_tick;
      next_act = std::find_if(next_act + 1, truth.end(), is_act);
    } else if (move->last_effect > 0) {
      reached = std::max(reached, true_ticks.at(move->last_effect - 1));
    }
    if ((move + 1 == seen.moves.end() || is_act(*(move + 1))) && next_act != truth.begin()) {
      reached = (next_act - 1)->last_tick;
    }
    ends.push_back(reached);
  }
  return ends;
}

std::vector<std::vector<StatPoint>> series_as(Match& match, BranchId branch,
                                              const std::vector<StatName>& stats, Turn first,
                                              Turn last, const std::optional<EntityId>& viewer) {
  std::vector<std::vector<StatPoint>> series;
  if (!viewer) {
    for (const auto& [entity, key] : stats) {
      series.push_back(stat_series(match, branch, entity, key, first, last));
    }
    return series;
  }
  series.resize(stats.size());
  last = std::min(last, match.history().branch(branch).tip.turn);
  for (Turn turn = first; turn <= last; turn = turn.next()) {
    const World world = world_as(match, end_of_turn(match.history(), branch, turn), *viewer);
    for (std::size_t index = 0; index < stats.size(); ++index) {
      const Value& value = world.get(stats[index].entity, stats[index].key);
      if (series[index].empty() || series[index].back().value != value) {
        series[index].push_back({turn, value});
      }
    }
  }
  return series;
}

}  // namespace elsewhen::ide
