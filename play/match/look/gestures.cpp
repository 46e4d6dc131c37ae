#include "gestures.h"

#include <algorithm>

#include "elsewhen/standings.h"
#include "elsewhen/stats.h"

#include "guises.h"

namespace elsewhen {
namespace {

using Meaning = LookSheet::Meaning;

const Meaning& meaning_of(const LookSheet& sheet, const Text& move) {
  static const Meaning usual;
  const auto found = sheet.gestures.find(move);
  return found == sheet.gestures.end() ? usual : found->second;
}

std::optional<EntityId> on_board(const World& world, const Value& value) {
  const std::optional<EntityId> entity = entity_in(world, value);
  return entity && (world.is(*entity, kinds::place) || world.is(*entity, kinds::thing))
             ? entity
             : std::nullopt;
}

bool is_of_type(const World& world, const EntityId& thing, const Text& type) {
  return type.empty() || world.get(thing, keys::type) == Value(type);
}

/// Of some things, one of the type: the mover's own if there is one.
template <typename Things>
std::optional<EntityId> pick(const World& world, const Things& things, const Text& type) {
  const std::optional<EntityId> mover = player_to_move(world);
  std::optional<EntityId> first;
  for (const EntityId& thing : things) {
    if (!is_of_type(world, thing, type)) {
      continue;
    }
    if (entity_in(world, world.get(thing, keys::owner)) == mover) {
      return thing;
    }
    first = first.value_or(thing);
  }
  return first;
}

std::optional<EntityId> piece_of(const World& world, const Meaning& meaning, const Value& choice) {
  const Value& named = choice.at("piece").is_nil() ? choice.at("from") : choice.at("piece");
  if (const std::optional<EntityId> from = on_board(world, named)) {
    return world.is(*from, kinds::thing) ? pick(world, std::array{*from}, meaning.piece)
                                         : pick(world, world.contents(*from), meaning.piece);
  }
  return meaning.piece.empty() ? std::nullopt
                               : pick(world, world.all(meaning.piece), meaning.piece);
}

std::vector<EntityId> places_in_line(const World& world, const Key& axis, const Value& position) {
  std::vector<EntityId> places = world.all(kinds::place);
  std::erase_if(places, [&](const EntityId& place) {
    return position.is_nil() || world.get(place, axis) != position;
  });
  return places;
}

std::vector<EntityId> places_a_step_away(const World& world, const EntityId& piece,
                                         const std::array<std::int64_t, 2>& step) {
  const std::optional<EntityId> start = entity_in(world, world.get(piece, keys::location));
  const auto is_off_by = [&](const EntityId& place, const Key& axis, std::int64_t offset) {
    const Value& from = start ? world.get(*start, axis) : nil;
    const Value& to = world.get(place, axis);
    return from.is(ValueType::integer) && to.is(ValueType::integer) &&
           to.as_real() - from.as_real() == static_cast<double>(offset);
  };
  std::vector<EntityId> places = world.all(kinds::place);
  std::erase_if(places, [&](const EntityId& place) {
    return !is_off_by(place, keys::x, step[0]) || !is_off_by(place, keys::y, step[1]);
  });
  return places;
}

/// A choice like the sample, with another piece and target in it.
Value recast(const World& world, const Value& sample, const std::optional<EntityId>& piece,
             const EntityId& target) {
  const auto spelt_like = [](const Value& model, const EntityId& entity) {
    return model.is(ValueType::text) ? Value(entity.name()) : Value(entity);
  };
  if (!sample.is(ValueType::map)) {
    return spelt_like(sample, target);
  }
  Value::Map fields = sample.as_map();
  for (auto& [key, value] : fields) {
    const std::optional<EntityId> model = on_board(world, value);
    if (key == Value("to")) {
      value = spelt_like(value, target);
    } else if (piece && model && (key == Value("from") || key == Value("piece"))) {
      const EntityId place = entity_in(world, world.get(*piece, keys::location)).value_or(*piece);
      value = spelt_like(value, world.is(*model, kinds::thing) ? *piece : place);
    }
  }
  return Value::map(std::move(fields));
}

}  // namespace

Gesture gesture_of(const LookSheet& sheet, const World& world, const Decision& decision) {
  const Meaning& meaning = meaning_of(sheet, decision.move);
  const Value& choice = decision.choice;
  if (meaning.kind == Meaning::Kind::button) {
    return {};
  }
  if (meaning.kind != Meaning::Kind::usual) {
    const Key& axis = meaning.kind == Meaning::Kind::column ? keys::x : keys::y;
    return {.targets = places_in_line(world, axis, choice)};
  }
  const std::optional<EntityId> piece = piece_of(world, meaning, choice);
  if (!piece && !meaning.piece.empty()) {
    return {};
  }
  if (const auto step = meaning.steps.find(choice); piece && step != meaning.steps.end()) {
    return {piece, places_a_step_away(world, *piece, step->second)};
  }
  const auto target = on_board(world, choice.is(ValueType::map) ? choice.at("to") : choice);
  return target ? Gesture{piece, {*target}} : Gesture{};
}

std::optional<Value> choice_for(const LookSheet& sheet, const World& world, const Text& move,
                                const std::vector<Value>& choices,
                                const std::optional<EntityId>& piece, const EntityId& target) {
  const Meaning& meaning = meaning_of(sheet, move);
  if (meaning.kind != Meaning::Kind::usual || !meaning.steps.empty()) {
    return std::nullopt;
  }
  const bool is_for_piece =
      piece && !meaning.piece.empty() && is_of_type(world, *piece, meaning.piece);
  const EntityId place = entity_in(world, world.get(target, keys::location)).value_or(target);
  for (const Value& sample : choices) {
    const Gesture gesture = gesture_of(sheet, world, {move, sample});
    if (gesture.targets.empty() || gesture.piece.has_value() != piece.has_value() ||
        (piece && gesture.piece &&
         world.get(*piece, keys::type) != world.get(*gesture.piece, keys::type))) {
      continue;
    }
    if (world.is(gesture.targets.front(), kinds::place)) {
      return recast(world, sample, piece, place);
    }
    if (world.is(target, kinds::thing)) {
      return recast(world, sample, piece, target);
    }
  }
  if (!is_for_piece) {
    return std::nullopt;
  }
  return Value::map(
      {{"piece", *piece}, {"from", world.get(*piece, keys::location)}, {"to", place}});
}

}  // namespace elsewhen
