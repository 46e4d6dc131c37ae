#include "page_scenery.h"

#include <algorithm>

#include <fmt/core.h>

#include "elsewhen/look_sheet.h"
#include "elsewhen/piles.h"
#include "elsewhen/secrets.h"
#include "elsewhen/stats.h"

#include "look/grid_density.h"

namespace elsewhen {
namespace {

Value list_of(const std::vector<std::string>& texts) {
  return Value::list({texts.begin(), texts.end()});
}

Value number_or_nil(const Value& value) {
  return value.is_number() ? value : nil;
}

Value name_or_nil(const Value& value) {
  return value.is(ValueType::entity) ? Value(value.view()) : nil;
}

/// A browser tells PNG from JPEG by itself, and runs no script of an SVG that is a picture.
std::string data_address(std::string_view bytes) {
  const bool is_raster = bytes.starts_with("\x89PNG") || bytes.starts_with("\xFF\xD8");
  std::string address = is_raster ? "data:image/png," : "data:image/svg+xml,";
  for (const char byte : bytes) {
    const bool is_plain = byte >= ' ' && byte < '\x7F' && byte != '%' && byte != '#';
    address +=
        is_plain ? std::string(1, byte) : fmt::format("%{:02X}", static_cast<unsigned char>(byte));
  }
  return address;
}

/// Whether the places have squares of their own, and fill a fair part of the box around them.
bool is_grid(const World& world, const std::vector<EntityId>& places) {
  std::vector<double> across;
  std::vector<double> down;
  for (const EntityId& place : places) {
    const std::optional<Square>& square = world.find(place)->square;
    if (!square) {
      return false;
    }
    across.push_back(static_cast<double>(square->x));
    down.push_back(static_cast<double>(square->y));
  }
  const auto span = [](const std::vector<double>& values) {
    return std::ranges::max(values) - std::ranges::min(values) + 1;
  };
  return span(across) * span(down) <= static_cast<double>(most_cells_a_place * std::ssize(places));
}

}  // namespace

void PageScenery::choose_board(const World& world, const BoardLook& look) {
  const std::vector<EntityId> places = world.all(kinds::place);
  if (!board_.is_nil() || places.empty()) {
    return;
  }
  const BoardLook::Style style = is_grid(world, places)
                                     ? look.style.value_or(BoardLook::Style::tiles)
                                     : BoardLook::Style::graph;
  is_graph_ = style == BoardLook::Style::graph;
  board_ = Value::map({{"style", LookSheet::styles.at(static_cast<std::size_t>(style))},
                       {"colours", list_of(look.colours)},
                       {"frame", look.frame},
                       {"columns", list_of(look.columns)},
                       {"rows", list_of(look.rows)},
                       {"y_up", look.y_up || world.get(world_entity, "y_up").is_true()}});
}

Value PageScenery::layers_of(const std::vector<SpriteLayer>& layers, const RuleSource& source) {
  Value::List shown;
  for (const auto& [art, crop] : layers) {
    const auto file = source.files.find(art);
    if (file == source.files.end()) {
      continue;
    }
    const auto [entry, is_new] = art_numbers_.try_emplace({&source, art}, std::ssize(art_));
    if (is_new) {
      art_.emplace_back(data_address(file->second));
    }
    shown.push_back(Value::map(
        {{"art", entry->second},
         {"crop", crop ? Value::list({crop->x, crop->y, crop->width, crop->height}) : nil}}));
  }
  return Value::list(std::move(shown));
}

Value PageScenery::number_of(const Appearance& appearance, const RuleSource& source) {
  Value::List badges;
  for (const Badge& badge : appearance.badges) {
    badges.push_back(Value::map({{"text", badge.text},
                                 {"art", layers_of(badge.art, source)},
                                 {"colour", badge.colour},
                                 {"corner", static_cast<int>(badge.corner)}}));
  }
  const Value look = Value::map({{"sprite", layers_of(appearance.sprite, source)},
                                 {"overlays", layers_of(appearance.overlays, source)},
                                 {"badges", Value::list(std::move(badges))},
                                 {"colour", appearance.colour},
                                 {"label", appearance.label},
                                 {"base", static_cast<int>(appearance.base)},
                                 {"tint", appearance.tint.value_or(1)},
                                 {"faded", appearance.faded}});
  return looks_.try_emplace(look, std::ssize(looks_)).first->second;
}

/// Nil for what is not drawn.
Value PageScenery::item_of(const World& world, const EntityId& entity, const Look& look,
                           const RuleSource& source) {
  const auto stat = [&](const Key& key) { return world.get(entity, key); };
  const bool is_portal = world.is(entity, kinds::portal);
  const bool is_wire = is_portal && look.board().wire(to_label(stat(keys::layer))) != nullptr;
  if (is_portal && !is_wire && !(is_graph_ && stat(keys::layer) == Value(default_layer))) {
    return nil;
  }
  const Appearance appearance = is_wire ? Appearance{.colour = look.wire_colour(world, entity)}
                                        : look.appearance(world, entity);
  if (appearance.hidden) {
    return nil;
  }
  const bool was_dragged = is_graph_ && !stat("board_x").is_nil();
  const bool is_place = world.is(entity, kinds::place);
  return Value::map(
      {{"kind", stat(keys::kind)},
       {"title", is_portal ? "" : look.title(world, entity)},
       {"look", number_of(appearance, source)},
       {"x", is_place ? number_or_nil(stat(was_dragged ? Key("board_x") : keys::x)) : nil},
       {"y", is_place ? number_or_nil(stat(was_dragged ? Key("board_y") : keys::y)) : nil},
       {"at", name_or_nil(stat(is_portal ? keys::origin : keys::location))},
       {"to", name_or_nil(stat(keys::destination))},
       {"position", number_or_nil(stat(position_key))},
       {"pile", is_pile(world, entity) ? Value(true) : nil},
       {"masked", stat(masked_key)}});
}

PageScenery::Items PageScenery::items_of(const World& world, const Look& look,
                                         const RuleSource& source) {
  choose_board(world, look.board());
  Items items;
  for (const Text& kind : {kinds::place, kinds::portal, kinds::thing}) {
    for (const EntityId& entity : world.all(kind)) {
      if (Value item = item_of(world, entity, look, source); !item.is_nil()) {
        items.emplace(entity, std::move(item));
      }
    }
  }
  return items;
}

Value::Map PageScenery::fields() const {
  Value::List looks(looks_.size());
  for (const auto& [look, number] : looks_) {
    looks[static_cast<std::size_t>(number)] = look;
  }
  return {{"board", board_}, {"looks", Value::list(std::move(looks))}, {"art", Value::list(art_)}};
}

}  // namespace elsewhen
