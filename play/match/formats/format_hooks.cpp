#include "format_hooks.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/error.h"
#include "elsewhen/scene.h"
#include "elsewhen/stats.h"

namespace elsewhen {
namespace {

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

}  // namespace

const Card* format_hook(const Rulebook& rules, std::string_view format, std::string_view name) {
  return rules.find_card(CardKind::hook, fmt::format("{}.{}", format, name));
}

Value::Map ask_format(Referee& referee, std::string_view format, std::string_view name) {
  const Card* hook = format_hook(referee.rulebook(), format, name);
  return hook != nullptr ? entries_of(referee.ask(*hook, world_entity), *hook) : Value::Map{};
}

Value options_for_tags(const Rulebook& rules, std::string_view format, Value::Map tags) {
  Settings settings;
  if (const Card* hook = format_hook(rules, format, "options")) {
    std::ranges::reverse(tags);

    // Not through Referee::ask(), which would blame the hook for what is wrong with the record.
    World world;
    Journal journal(world);
    Referee referee(rules, journal);
    Scene scene(referee, nullptr, hook->name, world_entity);
    const Value answer = hook->run(world_entity, scene, Value::map(std::move(tags)));
    for (const auto& [name, value] : entries_of(answer, *hook)) {
      settings[to_label(name)] = value;
    }
  }
  return rules.choose_options(settings);
}

Tags starting_tags(Referee& referee, std::string_view format) {
  Tags tags;
  for (const auto& [name, value] : ask_format(referee, format, "tags")) {
    tags.push_back({to_label(name), to_label(value)});
  }
  return tags;
}

}  // namespace elsewhen
