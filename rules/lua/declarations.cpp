#include "declarations.h"

#include <utility>

#include <fmt/core.h>

#include "../agenda.h"
#include "../selector.h"
#include "script_function.h"
#include "userdata.h"

namespace elsewhen {
namespace {

using Arguments = ScriptFunction::Arguments;

constexpr const char* declarations_key = "elsewhen.declarations";

Value top_value(Binding& binding) {
  return binding.value_at(-1);
}

Value top_truth(const Binding& binding) {
  return lua_toboolean(binding.lua(), -1) != 0;
}

Value nothing(const Binding& /*binding*/) {
  return nil;
}

/// A script's function as one that the rulebook can hold.
template <typename Read>
auto calling(ScriptFunction function, int results, Read read) {
  return [function = std::move(function), results, read](const EntityId& subject, Scene& scene,
                                                         const Value& detail) {
    return function.call(subject, &scene, detail, results, read);
  };
}

Card hook(const Text& name, const ScriptFunction& function) {
  return {.name = name,
          .kind = CardKind::hook,
          .source = function.source(),
          .run = calling(function, 1, top_value)};
}

std::vector<Seat> seats_from(const std::vector<Value>& list) {
  std::vector<Seat> seats;
  for (const Value& entry : list) {
    const Value& name = entry.is(ValueType::map) ? entry.at("name") : entry;
    const Value& team = entry.at("team");
    if (!name.is(ValueType::text)) {
      throw Error(ErrorKind::bad_request,
                  fmt::format("a player must be a name, or a table with a name and a team, not {}",
                              to_string(entry)));
    }
    seats.push_back({name.as_text(), team.is_nil() ? Text() : Text(to_label(team))});
  }
  return seats;
}

Reading top_reading(Binding& binding) {
  Reading reading;
  if (lua_toboolean(binding.lua(), -2) != 0) {
    reading.choices = binding.list_at(-2, "what parse returns");
  }
  if (!lua_isnil(binding.lua(), -1)) {
    reading.objection = binding.text_at(-1, "the reason that parse gives").str();
  }
  return reading;
}

std::string top_notation(Binding& binding) {
  const Value notation = binding.value_at(-1);
  if (notation.is_nil() || to_label(notation).empty()) {
    binding.refuse(-1, "a notation", "text that is not empty");
  }
  return to_label(notation);
}

}  // namespace

template <void (Declarations::*Declare)()>
int Declarations::dispatch(lua_State* lua) {
  lua_getfield(lua, LUA_REGISTRYINDEX, declarations_key);
  auto* self = static_cast<Declarations*>(lua_touserdata(lua, -1));
  lua_pop(lua, 1);
  if (self == nullptr) {
    throw Error(ErrorKind::bad_request, "a game can only be declared while it loads",
                {.advice = "Move this to the top level of the file."});
  }
  constexpr int most_arguments = 3;
  lua_settop(lua, most_arguments);
  (self->*Declare)();
  return 0;
}

Declarations::Declarations(std::shared_ptr<Binding> binding, Rulebook& rulebook)
    : binding_(std::move(binding)), lua_(binding_->lua()), rulebook_(&rulebook) {
  lua_pushlightuserdata(lua_, this);
  lua_setfield(lua_, LUA_REGISTRYINDEX, declarations_key);
  lua_newtable(lua_);
  add_methods(lua_, {{"option", guarded<dispatch<&Declarations::option>>},
                     {"players", guarded<dispatch<&Declarations::players>>},
                     {"setup", guarded<dispatch<&Declarations::setup>>},
                     {"trigger", guarded<dispatch<&Declarations::card<CardKind::trigger>>>},
                     {"prereq", guarded<dispatch<&Declarations::card<CardKind::prereq>>>},
                     {"action", guarded<dispatch<&Declarations::card<CardKind::action>>>},
                     {"rule", guarded<dispatch<&Declarations::rule>>},
                     {"move", guarded<dispatch<&Declarations::move>>},
                     {"look", guarded<dispatch<&Declarations::look>>},
                     {"format", guarded<dispatch<&Declarations::format>>}});
  binding_->sandbox().provide("elsewhen");
}

Declarations::~Declarations() {
  lua_pushnil(lua_);
  lua_setfield(lua_, LUA_REGISTRYINDEX, declarations_key);
}

void Declarations::option() {
  rulebook_->option({binding_->text_at(1, "the option's name"), binding_->value_at(2),
                     lua_isnil(lua_, 3) ? "" : binding_->text_at(3, "its description").str()});
}

void Declarations::players() {
  if (!lua_isfunction(lua_, 1)) {
    rulebook_->players(seats_from(binding_->list_at(1, "the players")));
    return;
  }
  const ScriptFunction function(binding_, 1, "the players", Arguments::detail);
  rulebook_->players([function](const Value& options) {
    return function.call(world_entity, nullptr, options, 1, [](Binding& binding) {
      return seats_from(binding.list_at(-1, "the players"));
    });
  });
}

void Declarations::setup() {
  const ScriptFunction function(binding_, 1, "the set-up", Arguments::world_detail);
  Card card = hook(setup_hook, function);
  card.run = calling(function, 0, nothing);
  rulebook_->add(std::move(card));
}

template <CardKind Kind>
void Declarations::card() {
  Card card{.name = binding_->text_at(1, "the card's name"),
            .kind = Kind,
            .description = binding_->text_at(2, "the card's description").str()};
  ScriptFunction function(binding_, 3, "the card's third argument");
  card.source = function.source();
  if constexpr (Kind == CardKind::trigger) {
    card.run = calling(std::move(function), 1, top_value);
  } else if constexpr (Kind == CardKind::prereq) {
    card.run = calling(std::move(function), 1, top_truth);
  } else {
    card.run = calling(std::move(function), 0, nothing);
  }
  rulebook_->add(std::move(card));
}

std::string Declarations::calling_line() const {
  lua_Debug caller{};
  if (lua_getstack(lua_, 1, &caller) == 0 || lua_getinfo(lua_, "Sl", &caller) == 0) {
    return "";
  }
  return fmt::format("{}:{}", std::string_view(caller.source).substr(1), caller.currentline);
}

RuleDeclaration Declarations::read_rule() {
  const auto field = [this](const char* name) {
    binding_->push_field(2, name);
    Value value = binding_->value_at(-1);
    lua_pop(lua_, 1);
    return value;
  };
  RuleDeclaration rule{.name = binding_->text_at(1, "the rule's name"),
                       .on = field("on"),
                       .triggers = names_in(field("triggers")),
                       .prereqs = names_in(field("prereqs")),
                       .actions = names_in(field("actions")),
                       .enabled = field("enabled") != Value(false)};
  if (const Value when = field("when"); !when.is_nil()) {
    rule.when = names_in(when);
  }
  if (const Value priority = field("priority"); !priority.is_nil()) {
    rule.priority = priority.as_integer();
  }
  rule_lines_[rule.name] = calling_line();
  return rule;
}

void Declarations::rule() {
  binding_->check_fields(2,
                         {"on", "when", "priority", "enabled", "triggers", "prereqs", "actions"});
  rulebook_->rule(read_rule());
}

void Declarations::move() {
  binding_->check_fields(2, {"on", "priority", "enabled", "triggers", "prereqs", "actions",
                             "choices", "notation", "parse", "listed"});
  MoveForm form{.source = calling_line()};
  if (const int type = binding_->push_field(2, "choices"); type == LUA_TTABLE) {
    form.choices = [fixed = binding_->list_at(-1, "the choices")](const EntityId&, Scene&,
                                                                  const Value&) { return fixed; };
  } else if (type != LUA_TNIL) {
    form.choices = calling(ScriptFunction(binding_, -1, "the choices"), 1, [](Binding& binding) {
      return binding.list_at(-1, "what choices returns");
    });
  }
  if (binding_->push_field(2, "notation") != LUA_TNIL) {
    form.notation = calling(ScriptFunction(binding_, -1, "the notation"), 1, top_notation);
  }
  if (binding_->push_field(2, "parse") != LUA_TNIL) {
    form.parse = calling(ScriptFunction(binding_, -1, "parse"), 2, top_reading);
  }
  form.listed = binding_->push_field(2, "listed") == LUA_TNIL || lua_toboolean(lua_, -1) != 0;
  rulebook_->move(read_rule(), std::move(form));
}

void Declarations::look() {
  const std::vector<std::string> fields{"symbol", "columns", "rows", "y_up"};
  binding_->check_fields(1, fields);
  Value::Map plain;
  for (const std::string& field : fields) {
    if (binding_->push_field(1, field.c_str()) == LUA_TFUNCTION) {
      rulebook_->add(hook("look." + field, ScriptFunction(binding_, -1, field)));
    } else {
      plain.emplace_back(field, binding_->value_at(-1));
    }
    lua_pop(lua_, 1);
  }
  rulebook_->look(Value::map(std::move(plain)));
}

void Declarations::format() {
  const std::string name = binding_->text_at(1, "the format's name").str();
  const std::vector<std::string> fields{"options", "tags", "numbering", "write"};
  binding_->check_fields(2, fields);
  for (const std::string& field : fields) {
    if (binding_->push_field(2, field.c_str()) != LUA_TNIL) {
      const Arguments arguments = field == "options" ? Arguments::detail : Arguments::world_detail;
      rulebook_->add(
          hook(fmt::format("{}.{}", name, field), ScriptFunction(binding_, -1, field, arguments)));
    }
  }
}

void Declarations::check_decks() const {
  for (const RuleDeclaration& rule : rulebook_->rules()) {
    const auto line = rule_lines_.find(rule.name);
    try {
      for (const auto& [kind, deck] : {std::pair{CardKind::trigger, &rule.triggers},
                                       std::pair{CardKind::prereq, &rule.prereqs},
                                       std::pair{CardKind::action, &rule.actions}}) {
        for (const Text& name : *deck) {
          require_card(*rulebook_, kind, name);
        }
      }
    } catch (const Error& error) {
      throw Error(ErrorKind::bad_input,
                  fmt::format("in the rule '{}', {}", rule.name.view(), error.cause()),
                  {line != rule_lines_.end() ? line->second : "", error.advice()});
    }
  }
}

}  // namespace elsewhen
