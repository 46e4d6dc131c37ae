#include "scoreboard.h"

#include <algorithm>

#include <fmt/core.h>

#include "elsewhen/figures.h"
#include "elsewhen/standings.h"
#include "elsewhen/stats.h"

namespace elsewhen::cli {
namespace {

Value::Map declared_figures(const World& world) {
  const Value& figures = world.get(world_entity, figures_key);
  return figures.is(ValueType::map) ? figures.as_map() : Value::Map{};
}

/// The players, and the world if it keeps a figure of its own.
std::vector<EntityId> keepers_of_figures(const World& world) {
  std::vector<EntityId> keepers = players_of(world);
  if (std::ranges::any_of(declared_figures(world), [&world](const auto& figure) {
        return !world.get(world_entity, figure_key(to_label(figure.first))).is_nil();
      })) {
    keepers.push_back(world_entity);
  }
  return keepers;
}

}  // namespace

void print_players(Console& console, const World& world, const Look& look,
                   const std::optional<EntityId>& viewer) {
  const std::vector<EntityId> players = players_of(world);
  const std::vector<Standing> standings = standings_of(world);
  const bool has_teams = std::ranges::any_of(players, [&world](const EntityId& player) {
    return !world.get(player, keys::team).is_nil();
  });
  std::vector<Row> rows;
  for (const EntityId& player : players) {
    Row& row = rows.emplace_back(Row{player.view()});
    if (const auto standing = std::ranges::find(standings, player, &Standing::player);
        standing != standings.end()) {
      row.emplace_back(fmt::format("rank {}", standing->rank.value_or(0)));
      row.emplace_back("score " + to_string(standing->score));
    }
    if (const Value& team = world.get(player, keys::team); has_teams) {
      row.emplace_back(team.is_nil() ? "no team" : "team " + to_label(team));
    }
    for (const ResourceLook& resource : look.resources()) {
      const bool is_unknown =
          viewer && viewer != player && stat_for(world, player, resource.stat).is_nil();
      row.push_back(Line(resource.title + ' ', styles::faint)
                        .add(is_unknown ? "?" : amount_of(world, player, resource)));
    }
    if (has_dropped_out(world, player)) {
      row.emplace_back("out", styles::bad);
    }
  }
  if (std::ranges::any_of(rows, [](const Row& row) { return row.size() > 1; })) {
    console.print_table(rows, 2);
  }
}

void print_figures(Console& console, const World& world) {
  const std::vector<EntityId> keepers = keepers_of_figures(world);
  std::vector<Row> rows{{Line("figures", styles::strong)}};
  for (const EntityId& keeper : keepers) {
    rows.front().emplace_back(keeper.view(), styles::name);
  }
  for (const auto& [name, description] : declared_figures(world)) {
    Row& row = rows.emplace_back(Row{"  " + to_label(name)});
    for (const EntityId& keeper : keepers) {
      const Value& value = world.get(keeper, figure_key(to_label(name)));
      const Line number(value.is_nil() ? "" : to_string(value));
      row.push_back(flush_right(number, Line(keeper.view()).width()));
    }
    row.emplace_back(to_label(description), styles::faint);
  }
  if (rows.size() > 1) {
    console.print();
    console.print_table(rows);
  }
}

Json players_json(const World& world, const Look& look) {
  return Json::array(players_of(world), [&](const EntityId& player) {
    Json::Fields resources;
    for (const ResourceLook& resource : look.resources()) {
      resources.emplace_back(resource.stat.str(),
                             Json::value(stat_for(world, player, resource.stat)));
    }
    return Json::object({{"player", player.view()},
                         {"team", Json::value(world.get(player, keys::team))},
                         {"out", has_dropped_out(world, player)},
                         {"resources", Json::object(resources)}});
  });
}

Json figures_json(const World& world) {
  std::vector<Json> figures;
  const std::vector<EntityId> keepers = keepers_of_figures(world);
  for (const auto& [name, description] : declared_figures(world)) {
    for (const EntityId& keeper : keepers) {
      if (const Value& value = world.get(keeper, figure_key(to_label(name))); !value.is_nil()) {
        figures.push_back(
            Json::object({{"player", keeper == world_entity ? Json() : Json(keeper.view())},
                          {"figure", to_label(name)},
                          {"value", Json::value(value)},
                          {"description", Json::value(description)}}));
      }
    }
  }
  return Json::array(figures);
}

}  // namespace elsewhen::cli
