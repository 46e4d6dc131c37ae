#include "elsewhen/editor.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <iterator>
#include <limits>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/error.h"
#include "elsewhen/utf8.h"

namespace elsewhen {
namespace {

[[noreturn]] void refuse(std::string_view cause, std::string advice = "") {
  throw Error(ErrorKind::bad_request, cause, {.advice = std::move(advice)});
}

void check_name_fully(std::string_view what, std::string_view name) {
  constexpr std::size_t longest = 4096;
  if (name.empty() || name.size() > longest) {
    refuse(fmt::format("{} must be 1 to {} bytes long", what, longest));
  }
  if (!is_utf8(name) || name.find('\0') != std::string_view::npos) {
    refuse(fmt::format("{} must be UTF-8 text without a zero byte", what));
  }
}

void check_name(std::string_view what, const Text& name) {
  if (name.empty() || !name.is_short_and_plain()) {
    check_name_fully(what, name.view());
  }
}

EntityId numbered(const Text& stem, std::int64_t number) {
  const std::string_view start = stem.view();
  if (!stem.is_short()) {
    return EntityId(fmt::format("{}{}", start, number));
  }
  std::array<char, sizeof(Text) + std::numeric_limits<std::int64_t>::digits10 + 2> name{};
  char* const end =
      std::to_chars(std::ranges::copy(start, name.data()).out, std::to_address(name.end()), number)
          .ptr;
  return EntityId(std::string_view(name.data(), end));
}

/// How many things may lie one within another.
constexpr std::size_t deepest_nesting = 1'000;

/// How many levels of things lie within one. It stops counting beyond the limit, as a damaged file
/// may hold a ring of containers.
std::size_t levels_within(const World& world, const EntityId& thing) {
  std::size_t levels = 0;
  if (world.contents(thing).empty()) {
    return levels;
  }
  for (std::vector<EntityId> level{thing}; !level.empty() && levels <= deepest_nesting; ++levels) {
    std::vector<EntityId> containers;
    for (const EntityId& outer : level) {
      std::ranges::copy_if(world.contents(outer), std::back_inserter(containers),
                           [&](const EntityId& inner) { return !world.contents(inner).empty(); });
    }
    level = std::move(containers);
  }
  return levels;
}

const Value& value_in(const std::vector<Stat>& stats, const Key& key) {
  const auto found = std::ranges::find(stats, key, &Stat::key);
  return found == stats.end() ? nil : found->value;
}

}  // namespace

void Editor::require(const EntityId& entity) const {
  if (!world().exists(entity)) {
    refuse(fmt::format("'{}' does not exist", entity.view()),
           "It has not been made yet, or it has been destroyed.");
  }
}

void Editor::check_new_name(const EntityId& name, const Text& kind) const {
  check_name("an entity's name", name.name());
  if (world().exists(name)) {
    refuse(fmt::format("there is already a {} called '{}'", to_label(world().get(name, keys::kind)),
                       name.view()));
  }
  if (name.view().starts_with(rule_prefix) != (kind == kinds::rule)) {
    refuse(fmt::format("a {} cannot be called '{}'", kind.view(), name.view()),
           "The names of rules, and no others, start with 'rule:'.");
  }
}

void Editor::check_stat(const EntityId& entity, const Text& kind, const Key& key,
                        const Value& value) const {
  check_name("a stat's name", key);
  const auto only_for = [&](const Text& owner) {
    if (kind != owner) {
      refuse(fmt::format("only a {} has the stat '{}', and '{}' is a {}", owner.view(), key.view(),
                         entity.view(), kind.view()));
    }
  };
  if (is_engines_key(key) || key == keys::kind || key == keys::name) {
    refuse(fmt::format("the stat '{}' is the engine's, and cannot be set", key.view()),
           "Choose another name for it.");
  } else if (key == keys::location) {
    only_for(kinds::thing);
    check_location(entity, value);
  } else if (key == keys::origin || key == keys::destination) {
    only_for(kinds::portal);
    check_portal_end(entity, key, value);
  } else if (key == keys::layer) {
    only_for(kinds::portal);
    check_name("a layer's name", value.is(ValueType::text) ? value.as_text() : Text());
  }
}

void Editor::check_location(const EntityId& thing, const Value& location) const {
  if (location.is_nil()) {
    return;
  }
  if (!location.is(ValueType::entity)) {
    refuse(fmt::format("the location of '{}' must be an entity or nil, not the {} {}", thing.view(),
                       type_name(location.type()), to_string(location)));
  }
  const EntityId container = location.as_entity();
  if (world().is(container, kinds::place)) {
    return;
  }
  require(container);
  if (!world().is(container, kinds::thing)) {
    refuse(fmt::format("'{}' cannot be in '{}', which is neither a place nor a thing", thing.view(),
                       container.view()));
  }
  std::size_t depth = 1 + levels_within(world(), thing);
  for (const Value* outer = &location;
       outer->is(ValueType::entity) && world().is(outer->as_entity(), kinds::thing);
       outer = &world().get(outer->as_entity(), keys::location)) {
    if (outer->as_entity() == thing) {
      refuse(fmt::format("'{}' cannot be put inside itself", thing.view()));
    }
    if (++depth > deepest_nesting) {
      refuse(fmt::format("things may lie at most {} deep within each other", deepest_nesting));
    }
  }
}

void Editor::check_portal_end(const EntityId& portal, const Key& key, const Value& end) const {
  if (!end.is(ValueType::entity) || world().is(end.as_entity(), kinds::portal)) {
    refuse(fmt::format("the {} of '{}' must be an entity other than a portal, not {}", key.view(),
                       portal.view(), to_string(end)));
  }
  require(end.as_entity());
}

EntityId Editor::create(const Text& kind, const std::optional<EntityId>& name,
                        const std::vector<Stat>& stats) {
  if (kind != kinds::place && kind != kinds::thing && kind != kinds::character &&
      kind != kinds::rule && kind != kinds::plan) {
    throw unknown_name("kind", kind.str(),
                       {"place", "portal", "thing", "character", "rule", "plan"});
  }
  if (name) {
    return bring_about(kind, *name, stats);
  }
  Undo undo(*journal_);
  const Value& type = value_in(stats, keys::type);
  EntityId made =
      bring_about(kind, serial_name(type.is(ValueType::text) ? type.as_text() : kind), stats);
  undo.keep();
  return made;
}

EntityId Editor::serial_name(const Text& stem) {
  const Value& last = world().get(world_entity, keys::serial);
  std::int64_t serial = last.is_nil() ? 0 : last.as_integer();
  EntityId name = numbered(stem, ++serial);
  while (world().exists(name)) {
    name = numbered(stem, ++serial);
  }
  journal_->write(world_entity, keys::serial, serial);
  return name;
}

EntityId Editor::connect(const EntityId& origin, const EntityId& destination,
                         const std::vector<Stat>& stats, const std::optional<EntityId>& name) {
  const Value& given_layer = value_in(stats, keys::layer);
  const Value layer = given_layer.is_nil() ? Value(default_layer) : given_layer;
  std::vector<Stat> all{
      {keys::origin, origin}, {keys::destination, destination}, {keys::layer, layer}};
  for (const Stat& stat : stats) {
    if (stat.key != keys::origin && stat.key != keys::destination && stat.key != keys::layer) {
      all.push_back(stat);
    }
  }
  if (name) {
    return bring_about(kinds::portal, *name, all);
  }
  const std::string plain =
      fmt::format("{}{}>{}", layer == Value(default_layer) ? "" : to_label(layer) + ":",
                  origin.view(), destination.view());
  EntityId free(plain);
  for (int copy = 2; world().exists(free); ++copy) {
    free = EntityId(fmt::format("{}#{}", plain, copy));
  }
  return bring_about(kinds::portal, free, all);
}

EntityId Editor::bring_about(const Text& kind, const EntityId& name,
                             const std::vector<Stat>& stats) {
  check_new_name(name, kind);
  for (const auto& [key, value] : stats) {
    check_stat(name, kind, key, value);
  }
  journal_->write(name, keys::kind, kind);
  for (const auto& [key, value] : stats) {
    journal_->write(name, key, value);
  }
  if (listener_ != nullptr) {
    listener_->created(name);
  }
  return name;
}

void Editor::destroy(const EntityId& entity) {
  require(entity);
  if (entity == world_entity) {
    refuse("the world cannot be destroyed");
  }
  if (const Value& players = world().get(world_entity, keys::players);
      players.is(ValueType::list) && std::ranges::count(players.as_list(), Value(entity)) > 0) {
    refuse(fmt::format("'{}' is a player, and cannot be destroyed", entity.view()));
  }
  if (listener_ != nullptr) {
    listener_->destroying(entity);
  }
  // Each step takes the first item out of the set, and would invalidate a reference to it.
  const auto drain = [](const auto& items, const auto& take) {
    while (!items().empty()) {
      const auto first = *items().begin();
      take(first);
    }
  };
  const auto close = [this](const Link& link) { destroy(link.portal); };
  drain([&]() -> const Links& { return world().exits(entity); }, close);
  drain([&]() -> const Links& { return world().entrances(entity); }, close);
  drain([&]() -> const EntitySet& { return world().contents(entity); },
        [this](const EntityId& thing) { write(thing, keys::location, nil); });
  drain([&]() -> const EntitySet& { return world().members(entity); },
        [this, &character = entity](const EntityId& member) {
          set_membership(member, character, false);
        });
  for (const Stat& stat : world().stats(entity)) {
    if (stat.key != keys::kind) {
      journal_->write(entity, stat.key, nil);
    }
  }
  journal_->write(entity, keys::kind, nil);
}

void Editor::set(const EntityId& entity, const Key& key, const Value& value) {
  const Value& kind = world().get(entity, keys::kind);
  if (kind.is_nil()) {
    require(entity);
  }
  check_stat(entity, kind.as_text(), key, value);
  write(entity, key, value);
}

void Editor::write(const EntityId& entity, const Key& key, const Value& value) {
  if (journal_->write(entity, key, value) && listener_ != nullptr) {
    listener_->changed(journal_->present().changes.back());
  }
}

void Editor::join(const EntityId& entity, const EntityId& character) {
  require(entity);
  require(character);
  if (!world().is(character, kinds::character)) {
    refuse(fmt::format("'{}' is not a character, so it has no members", character.view()));
  }
  set_membership(entity, character, true);
}

void Editor::leave(const EntityId& entity, const EntityId& character) {
  require(entity);
  set_membership(entity, character, false);
}

void Editor::set_membership(const EntityId& entity, const EntityId& character, bool member) {
  const Value& before = world().get(entity, keys::member_of);
  Value::List characters = before.is_nil() ? Value::List{} : before.as_list();
  std::erase(characters, Value(character));
  if (member) {
    constexpr std::size_t most = 1'000;
    if (characters.size() >= most) {
      refuse(
          fmt::format("'{}' cannot be a member of more than {} characters", entity.view(), most));
    }
    characters.insert(std::ranges::lower_bound(characters, Value(character)), character);
  }
  journal_->write(entity, keys::member_of, Value::list_or_nil(std::move(characters)));
}

}  // namespace elsewhen
