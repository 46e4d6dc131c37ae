#include "pgn_hooks.h"

#include <algorithm>
#include <utility>

#include <boost/algorithm/string/predicate.hpp>
#include <fmt/core.h>

#include "elsewhen/error.h"
#include "elsewhen/scene.h"
#include "elsewhen/standings.h"
#include "elsewhen/stats.h"

namespace elsewhen {
namespace {

constexpr Text options_hook{"pgn.options"};
constexpr Text tags_hook{"pgn.tags"};
constexpr Text numbering_hook{"pgn.numbering"};

Value::Map entries_of(const Value& answer, const Card& hook) {
  if (answer.is_nil() || answer == Value::list({})) {
    return {};
  }
  if (!answer.is(ValueType::map)) {
    throw Error(ErrorKind::card_failed,
                fmt::format("the hook '{}' must return a table with names as its keys, not {}",
                            hook.name.view(), to_string(answer)),
                {.where = hook.source.str()});
  }
  return answer.as_map();
}

Value::Map ask(Referee& referee, const Text& name) {
  const Card* hook = referee.rulebook().find_card(CardKind::hook, name);
  return hook != nullptr ? entries_of(referee.ask(*hook, world_entity), *hook) : Value::Map{};
}

}  // namespace

bool has_pgn_format(const Rulebook& rules) {
  return std::ranges::any_of(
      std::vector{options_hook, tags_hook, numbering_hook},
      [&rules](const Text& name) { return rules.find_card(CardKind::hook, name) != nullptr; });
}

Value options_for_tags(const Rulebook& rules, const Tags& tags) {
  Settings settings;
  if (const Card* hook = rules.find_card(CardKind::hook, options_hook)) {
    Value::Map given;
    for (const auto& [name, value] : tags) {
      given.emplace_back(name, value);
    }
    std::ranges::reverse(given);  // Of two tags with one name, the first counts.

    // Not through Referee::ask(), which would blame the hook for what is wrong with the record.
    World world;
    Journal journal(world);
    Referee referee(rules, journal);
    Scene scene(referee, nullptr, hook->name, world_entity);
    const Value answer = hook->run(world_entity, scene, Value::map(std::move(given)));
    for (const auto& [name, value] : entries_of(answer, *hook)) {
      settings[to_label(name)] = value;
    }
  }
  return rules.choose_options(settings);
}

Tags starting_tags(Referee& referee) {
  Tags tags;
  for (const auto& [name, value] : ask(referee, tags_hook)) {
    tags.push_back({to_label(name), to_label(value)});
  }
  return tags;
}

PgnNumbering next_numbering(Referee& referee) {
  const Value answer = Value::map(ask(referee, numbering_hook));
  const Value& number = answer.at("number");
  const bool counts = number.is(ValueType::integer) && number.as_integer() > 0;
  return {counts ? static_cast<std::size_t>(number.as_integer()) : 1,
          answer.at("second").is_true()};
}

void override_tags(Tags& tags, const Tags& newer) {
  for (const MoveTree::Tag& tag : newer) {
    const auto same_name = [&tag](const MoveTree::Tag& other) {
      return boost::iequals(tag.name, other.name, std::locale::classic());
    };
    const auto place = std::ranges::find_if(tags, same_name) - tags.begin();
    std::erase_if(tags, same_name);
    tags.insert(tags.begin() + place, tag);
  }
}

std::string_view result_of(const World& world) {
  const std::vector<Standing> standings = standings_of(world);
  if (standings.size() != 2) {
    return "*";
  }
  if (standings[0].rank == standings[1].rank) {
    return "1/2-1/2";
  }
  return standings[0].rank < standings[1].rank ? "1-0" : "0-1";
}

}  // namespace elsewhen
