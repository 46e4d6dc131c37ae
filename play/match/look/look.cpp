#include "elsewhen/look.h"

#include <utility>

#include "elsewhen/card.h"

#include "appearance.h"
#include "gestures.h"
#include "guises.h"
#include "look_internals.h"
#include "words.h"

namespace elsewhen {
namespace {

std::string in_title_form(const Text& name) {
  return capitalised(name.empty() ? "card" : in_words(name));
}

CardLook face_of(const std::map<Text, LookSheet::Face>& faces, const Text& name) {
  CardLook look;
  if (const auto face = faces.find(name); face != faces.end()) {
    look = {face->second.title, face->second.art, face->second.colour, face->second.shape};
  }
  if (look.title.empty()) {
    look.title = in_title_form(name);
  }
  return look;
}

}  // namespace

const WireLook* BoardLook::wire(const Text& layer) const {
  const WireLook* best = nullptr;
  for (const WireLook& each : wires) {
    if (each.layer == layer.view()) {
      return &each;
    }
    const std::string_view start = std::string_view(each.layer).substr(0, each.layer.size() - 1);
    if (each.layer.ends_with('*') && layer.view().starts_with(start) && layer != default_layer &&
        (best == nullptr || each.layer.size() > best->layer.size())) {
      best = &each;
    }
  }
  return best;
}

const Value& stat_for(const World& world, const EntityId& player, const Key& key) {
  const Value& own = world.get(player, key);
  return own.is_nil() ? world.get(world_entity, key) : own;
}

std::string amount_of(const World& world, const EntityId& player, const ResourceLook& resource) {
  const Value& limit = resource.limit.is(ValueType::text)
                           ? stat_for(world, player, resource.limit.as_text())
                           : resource.limit;
  const Value& held = stat_for(world, player, resource.stat);
  return (held.is_nil() ? "0" : brief_label(held)) +
         (limit.is_nil() ? "" : "/" + brief_label(limit));
}

Look::Look() : Look(nil) {}

Look::Look(const Value& declared) {
  Parts parts{.sheet = read_look(declared)};
  const LookSheet& sheet = parts.sheet;
  parts.board = {.colours = sheet.colours,
                 .frame = sheet.frame,
                 .columns = sheet.columns,
                 .rows = sheet.rows,
                 .y_up = sheet.y_up,
                 .wires = sheet.wires};
  for (ResourceLook& resource : parts.sheet.resources) {
    if (resource.title.empty()) {
      resource.title = in_title_form(resource.stat);
    }
  }
  if (sheet.style) {
    parts.board.style = static_cast<BoardLook::Style>(*sheet.style);
  }
  for (const auto& [entity, key] : sheet.charts) {
    parts.charts.push_back({entity, key});
  }
  parts_ = std::make_shared<const Parts>(std::move(parts));
}

const BoardLook& Look::board() const {
  return parts_->board;
}

Appearance Look::appearance(const World& world, const EntityId& entity) const {
  return appearance_of(parts_->sheet, world, entity);
}

Portrait Look::portrait(const World& world, const EntityId& entity) const {
  return portrait_of(parts_->sheet, world, entity);
}

std::optional<Portrait> Look::portrait_of_type(const World& world, const Text& type,
                                               const EntityId& owner) const {
  if (!parts_->sheet.entities.contains(type)) {
    return std::nullopt;
  }
  Portrait portrait = portrait_of_specimen(parts_->sheet, world, type, owner);
  if (portrait.title.empty()) {
    portrait.title = in_title_form(type);
  }
  return portrait;
}

std::string Look::wire_colour(const World& world, const EntityId& portal) const {
  const WireLook* wire = board().wire(to_label(world.get(portal, keys::layer)));
  if (wire != nullptr && !wire->colour.empty()) {
    return wire->colour;
  }
  std::string colour = appearance(world, portal).colour;
  const auto origin = entity_in(world, world.get(portal, keys::origin));
  if (colour.empty() && origin && !world.contents(*origin).empty()) {
    colour = appearance(world, *world.contents(*origin).begin()).colour;
  }
  return colour;
}

std::string Look::title(const World& world, const EntityId& entity) const {
  return title_of(parts_->sheet, world, entity);
}

std::string Look::player_colour(const World& world, const EntityId& player) const {
  return colour_of_player(parts_->sheet, world, player);
}

CardLook Look::card(const Text& name) const {
  CardLook look = face_of(parts_->sheet.cards, card_name(name));
  look.title = fill_in(look.title, arguments_of(name));
  return look;
}

CardLook Look::move(const Text& name) const {
  CardLook look = face_of(parts_->sheet.moves, name);
  const auto face = parts_->sheet.moves.find(name);
  if (name == end_turn() && (face == parts_->sheet.moves.end() || face->second.title.empty())) {
    look.title = "End turn";
  }
  return look;
}

const Text& Look::end_turn() const {
  return parts_->sheet.end_turn;
}

const std::vector<ResourceLook>& Look::resources() const {
  return parts_->sheet.resources;
}

Gesture Look::gesture(const World& world, const Decision& decision) const {
  return gesture_of(parts_->sheet, world, decision);
}

const std::vector<StatName>& Look::charts() const {
  return parts_->charts;
}

}  // namespace elsewhen
