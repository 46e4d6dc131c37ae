#include "entity_listing.h"

#include <algorithm>
#include <map>
#include <span>

#include <fmt/format.h>

#include "elsewhen/stats.h"

#include "console/characters.h"
#include "table_top.h"
#include "wording.h"

namespace elsewhen::cli {
namespace {

/// On a screen, a longer list would push the board out of sight.
constexpr std::size_t screenful = 32;

struct Entry {
  EntityId entity;
  std::vector<Stat> stats;
};

/// With the type first, and without the kind, which the heading gives.
std::vector<Stat> stats_to_show(const World& world, const EntityId& entity, bool all) {
  std::vector<Stat> stats = world.stats(entity);
  std::erase_if(stats, [all](const Stat& stat) {
    return stat.key == keys::kind ||
           (!all && is_engines_key(stat.key) && stat.key != keys::member_of);
  });
  std::ranges::stable_partition(stats, [](const Stat& stat) { return stat.key == keys::type; });
  return stats;
}

bool is_coordinate(const Stat& stat) {
  return stat.key == keys::x || stat.key == keys::y;
}

std::string value_text(const Value& value, bool all) {
  constexpr std::size_t most_items = 8;
  constexpr std::size_t longest_map = 120;
  if (!all && value.is(ValueType::map) && to_string(value).size() > longest_map) {
    return fmt::format("{{… {}}}", count_of(value.as_map().size(), "key"));
  }
  if (all || !value.is(ValueType::list) || value.as_list().size() <= most_items) {
    return to_string(value);
  }
  const Value::List& items = value.as_list();
  return fmt::format("[{}, {}, {}, … {} in all]", to_string(items[0]), to_string(items[1]),
                     to_string(items[2]), items.size());
}

Line stats_line(std::span<const Stat> stats, bool all) {
  Line line;
  for (const auto& [key, value] : stats) {
    line.add(line.width() > 0 ? "  " : "")
        .add(key.str() + '=', styles::faint)
        .add(value_text(value, all));
  }
  return line;
}

void print_left_out(Console& console, std::size_t count) {
  if (count > 0) {
    console.print(Line(fmt::format("  and {} more, which --all shows", count), styles::faint));
  }
}

/// The stats that all of them have stand in columns, and the others follow.
void print_each(Console& console, std::vector<Entry> entries, bool all) {
  const std::size_t count = entries.size();
  if (!all && console.is_terminal() && count > screenful) {
    entries.resize(screenful);
  }
  std::map<Key, std::size_t> holders;
  for (const Entry& entry : entries) {
    for (const Stat& stat : entry.stats) {
      ++holders[stat.key];
    }
  }
  std::vector<Row> rows;
  for (auto& [entity, stats] : entries) {
    const auto others = std::ranges::stable_partition(
        stats, [&](const Stat& stat) { return holders[stat.key] == entries.size(); });
    Row& row = rows.emplace_back(Row{Line(entity.view(), styles::name)});
    for (const Stat& stat : std::span(stats.begin(), others.begin())) {
      row.push_back(stats_line({&stat, 1}, all));
    }
    if (!others.empty()) {
      row.push_back(stats_line(others, all));
    }
  }
  console.print_table(rows, 2);
  print_left_out(console, count - entries.size());
}

/// Things that differ in little but where they stand, such as the stones of Go, as the places that
/// they are on. Empty for any others.
std::vector<Entry> as_counters(const World& world, std::vector<Entry> things) {
  constexpr std::size_t most_kinds = 2;
  std::vector<std::vector<Stat>> kinds;
  for (auto& [entity, stats] : things) {
    const Value& place = world.get(entity, keys::location);
    if (!place.is(ValueType::entity) || world.get(place.as_entity(), keys::x).is_nil() ||
        world.contents(place.as_entity()).size() > 1) {
      return {};
    }
    entity = place.as_entity();
    std::erase_if(stats, [](const Stat& stat) { return stat.key == keys::location; });
    if (std::ranges::count(kinds, stats) == 0) {
      kinds.push_back(stats);
    }
    if (kinds.size() > most_kinds) {
      return {};
    }
  }
  std::ranges::sort(things, {}, &Entry::entity);
  return things;
}

/// A paragraph for each set of places that differ only in where they are.
void print_alike(Console& console, std::vector<Entry> places) {
  constexpr std::size_t margin = 4;
  std::vector<std::pair<Line, std::vector<std::string>>> groups;
  std::map<std::vector<std::pair<Key, Value>>, std::size_t> group_of;
  for (auto& [place, stats] : places) {
    std::erase_if(stats, is_coordinate);
    std::vector<std::pair<Key, Value>> likeness;
    likeness.reserve(stats.size());
    for (const auto& [key, value] : stats) {
      likeness.emplace_back(key, value);
    }
    const auto [group, is_new] = group_of.emplace(std::move(likeness), groups.size());
    if (is_new) {
      groups.push_back(
          {stats.empty() ? Line("no stats", styles::faint) : stats_line(stats, false), {}});
    }
    groups[group->second].second.push_back(place.str());
  }
  std::size_t left_out = places.size();
  const std::size_t most = console.is_terminal() ? screenful : places.size();
  for (const auto& [stats, names] : std::span(groups).first(std::min(most, groups.size()))) {
    const std::span<const std::string> shown =
        std::span(names).first(std::min(2 * most, names.size()));
    left_out -= shown.size();
    const std::string list = fmt::to_string(fmt::join(shown, " "));
    Line line = Line().indent(2).append(stats).add(":");
    if (Line(list).width() < console.room_after(line.width())) {
      console.print(line.add(" ").add(list, styles::name));
      continue;
    }
    console.print(line);
    for (const std::string_view part : wrapped(list, console.room_after(margin))) {
      console.print(Line().indent(margin).add(part, styles::name));
    }
  }
  print_left_out(console, left_out);
}

void print_kind(Console& console, const World& world, const Text& kind, const ListingStyle& style) {
  const bool all = style.all;
  const bool are_drawn = style.has_board && !all && kind == kinds::place;
  std::vector<Entry> entries;
  for (const EntityId& entity : world.all(kind)) {
    std::vector<Stat> stats = stats_to_show(world, entity, all);
    const bool is_bare = stats.empty() ? entity == world_entity && !all
                                       : are_drawn && std::ranges::all_of(stats, is_coordinate);
    if (world.is(entity, kind) && !is_bare && (all || !is_face_down(world, entity))) {
      entries.push_back({entity, std::move(stats)});
    }
  }
  if (entries.empty()) {
    return;
  }
  console.print();
  console.print(Line(kind.str() + (kind == kinds::world ? "" : "s"), styles::strong));
  const bool may_be_counters =
      style.has_board && !all && kind == kinds::thing && entries.size() > screenful;
  if (auto counters = may_be_counters ? as_counters(world, entries) : std::vector<Entry>();
      !counters.empty()) {
    print_alike(console, std::move(counters));
  } else if (are_drawn && entries.size() > screenful / 2) {
    print_alike(console, std::move(entries));
  } else {
    print_each(console, std::move(entries), all);
  }
}

}  // namespace

void print_entities(Console& console, const World& world, const ListingStyle& style) {
  for (const Text& kind : {kinds::world, kinds::character, kinds::thing, kinds::place}) {
    print_kind(console, world, kind, style);
  }
  if (style.all) {
    print_kind(console, world, kinds::plan, style);
    print_kind(console, world, kinds::portal, style);
    print_kind(console, world, kinds::rule, style);
  }
}

}  // namespace elsewhen::cli
