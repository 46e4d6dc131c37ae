#include "selector.h"

#include <algorithm>

#include "elsewhen/error.h"
#include "elsewhen/stats.h"

#include "values/names.h"

namespace elsewhen {

Selector::Selector(const Value& on) : open_(on.is_nil()) {
  if (!on.is(ValueType::map)) {
    (on.is(ValueType::entity) ? names_ : types_) = names_in(on);
    return;
  }
  for (const auto& [key, value] : on.as_map()) {
    if (key == Value("name")) {
      names_ = names_in(value);
    } else if (key == Value("members")) {
      characters_ = names_in(value);
    } else if (key.is(ValueType::integer)) {
      types_.push_back(value.as_text());
    } else {
      throw unknown_name("way to pick subjects called", to_label(key), {"name", "members"});
    }
  }
}

bool Selector::suits(const World& world, const EntityId& entity) const {
  if (open_) {
    return true;
  }
  const auto has_type = [&](const Text& type) {
    return world.get(entity, keys::type).is_text(type) || world.is(entity, type);
  };
  const auto has_name = [&](const Text& name) {
    return name == entity.name() && world.exists(entity);
  };
  const auto belongs_to = [&](const Text& character) {
    return world.members(EntityId(character)).contains(entity);
  };
  return std::ranges::any_of(types_, has_type) || std::ranges::any_of(names_, has_name) ||
         std::ranges::any_of(characters_, belongs_to);
}

std::vector<EntityId> Selector::subjects(const World& world) const {
  if (open_) {
    return {world_entity};
  }
  if (types_.size() == 1 && names_.empty() && characters_.empty()) {
    return world.all(types_.front());
  }
  std::vector<EntityId> found;
  const auto add = [&found](const auto& some) {
    found.insert(found.end(), some.begin(), some.end());
  };
  for (const Text& type : types_) {
    add(world.all(type));
  }
  for (const Text& character : characters_) {
    add(world.members(EntityId(character)));
  }
  for (const Text& name : names_) {
    if (world.exists(EntityId(name))) {
      found.emplace_back(name);
    }
  }
  std::ranges::sort(found);
  found.erase(std::ranges::unique(found).begin(), found.end());
  return found;
}

}  // namespace elsewhen
