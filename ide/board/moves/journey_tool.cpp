#include "journey_tool.h"

#include <algorithm>

#include "elsewhen/error.h"
#include "elsewhen/plans.h"
#include "elsewhen/stats.h"
#include "elsewhen/workbench.h"

#include "map/board_map.h"
#include "map/containers.h"
#include "playability.h"
#include "view/stage.h"
#include "words/entity_text.h"

namespace elsewhen::ide {
namespace {

BoardRoute route_of(const World& world, const EntityId& thing,
                    const std::vector<std::pair<Turn, Value>>& stops) {
  BoardRoute route{.start = outermost_of(world, thing)};
  for (const auto& [turn, place] : stops) {
    if (place.is(ValueType::entity)) {
      route.stops.emplace_back(place.as_entity(), turn);
    }
  }
  return route;
}

/// None if there is no path.
std::optional<BoardRoute> route_to(const Frame& frame, const EntityId& thing,
                                   const EntityId& goal) {
  try {
    std::vector<std::pair<Turn, Value>> stops;
    for (const PlanStep& step : journey(*frame.world, thing, goal, frame.moment.turn).steps) {
      stops.emplace_back(step.turn, step.set.front().value);
    }
    return route_of(*frame.world, thing, stops);
  } catch (const Error&) {
    return std::nullopt;
  }
}

bool are_adjacent(const BoardMap& map, const EntityId& one, const EntityId& other) {
  return std::ranges::any_of(map.ways, [&](const BoardMap::Way& way) {
    const std::pair ends(map.places[way.from].id, map.places[way.to].id);
    return ends == std::pair(one, other) || ends == std::pair(other, one);
  });
}

}  // namespace

BoardRoute planned_route(const World& world, const EntityId& thing) {
  try {
    return route_of(world, thing, planned_values(world, thing, keys::location));
  } catch (const Error&) {
    return {};  // A designer has spoilt a plan, and the engine will say so when it is due.
  }
}

BoardTool::Grip JourneyTool::grip(BoardSpot& spot) {
  traveller_.reset();
  const Stage& stage = view_->stage();
  const BoardMap::Place* start = spot.place ? stage.map().find(*spot.place) : nullptr;
  const std::optional<EntityId> thing = spot.thing;
  if (!thing || start == nullptr || start->cell || !why_frozen(*cursor_).isEmpty() ||
      stage.frame()->world->get(*thing, keys::location) != Value(start->id)) {
    return picker_->grip(spot);
  }
  const bool is_piece = !spot.with_shift && picker_->can_move(*thing);
  traveller_ = {*thing, start->id, is_piece};
  if (is_piece) {
    const Grip held = picker_->grip(spot);
    traveller_ = held == Grip::thing && spot.thing == thing ? traveller_ : std::nullopt;
    return held;
  }
  picker_->cancel();
  return Grip::thing;
}

bool JourneyTool::is_for_picker(const Traveller& traveller, const BoardSpot& to) const {
  if (!traveller.is_piece || !to.place) {
    return traveller.is_piece;
  }
  // A player's own view is for playing, and a step next door is told why it is not legal.
  return cursor_->viewer() || to.place == traveller.start ||
         (!to.with_shift && (picker_->is_target(to) ||
                             are_adjacent(view_->stage().map(), traveller.start, *to.place)));
}

BoardAim JourneyTool::aim_for(const Traveller& traveller, const BoardSpot& to) const {
  if (!to.place || to.place == traveller.start) {
    return {};
  }
  // The journey starts from what is on record, and not from a preview of the next turn.
  const Frame& frame = *cursor_->frame();
  const QString goal = title_of(frame, *to.place);
  const Value& start = frame.world->get(traveller.thing, keys::location);
  if (const QString refusal = why_unplayable(*cursor_); !refusal.isEmpty()) {
    return {.forbidden = to.place, .reason = refusal};
  }
  if (cursor_->viewer()) {
    return {.forbidden = to.place,
            .reason = tr("That is no move. To send anything anywhere, view everything.")};
  }
  if (to.with_shift) {
    return {.under_pointer = {*to.place}, .price = tr("Put it in %1 at once").arg(goal)};
  }
  const QString hint = tr("\nHold Shift to put it there at once.");
  if (start == Value(*to.place) || !start.is(ValueType::entity)) {
    return {.forbidden = to.place,
            .reason = tr("It gets to where it is shown only when the next turn opens.")};
  }
  std::optional<BoardRoute> route = route_to(frame, traveller.thing, *to.place);
  if (!route) {
    const QString from = title_of(frame, start.as_entity());
    return {.forbidden = to.place,
            .reason = tr("There is no path from %1 to %2.").arg(from, goal) + hint};
  }
  return {.under_pointer = {*to.place},
          .price = tr("Arrives in turn %1.").arg(route->stops.back().second.number) + hint,
          .route = std::move(*route)};
}

void JourneyTool::hover(const BoardSpot& spot) {
  if (!traveller_ || is_for_picker(*traveller_, spot)) {
    // A refusal stays until the pointer has left its place.
    if (shown_ && (traveller_ || shown_->place != spot.place)) {
      put_down();
    }
    if (!shown_) {
      picker_->hover(spot);
    }
    return;
  }
  if (!shown_ || shown_->place != spot.place || shown_->with_shift != spot.with_shift) {
    picker_->hover({});
    shown_ = spot;
    BoardAim aim = aim_for(*traveller_, spot);
    aim.picked = traveller_->is_piece ? view_->aim().picked : std::nullopt;
    aim.targets = view_->aim().targets;
    aim.ready = view_->aim().ready;
    view_->set_aim(std::move(aim));
  }
}

void JourneyTool::put_down() {
  if (std::exchange(shown_, std::nullopt)) {
    const BoardAim& aim = view_->aim();
    view_->set_aim({.picked = aim.picked, .targets = aim.targets, .ready = aim.ready});
  }
}

void JourneyTool::drop(Grip grip, const BoardSpot& from, const BoardSpot& to) {
  put_down();
  const std::optional<Traveller> traveller = std::exchange(traveller_, std::nullopt);
  // Where a move in steps may go is not known until its next step has come.
  picker_->steps().when_ready([this, traveller, grip, from, to] {
    if (!traveller || is_for_picker(*traveller, to)) {
      picker_->drop(grip, from, to);
    } else {
      picker_->cancel();
      send(*traveller, to);
    }
  });
}

void JourneyTool::send(const Traveller& traveller, const BoardSpot& to) {
  const BoardAim aim = aim_for(traveller, to);
  const EntityId thing = traveller.thing;
  cursor_->select_entity(thing);
  if (!aim.reason.isEmpty()) {
    Q_EMIT cursor_->said(aim.reason.section('\n', 0, 0));
    shown_ = to;
    view_->set_aim(aim);
  } else if (to.place && !aim.route.stops.empty()) {
    schedule(thing, *to.place, aim.route.stops.back().second);
  } else if (to.place && to.place != traveller.start) {
    view_->stage().skip_glide(thing);
    cursor_->edit({{thing, keys::location, *to.place}});
  }
}

void JourneyTool::schedule(const EntityId& thing, const EntityId& goal, Turn arrival) {
  const Frame& frame = *cursor_->frame();
  const QString news =
      tr("%1 sets out for %2, and arrives in turn %3.")
          .arg(name_of(frame, thing), title_of(frame, goal), QString::number(arrival.number));
  const auto act = [thing, goal](Match& match, const Moment& at, const Watch& /*watch*/) {
    return schedule_journey(match, at, thing, goal);
  };
  cursor_->act(tr("Planning"), act, this, [this, news](const Outcome& outcome) {
    if (!outcome.forked) {
      Q_EMIT cursor_->said(news);
    }
  });
}

bool JourneyTool::cancel() {
  traveller_.reset();
  put_down();
  return picker_->cancel();
}

bool JourneyTool::back() {
  traveller_.reset();
  put_down();
  return picker_->back();
}

}  // namespace elsewhen::ide
