#include "kept_stats.h"

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/core.h>

#include "elsewhen/figures.h"
#include "elsewhen/standings.h"
#include "elsewhen/stats.h"

namespace elsewhen::lab {
namespace {

/// A stat, or else the figure of that name.
const Value& stat_or_figure(const World& world, const EntityId& entity, const Key& key) {
  const Value& value = world.get(entity, key);
  return value.is_nil() ? world.get(entity, figure_key(key)) : value;
}

SqlCell cell_of(const Value& value) {
  switch (value.type()) {
    case ValueType::nil:
      return {};
    case ValueType::boolean:
      return std::int64_t{value.as_boolean() ? 1 : 0};
    case ValueType::integer:
      return value.as_integer();
    case ValueType::real:
      return value.as_real();
    default:
      return to_label(value);
  }
}

/// The mean of those that are numbers. Of a flag, it is the share of all for whom it is true.
SqlCell mean_over(const World& world, const std::vector<EntityId>& entities, const Key& key) {
  double sum = 0;
  std::size_t count = 0;
  bool is_flag = false;
  for (const EntityId& entity : entities) {
    const Value& value = world.get(entity, key);
    if (value.is(ValueType::boolean)) {
      is_flag = true;
      sum += value.as_boolean() ? 1 : 0;
    } else if (value.is_number()) {
      sum += value.as_real();
      ++count;
    }
  }
  const double mean = sum / static_cast<double>(is_flag ? entities.size() : count);
  return std::isfinite(mean) ? SqlCell(mean) : SqlCell();
}

/// The types of the entities that have a stat, or their kinds where they have no type.
std::set<Text> types_with(const World& world, const Key& key) {
  std::set<Text> types;
  world.for_each([&](const EntityId& entity, const Stat& stat) {
    if (stat.key == key) {
      const Value& type = world.get(entity, keys::type);
      types.insert(to_label(type.is_nil() ? world.get(entity, keys::kind) : type));
    }
  });
  return types;
}

}  // namespace

std::vector<std::string> stats_meant_by(const std::string& word, const World& world) {
  constexpr std::string_view of_players = "player.";
  const std::vector<EntityId> players = players_of(world);
  const bool names_players = word.starts_with(of_players) && !players.empty();
  if (word.find('.') != std::string::npos && !names_players) {
    return {word};
  }
  const Key key(names_players ? word.substr(of_players.size()) : word);
  const auto has_it = [&](const EntityId& entity) {
    return !stat_or_figure(world, entity, key).is_nil();
  };
  std::vector<std::string> stats;
  const auto add = [&](std::string_view holder) {
    stats.push_back(fmt::format("{}.{}", holder, key.view()));
  };
  if (names_players || std::ranges::any_of(players, has_it)) {
    for (const EntityId& player : players) {
      add(player.view());
    }
  } else if (has_it(world_entity)) {
    add(world_entity.view());
  } else if (world.all(key).empty()) {
    for (const Text& type : types_with(world, key)) {
      add(type.view());
    }
  }
  return stats.empty() ? std::vector{word} : stats;
}

std::vector<std::string> stats_of_note(const World& world) {
  std::vector<std::string> stats;
  for (const auto& [key, value] : world.stats(world_entity)) {
    if (key.view().starts_with(figure_prefix)) {
      stats.push_back(fmt::format("world.{}", key.view().substr(figure_prefix.size())));
    } else if (value.is_number() && !is_engines_key(key)) {
      stats.push_back(fmt::format("world.{}", key.view()));
    }
  }
  std::set<std::string> of_things;
  for (const EntityId& thing : world.all(kinds::thing)) {
    const Value& type = world.get(thing, keys::type);
    if (!type.is(ValueType::text)) {
      continue;
    }
    of_things.insert(to_label(type));
    for (const auto& [key, value] : world.stats(thing)) {
      if (value.is_number() && !is_engines_key(key)) {
        of_things.insert(fmt::format("{}.{}", type.view(), key.view()));
      }
    }
  }
  stats.insert(stats.end(), of_things.begin(), of_things.end());
  constexpr std::size_t most = 12;
  stats.resize(std::min(stats.size(), most));
  return stats;
}

SqlCell value_of_stat(const World& world, std::string_view stat) {
  const std::size_t dot = stat.rfind('.');
  if (dot == std::string_view::npos) {
    return std::int64_t{std::ssize(world.all(stat))};
  }
  const EntityId entity(stat.substr(0, dot));
  const Key key(stat.substr(dot + 1));
  return world.exists(entity) ? cell_of(stat_or_figure(world, entity, key))
                              : mean_over(world, world.all(entity.name()), key);
}

}  // namespace elsewhen::lab
