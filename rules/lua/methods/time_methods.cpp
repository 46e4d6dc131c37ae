
#include <fmt/core.h>

#include "elsewhen/plans.h"

#include "lua/binding/binding.h"
#include "lua/binding/entity_stats.h"
#include "lua/binding/userdata.h"
#include "values/names.h"
#include "values/numbers.h"
#include "world_methods.h"

/// The methods of `world` for plans and other times. `travel` is with the graph's methods.

namespace elsewhen {
namespace {

/// What a look into the match file counts as, in instructions.
constexpr std::int64_t cost_of_a_read = 5'000;

/// Throws an Error unless the value is a map with no other keys than these.
void check_fields(const Value& table, const std::string& what,
                  const std::vector<std::string>& known) {
  if (!table.is(ValueType::map)) {
    throw Error(ErrorKind::bad_request, fmt::format("{} must be a table with {}, not {}", what,
                                                    listing(known), to_string(table)));
  }
  for (const auto& entry : table.as_map()) {
    require_among("field", to_label(entry.first), known);
  }
}

void add_stats(std::vector<Assignment>& stats, const EntityId& entity, const Value& table) {
  if (table.is_nil() || table == Value::list({})) {
    return;
  }
  for (const auto& [key, value] : table.as_map()) {
    if (key.is(ValueType::entity)) {
      add_stats(stats, key.as_entity(), value);
    } else {
      stats.push_back({entity, key.as_text(), value});
      resolve_names(stats.back().key, stats.back().value);
    }
  }
}

PlanStep step_from(const Value& given, const EntityId& subject, Turn now) {
  check_fields(given, "a step", {"turn", "after", "expect", "set", "clear", "emit", "detail"});
  if (given.at("turn").is_nil() == given.at("after").is_nil()) {
    throw Error(ErrorKind::bad_request, "a step needs either its `turn`, or `after` how many");
  }
  const Value turn =
      given.at("turn").is_nil() ? sum_of(now.number, given.at("after")) : given.at("turn");
  PlanStep step{.turn = Turn(turn.as_integer()),
                .event = given.at("emit").is_nil() ? Text() : given.at("emit").as_text(),
                .detail = given.at("detail")};
  add_stats(step.expect, subject, given.at("expect"));
  add_stats(step.set, subject, given.at("set"));
  for (const Key& key : names_in(given.at("clear"))) {
    step.set.push_back({subject, key, nil});
  }
  return step;
}

int plan(lua_State* lua) {
  Binding& binding = Binding::of_world(lua);
  const Value given = binding.value_at(2);
  check_fields(given, "a plan", {"subject", "type", "title", "steps"});
  Plan made;
  if (const Value& subject = given.at("subject"); !subject.is_nil()) {
    made.subject = EntityId(to_label(subject));
  }
  made.type = given.at("type").is_nil() ? Text() : given.at("type").as_text();
  made.title = given.at("title").is_nil() ? "" : to_label(given.at("title"));
  Scene& scene = binding.unlocked_scene();
  for (const Value& step :
       given.at("steps").is_nil() ? Value::List{} : given.at("steps").as_list()) {
    made.steps.push_back(step_from(step, made.subject, scene.turn()));
  }
  // Naming it looks at the subject's other plans.
  Sandbox::charge(lua, 4 * std::ssize(scene.world().having(keys::subject, made.subject)));
  binding.push(scene.plan(made));
  return 1;
}

int plans(lua_State* lua) {
  Binding& binding = Binding::of_world(lua);
  binding.push_sequence(plans_of(binding.scene().world(), binding.entity_at(2, "the subject")));
  return 1;
}

int read(lua_State* lua) {
  Binding& binding = Binding::of_world(lua);
  Sandbox::charge(lua, cost_of_a_read);
  Sandbox::check_time(lua);
  const bool is_by_turn = lua_type(lua, 2) == LUA_TNUMBER;
  if (!is_by_turn && lua_isnoneornil(lua, 3)) {
    binding.push(binding.scene().read(binding.text_at(2, "the moment")));
    return 1;
  }
  const StatName stat{binding.entity_at(3, "the entity"), binding.text_at(4, "a stat's name")};
  binding.push(is_by_turn ? binding.scene().read(Turn(binding.integer_at(2, "the turn")), stat)
                          : binding.scene().read(binding.text_at(2, "the moment"), stat));
  return 1;
}

int checkpoint(lua_State* lua) {
  Binding::of_world(lua).unlocked_scene().checkpoint();
  return 0;
}

}  // namespace

void add_time_methods(lua_State* lua) {
  add_methods(lua, {{"plan", guarded<plan>},
                    {"plans", guarded<plans>},
                    {"read", guarded<read>},
                    {"checkpoint", guarded<checkpoint>}});
}

}  // namespace elsewhen
