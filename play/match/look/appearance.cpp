#include "appearance.h"

#include <algorithm>
#include <array>

#include "elsewhen/stats.h"

#include "guises.h"

namespace elsewhen {
namespace {

constexpr Key colour_key{"colour"};
constexpr Key label_key{"label"};

/// The hues of Okabe and Ito, and a purple for an eighth player.
constexpr std::array<std::string_view, 8> seat_colours{"#0072b2", "#e69f00", "#009e73", "#cc79a7",
                                                       "#56b4e9", "#d55e00", "#f0e442", "#7b52ab"};

/// A world with one more thing in it, which has no name.
class WithSpecimen {
public:
  static constexpr EntityId specimen{""};

  WithSpecimen(const World& world, const Text& type, const EntityId& owner)
      : world_(&world),
        stats_{{keys::kind, kinds::thing}, {keys::type, type}, {keys::owner, owner}} {}

  const Value& get(const EntityId& entity, const Key& key) const {
    const auto stat =
        entity == specimen ? std::ranges::find(stats_, key, &Stat::key) : stats_.end();
    return stat == stats_.end() ? world_->get(entity, key) : stat->value;
  }

private:
  const World* world_;
  std::vector<Stat> stats_;
};

std::string colour_from(const Value& colour) {
  return colour.is(ValueType::text) ? colour_code(colour.view()) : "";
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

template <typename Stats>
void add_layers(std::vector<SpriteLayer>& layers, const Stats& stats, const EntityId& entity,
                const std::vector<Phrase>& art) {
  for (const Phrase& layer : art) {
    if (std::optional<std::string> path = fill_from(stats, entity, layer)) {
      layers.push_back({std::move(*path)});
    }
  }
}

template <typename Stats>
void add_trimmings(Appearance& appearance, const Stats& stats, const EntityId& entity,
                   const LookSheet::Guise& guise) {
  for (const LookSheet::Trimming& overlay : guise.overlays) {
    if (has_stats(stats, entity, overlay.where)) {
      add_layers(appearance.overlays, stats, entity, overlay.art);
    }
  }
  for (const LookSheet::Trimming& wanted : guise.badges) {
    if (!has_stats(stats, entity, wanted.where)) {
      continue;
    }
    Badge badge{.text = wanted.text ? fill_from(stats, entity, *wanted.text).value_or("") : "",
                .colour = wanted.colour,
                .corner = wanted.corner};
    add_layers(badge.art, stats, entity, wanted.art);
    if (wanted.text ? !badge.text.empty() : !badge.art.empty()) {
      appearance.badges.push_back(std::move(badge));
    }
  }
}

template <typename Stats>
Appearance appearance_from(const LookSheet& sheet, const World& world, const Stats& stats,
                           const EntityId& entity) {
  Appearance appearance{.sprite = sprite_layers(stats.get(entity, sprite_key)),
                        .colour = colour_from(stats.get(entity, colour_key))};
  const Value& own_label = stats.get(entity, label_key);
  std::optional<std::string> label =
      own_label.is_nil() ? std::nullopt : std::optional(brief_label(own_label));
  std::optional<bool> hidden;
  std::optional<bool> faded;
  std::optional<TokenBase> base;
  visit_guises(sheet, stats, entity, [&](const LookSheet::Guise& guise) {
    if (appearance.sprite.empty()) {
      add_layers(appearance.sprite, stats, entity, guise.art);
    }
    if (appearance.colour.empty()) {
      appearance.colour = guise.colour;
    }
    if (!label && guise.label) {
      label = fill_from(stats, entity, *guise.label);
    }
    hidden = hidden ? hidden : guise.hidden;
    faded = faded ? faded : guise.faded;
    base = base ? base : guise.base;
    appearance.tint = appearance.tint ? appearance.tint : guise.tint;
    add_trimmings(appearance, stats, entity, guise);
  });
  if (appearance.colour.empty()) {
    const EntityId owner = entity_in(world, stats.get(entity, keys::owner)).value_or(entity);
    if (owner != entity || seat_of(world, entity)) {
      appearance.colour = colour_of_player(sheet, world, owner);
    }
  }
  appearance.label = std::move(label).value_or("");
  appearance.hidden = hidden.value_or(false);
  appearance.faded = faded.value_or(false);
  appearance.base = base.value_or(TokenBase::none);
  return appearance;
}

template <typename Stats>
Portrait portrait_from(const LookSheet& sheet, const World& world, const Stats& stats,
                       const EntityId& entity) {
  Portrait portrait{.title = title_of(sheet, stats, entity),
                    .appearance = appearance_from(sheet, world, stats, entity)};
  std::optional<std::string> text;
  visit_guises(sheet, stats, entity, [&](const LookSheet::Guise& guise) {
    if (!text && guise.text) {
      text = fill_from(stats, entity, *guise.text);
    }
    if (!portrait.shape) {
      portrait.shape = guise.shape;
    }
  });
  portrait.text = std::move(text).value_or("");
  return portrait;
}

}  // namespace

Appearance appearance_of(const LookSheet& sheet, const World& world, const EntityId& entity) {
  return appearance_from(sheet, world, world, entity);
}

Portrait portrait_of(const LookSheet& sheet, const World& world, const EntityId& entity) {
  return portrait_from(sheet, world, world, entity);
}

Portrait portrait_of_specimen(const LookSheet& sheet, const World& world, const Text& type,
                              const EntityId& owner) {
  return portrait_from(sheet, world, WithSpecimen(world, type, owner), WithSpecimen::specimen);
}

std::string colour_of_player(const LookSheet& sheet, const World& world, const EntityId& player) {
  if (std::string own = colour_from(world.get(player, colour_key)); !own.empty()) {
    return own;
  }
  if (const auto colour = sheet.players.find(player.name()); colour != sheet.players.end()) {
    return colour->second;
  }
  if (std::string named = colour_code(player.view()); !named.empty()) {
    return named;
  }
  const std::size_t seat = seat_of(world, player).value_or(hash_text(player.view()));
  return std::string(seat_colours.at(seat % seat_colours.size()));
}

}  // namespace elsewhen
