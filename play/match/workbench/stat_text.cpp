#include "elsewhen/stat_text.h"

#include <algorithm>
#include <iterator>
#include <optional>

#include <fmt/core.h>

#include "elsewhen/error.h"
#include "elsewhen/stats.h"
#include "elsewhen/utf8.h"
#include "elsewhen/value_json.h"
#include "elsewhen/value_text.h"

namespace elsewhen {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

/// No entity or key is longer, in its quotes, so no longer part of a text is tried for one.
constexpr std::size_t longest_name = 4096 + 2;

/// None unless all of the text is one string of JSON.
std::optional<std::string> name_in_quotes(std::string_view text) {
  if (text.size() < 2 || !text.starts_with('"') || !text.ends_with('"')) {
    return std::nullopt;
  }
  try {
    return to_label(from_json(text));
  } catch (const Error&) {
    return std::nullopt;  // Then the quotes are a part of the name.
  }
}

/// The dots at which the text may part an entity from a key, from the last to the first.
std::vector<std::size_t> dots_in(std::string_view text) {
  std::vector<std::size_t> dots;
  for (std::size_t dot = text.rfind('.', longest_name); dot != nowhere && dot > 0;
       dot = text.rfind('.', dot - 1)) {
    dots.push_back(dot);
  }
  return dots;
}

/// One way to read a text as `ENTITY.KEY`, and what follows it.
struct Split {
  StatName stat;
  std::string_view value{};
  bool is_quoted = false;
};

/// Adds the reading that parts the text at a dot, and the one without quotes, if it has any.
void add_readings(std::vector<Split>& splits, std::string_view text, std::size_t dot,
                  std::string_view value = {}) {
  const std::string_view entity = text.substr(0, dot);
  const std::string_view key = text.substr(dot + 1);
  if (key.empty() || key.size() > longest_name) {
    return;
  }
  const std::optional<std::string> bare_entity = name_in_quotes(entity);
  const std::optional<std::string> bare_key = name_in_quotes(key);
  if (bare_entity || bare_key) {
    const StatName bare{EntityId(bare_entity.value_or(std::string(entity))),
                        bare_key.value_or(std::string(key))};
    splits.push_back({.stat = bare, .value = value, .is_quoted = true});
  }
  splits.push_back({{EntityId(entity), key}, value});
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

/// The readings of `ENTITY.KEY=VALUE` that may be meant: the first of all, those of entities that
/// exist, and those that make one. Quoted ones come first, and then those with the longest value.
std::vector<Split> splits_of(const World& world, std::string_view text) {
  const std::vector<std::size_t> dots = dots_in(text);
  std::vector<std::size_t> after_entities;
  std::ranges::copy_if(dots, std::back_inserter(after_entities), [&](std::size_t dot) {
    const std::string_view name = text.substr(0, dot);
    return world.exists(EntityId(name)) || name_in_quotes(name);
  });
  std::vector<Split> splits;
  for (std::size_t equals = text.find('='); equals <= (2 * longest_name) + 1;
       equals = text.find('=', equals + 1)) {
    const std::string_view stat = text.substr(0, equals);
    for (const std::size_t dot : dots) {
      if (dot < equals && (splits.empty() || stat.substr(dot + 1) == keys::kind.view() ||
                           std::ranges::binary_search(after_entities, dot, std::greater()))) {
        add_readings(splits, stat, dot, text.substr(equals + 1));
      }
    }
  }
  std::ranges::stable_partition(splits, &Split::is_quoted);
  return splits;
}

Split split_assignment(const World& world, std::string_view text) {
  const std::vector<Split> splits = splits_of(world, text);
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

/// `1,5` is a fine name for a place, but where a number stands it is meant as one.
void refuse_decimal_comma(const Value& old_value, std::string_view text) {
  if (old_value.is_number() && std::ranges::count(text, ',') == 1 &&
      text.find_first_not_of("+-0123456789,") == nowhere) {
    throw Error(
        ErrorKind::bad_request, fmt::format("'{}' would put text in the place of a number", text),
        {.advice = "Write a number with a point and no commas. For text, use double quotes."});
  }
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
    refuse_decimal_comma(world.get(stat.entity, key), text);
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

/// Every way to read the text as `ENTITY.KEY`: quoted ones, and then the longest entity first.
/// There is at least one.
std::vector<StatName> readings(std::string_view text) {
  require_utf8(text);
  std::vector<Split> splits;
  for (const std::size_t dot : dots_in(text)) {
    add_readings(splits, text, dot);
  }
  std::ranges::stable_partition(splits, &Split::is_quoted);
  std::vector<StatName> names(splits.size());
  std::ranges::transform(splits, names.begin(), &Split::stat);
  if (names.empty()) {
    throw Error(ErrorKind::bad_request, fmt::format("'{}' is not of the form ENTITY.KEY", text));
  }
  return names;
}

}  // namespace

StatName stat_from_text(const World& world, std::string_view text) {
  const std::vector<StatName> names = readings(text);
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
  const std::vector<StatName> names = readings(text);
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
    const auto [stat, value, is_quoted] = split_assignment(so_far, part);
    edit.push_back({stat.entity, stat.key, value_for(so_far, stat, value)});
    if (stat.key == keys::kind) {
      so_far.put(stat.entity, stat.key, edit.back().value);
    }
  }
  return edit;
}

std::optional<TypedSetting> setting_from_text(std::string_view text) {
  if (const std::size_t quote = text.find("\"=", 1); quote != nowhere) {
    if (std::optional<std::string> name = name_in_quotes(text.substr(0, quote + 1))) {
      return TypedSetting{std::move(*name), std::string(text.substr(quote + 2))};
    }
  }
  const std::size_t equals = text.find('=');
  if (equals == nowhere || equals == 0) {
    return std::nullopt;
  }
  return TypedSetting{std::string(text.substr(0, equals)), std::string(text.substr(equals + 1))};
}

}  // namespace elsewhen
