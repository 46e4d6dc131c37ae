#include "elsewhen/stat_text.h"

#include <algorithm>
#include <optional>

#include <fmt/core.h>

#include "elsewhen/error.h"
#include "elsewhen/stats.h"
#include "elsewhen/value_text.h"

namespace elsewhen {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

/// Every way to read the text as `ENTITY.KEY`, the longest entity first.
std::vector<StatName> readings(std::string_view text) {
  std::vector<StatName> names;
  for (std::size_t dot = text.rfind('.'); dot != nowhere && dot > 0;
       dot = text.rfind('.', dot - 1)) {
    if (dot + 1 < text.size()) {
      names.push_back({EntityId(text.substr(0, dot)), text.substr(dot + 1)});
    }
  }
  return names;
}

void require_utf8(std::string_view text) {
  if (!is_utf8(text)) {
    throw Error(ErrorKind::bad_request, fmt::format("'{}' is not UTF-8 text", text));
  }
}

Error unknown_entity(const World& world, const EntityId& name, std::string_view hint = "") {
  std::vector<std::string> known;
  for (const Text* kind :
       {&kinds::world, &kinds::character, &kinds::thing, &kinds::rule, &kinds::place}) {
    for (const EntityId& entity : world.all(*kind)) {
      known.push_back(entity.str());
    }
  }
  const Error error = unknown_name("entity", name.str(), known);
  return {error.kind(), error.cause(), {.advice = error.advice() + std::string(hint)}};
}

struct Split {
  StatName stat;
  std::string_view value;
};

Split split_assignment(const World& world, std::string_view text) {
  std::vector<Split> splits;
  for (std::size_t equals = text.find('='); equals != nowhere;
       equals = text.find('=', equals + 1)) {
    for (StatName& stat : readings(text.substr(0, equals))) {
      splits.push_back({std::move(stat), text.substr(equals + 1)});
    }
  }
  if (splits.empty()) {
    throw Error(ErrorKind::bad_request,
                fmt::format("'{}' is not of the form ENTITY.KEY=VALUE", text));
  }
  auto best = std::ranges::find_if(splits, [&world](const Split& split) {
    return !world.get(split.stat.entity, split.stat.key).is_nil();
  });
  if (best == splits.end()) {
    best = std::ranges::find_if(splits, [&world](const Split& split) {
      return world.exists(split.stat.entity) ||
             (split.stat.key == keys::kind && !value_from_text(split.value).is_nil());
    });
  }
  if (best == splits.end()) {
    const EntityId& name = splits.front().stat.entity;
    throw unknown_entity(world, name, fmt::format(" To make it, set {}.kind first.", name.view()));
  }
  return *best;
}

Value value_for(const World& world, const StatName& stat, std::string_view text) {
  const Key& key = stat.key;
  if (key == keys::kind) {
    const Value kind = value_from_text(text);
    return kind.is_nil() ? kind : to_label(kind);
  }
  const bool only_entities = key == keys::location || key == keys::origin ||
                             key == keys::destination || key == keys::to_move;
  if (!only_entities && !world.get(stat.entity, key).is(ValueType::entity)) {
    return value_from_text(text);
  }
  const EntityId named(text);
  if (text != "nil" && world.exists(named)) {
    return named;
  }
  Value value = value_from_text(text);
  const bool is_bare_word = value.is(ValueType::text) && value.view() == text;
  if (is_bare_word || (only_entities && !value.is_nil() && !value.is(ValueType::entity))) {
    throw unknown_entity(world, named, only_entities ? "" : " For text, use double quotes.");
  }
  return value;
}

/// As readings(), but there is at least one.
std::vector<StatName> some_readings(std::string_view text) {
  require_utf8(text);
  std::vector<StatName> names = readings(text);
  if (names.empty()) {
    throw Error(ErrorKind::bad_request, fmt::format("'{}' is not of the form ENTITY.KEY", text));
  }
  return names;
}

}  // namespace

StatName stat_from_text(const World& world, std::string_view text) {
  const std::vector<StatName> names = some_readings(text);
  auto best = std::ranges::find_if(
      names, [&world](const StatName& name) { return !world.get(name.entity, name.key).is_nil(); });
  if (best == names.end()) {
    best = std::ranges::find_if(
        names, [&world](const StatName& name) { return world.exists(name.entity); });
  }
  if (best == names.end()) {
    throw unknown_entity(world, names.front().entity);
  }
  return *best;
}

StatName stat_from_text(const History& history, const Moment& at, std::string_view text) {
  const std::vector<StatName> names = some_readings(text);
  auto best = std::ranges::find_if(names, [&](const StatName& name) {
    return history.last_change(at, name.entity, name.key).has_value();
  });
  if (best == names.end()) {
    best = std::ranges::find_if(names, [&](const StatName& name) {
      return history.last_change(at, name.entity, keys::kind).has_value();
    });
  }
  return best == names.end() ? names.front() : *best;
}

std::vector<Assignment> edit_from_text(const World& world, const std::vector<std::string>& parts) {
  World so_far = world;
  std::vector<Assignment> edit;
  for (const std::string& part : parts) {
    require_utf8(part);
    const auto [stat, value] = split_assignment(so_far, part);
    edit.push_back({stat.entity, stat.key, value_for(so_far, stat, value)});
    if (stat.key == keys::kind) {
      so_far.put(stat.entity, stat.key, edit.back().value);
    }
  }
  return edit;
}

}  // namespace elsewhen
