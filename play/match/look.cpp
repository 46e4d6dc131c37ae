#include "elsewhen/look.h"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/core.h>

#include "elsewhen/error.h"

#include "effect_view.h"
#include "gestures.h"
#include "guises.h"
#include "plain_sentence.h"

namespace elsewhen {
namespace {

constexpr Key colour_key{"colour"};
constexpr Key label_key{"label"};

/// The hues of Okabe and Ito.
constexpr std::array<std::string_view, 7> seat_colours{"#0072b2", "#e69f00", "#009e73", "#cc79a7",
                                                       "#56b4e9", "#d55e00", "#f0e442"};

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

std::string own_colour(const World& world, const EntityId& entity) {
  const Value& colour = world.get(entity, colour_key);
  return colour.is(ValueType::text) ? colour_code(colour.view()) : "";
}

std::vector<SpriteLayer> layers_from(const World& world, const EntityId& entity,
                                     const std::vector<Phrase>& art) {
  std::vector<SpriteLayer> layers;
  for (const Phrase& layer : art) {
    if (std::optional<std::string> path = fill_from(world, entity, layer)) {
      layers.push_back({std::move(*path)});
    }
  }
  return layers;
}

std::optional<std::size_t> seat_of(const World& world, const EntityId& entity) {
  const Value& players = world.get(world_entity, keys::players);
  if (!players.is(ValueType::list)) {
    return std::nullopt;
  }
  const Value::List& seats = players.as_list();
  const auto seat = std::ranges::find(seats, Value(entity));
  return seat == seats.end() ? std::nullopt
                             : std::optional(static_cast<std::size_t>(seat - seats.begin()));
}

}  // namespace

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
  return items.empty() ? nil : Value::list(std::move(items));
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
                 .y_up = sheet.y_up};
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
  Appearance appearance{.sprite = sprite_layers(world.get(entity, sprite_key)),
                        .colour = own_colour(world, entity)};
  const Value& own_label = world.get(entity, label_key);
  std::optional<std::string> label =
      own_label.is_nil() ? std::nullopt : std::optional(brief_label(own_label));
  std::optional<bool> hidden;
  visit_guises(parts_->sheet, world, entity, [&](const LookSheet::Guise& guise) {
    if (appearance.sprite.empty()) {
      appearance.sprite = layers_from(world, entity, guise.art);
    }
    if (appearance.colour.empty()) {
      appearance.colour = guise.colour;
    }
    if (!label && guise.label) {
      label = fill_from(world, entity, *guise.label);
    }
    hidden = hidden ? hidden : guise.hidden;
  });
  if (appearance.colour.empty()) {
    const EntityId owner = entity_in(world, world.get(entity, owner_key)).value_or(entity);
    if (owner != entity || seat_of(world, entity)) {
      appearance.colour = player_colour(world, owner);
    }
  }
  appearance.label = std::move(label).value_or("");
  appearance.hidden = hidden.value_or(false);
  return appearance;
}

std::string Look::title(const World& world, const EntityId& entity) const {
  return title_of(parts_->sheet, world, entity);
}

std::string Look::player_colour(const World& world, const EntityId& player) const {
  if (std::string own = own_colour(world, player); !own.empty()) {
    return own;
  }
  const auto& chosen = parts_->sheet.players;
  if (const auto colour = chosen.find(player.name()); colour != chosen.end()) {
    return colour->second;
  }
  if (std::string named = colour_code(player.view()); !named.empty()) {
    return named;
  }
  const std::size_t seat = seat_of(world, player).value_or(hash_text(player.view()));
  return std::string(seat_colours.at(seat % seat_colours.size()));
}

CardLook Look::card(const Text& name) const {
  CardLook look;
  if (const auto face = parts_->sheet.cards.find(name); face != parts_->sheet.cards.end()) {
    look = {face->second.title, face->second.art, face->second.colour};
  }
  if (look.title.empty()) {
    std::string words = name.empty() ? "card" : name.str();
    std::ranges::replace(words, '_', ' ');
    look.title = capitalised(words);
  }
  return look;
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
  const LookSheet& sheet = parts_->sheet;
  const EffectView view(sheet, world, record, effect);
  // An edit and the set-up have no rule, and are not the cards that may share their names.
  if (const auto face = sheet.cards.find(view.effect().card);
      face != sheet.cards.end() && !view.effect().rule.empty()) {
    for (const Phrase& phrase : face->second.sentences) {
      if (std::optional<std::string> sentence = view.fill(phrase)) {
        return capitalised(std::move(*sentence));
      }
    }
  }
  return plain_sentence(view);
}

}  // namespace elsewhen
