#include "elsewhen/look.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "elsewhen/card.h"
#include "elsewhen/error.h"
#include "elsewhen/viewpoint.h"

#include "appearance.h"
#include "effect_view.h"
#include "engine_sentence.h"
#include "gestures.h"
#include "guises.h"
#include "plain_sentence.h"
#include "plan_sentence.h"

namespace elsewhen {
namespace {

std::optional<SpriteLayer> layer_from(const Value& value) {
  const Value& art = value.is(ValueType::map) ? value.at("art") : value;
  if (!art.is(ValueType::text) || art.view().empty()) {
    return std::nullopt;
  }
  SpriteLayer layer{.art = std::string(art.view())};
  const Value& crop = value.at("crop");
  const auto is_pixels = [](const Value& number) {
    return number.is(ValueType::integer) && number.as_integer() >= 0 &&
           std::in_range<int>(number.as_integer());
  };
  if (crop.is(ValueType::list) && crop.as_list().size() == 4 &&
      std::ranges::all_of(crop.as_list(), is_pixels)) {
    const auto part = [&crop](std::size_t i) {
      return static_cast<int>(crop.as_list()[i].as_integer());
    };
    layer.crop = {part(0), part(1), part(2), part(3)};
  }
  return layer;
}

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

/// The number of the first effect that the move's own rule had, or 0.
std::size_t own_effect_of(const TurnRecord& record, std::size_t move) {
  const std::size_t last = std::min(record.moves[move - 1].last_effect, record.effects.size());
  for (std::size_t before = move > 1 ? record.moves[move - 2].last_effect : 0; before < last;
       ++before) {
    if (const Effect& effect = record.effects[before]; effect.parent == 0 && effect.event.empty()) {
      return before + 1;
    }
  }
  return 0;
}

/// What the game says of the effect's card. Null if it says nothing.
const LookSheet::Face* face_of(const EffectView& view) {
  const auto face = view.sheet().cards.find(card_name(view.effect().card));
  // An edit and the set-up have no rule, and are not the cards that may share their names.
  const bool is_card = !view.effect().rule.empty() || view.is_engines(unseen_card);
  return face == view.sheet().cards.end() || !is_card || view.is_payment() ? nullptr
                                                                           : &face->second;
}

/// The name of the move, given its first effect.
Text move_made_in(const EffectView& view) {
  const auto sealed = std::ranges::find(view.recorded(), sealed_key, &Change::key);
  return sealed == view.recorded().end() ? view.effect().rule
                                         : Text(to_label(sealed->new_value.at("move")));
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

std::string brief_label(const Value& value) {
  if (value.is(ValueType::text) || value.is(ValueType::entity)) {
    return std::string(value.view());
  }
  if (value.is(ValueType::real)) {
    constexpr double large = 1000;
    const double number = value.as_real();
    return std::abs(number) < large ? fmt::format("{:.4g}", number) : fmt::format("{:.0f}", number);
  }
  if (!value.is(ValueType::list)) {
    return to_label(value);
  }
  std::vector<std::string> items;
  std::ranges::transform(value.as_list(), std::back_inserter(items), brief_label);
  return listing(items);
}

Value sprite_value(const std::vector<SpriteLayer>& layers) {
  Value::List items;
  for (const auto& [art, crop] : layers) {
    items.push_back(
        crop ? Value::map({{"art", art},
                           {"crop", Value::list({crop->x, crop->y, crop->width, crop->height})}})
             : Value(art));
  }
  return Value::list_or_nil(std::move(items));
}

std::vector<SpriteLayer> sprite_layers(const Value& value) {
  std::vector<SpriteLayer> layers;
  for (const Value& item : value.is(ValueType::list) ? value.as_list() : std::span(&value, 1)) {
    if (std::optional<SpriteLayer> layer = layer_from(item)) {
      layers.push_back(std::move(*layer));
    }
  }
  return layers;
}

struct Look::Parts {
  LookSheet sheet;
  BoardLook board{};
  std::vector<StatName> charts{};
};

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

std::string amount_of(const World& world, const EntityId& player, const ResourceLook& resource) {
  Value limit = resource.limit;
  if (limit.is(ValueType::text)) {
    const Value& own = world.get(player, resource.limit.as_text());
    limit = own.is_nil() ? world.get(world_entity, resource.limit.as_text()) : own;
  }
  const Value& held = world.get(player, resource.stat);
  return (held.is_nil() ? "0" : brief_label(held)) +
         (limit.is_nil() ? "" : "/" + brief_label(limit));
}

Gesture Look::gesture(const World& world, const Decision& decision) const {
  return gesture_of(parts_->sheet, world, decision);
}

const std::vector<StatName>& Look::charts() const {
  return parts_->charts;
}

std::string Look::sentence(const World& world, const TurnRecord& record, std::size_t effect) const {
  if (effect == 0 || effect > record.effects.size()) {
    return "";
  }
  const EffectView view(parts_->sheet, world, record, effect);
  std::optional<std::string> words = engine_sentence(view, record, effect);
  if (const LookSheet::Face* face = words ? nullptr : face_of(view)) {
    words = view.first_of(face->sentences);
  }
  return words ? std::move(*words) : plain_sentence(view);
}

std::string Look::decision(const World& world, const TurnRecord& record, std::size_t move) const {
  if (move == 0 || move > record.moves.size()) {
    return "";
  }
  if (std::optional<std::string> answer = text_of_answer(record, move)) {
    return std::move(*answer);
  }
  const Move& made = record.moves[move - 1];
  const LookSheet& sheet = parts_->sheet;
  const std::size_t effect = made.kind == MoveKind::decision ? own_effect_of(record, move) : 0;
  if (effect == 0) {
    return made.notation;
  }
  const EffectView view(sheet, world, record, effect);
  const auto face = sheet.moves.find(move_made_in(view));
  return face == sheet.moves.end()
             ? made.notation
             : view.first_of(face->second.sentences, made).value_or(made.notation);
}

bool Look::is_quiet(const World& world, const TurnRecord& record, std::size_t effect) const {
  if (effect == 0 || effect > record.effects.size()) {
    return false;
  }
  const EffectView view(parts_->sheet, world, record, effect);
  if (view.is_engines(engine_cards::wake) || view.is_engines(engine_cards::next_player)) {
    return true;
  }
  if (view.is_engines(engine_cards::follow_plan)) {
    const LookSheet::PlanWords* words = words_for_plan(view, view.effect().subject);
    return words != nullptr && words->quiet;
  }
  if (const LookSheet::Face* face = face_of(view); face != nullptr && face->quiet) {
    return true;
  }
  const bool is_unseen = view.is_engines(unseen_card);
  if ((view.effect().rule.empty() && !is_unseen) || view.is_engines(engine_cards::no_change)) {
    return false;
  }
  const auto is_no_news = [&view](const Change& change) { return view.is_bookkeeping(change); };
  return std::ranges::all_of(view.recorded(), is_no_news) &&
         sentence(world, record, effect) == nothing_changes;
}

bool Look::is_bookkeeping(const World& world, const TurnRecord& record,
                          const Change& change) const {
  return EffectView(parts_->sheet, world, record, change.effect).is_bookkeeping(change);
}

Narrator Look::narrator() const {
  return {[look = *this](const World& world, const TurnRecord& record, std::size_t effect) {
            return look.is_quiet(world, record, effect) ? "" : look.sentence(world, record, effect);
          },
          [look = *this](const World& world, const TurnRecord& record, std::size_t move) {
            const std::string words = look.decision(world, record, move);
            return words == record.moves.at(move - 1).notation ? "" : words;
          }};
}

}  // namespace elsewhen
