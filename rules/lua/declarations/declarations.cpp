#include "declarations.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "data_files.h"
#include "lua/binding/script_lines.h"
#include "lua/binding/userdata.h"
#include "move_form.h"
#include "rulebook/require_card.h"
#include "script_function.h"
#include "state/at_most.h"
#include "values/names.h"

namespace elsewhen {
namespace {

using Arguments = ScriptFunction::Arguments;

constexpr const char* declarations_key = "elsewhen.declarations";

Value top_truth(const Binding& binding) {
  return lua_toboolean(binding.lua(), -1) != 0;
}

Value nothing(const Binding& /*binding*/) {
  return nil;
}

/// A hook that writes, as an action does, and returns nothing.
Card acting_hook(const Text& name, const ScriptFunction& function) {
  Card card = as_hook(name, function);
  card.run = calling(function, 0, nothing);
  return card;
}

std::vector<Seat> seats_from(const std::vector<Value>& list) {
  require_at_most(list.size(), most::players, "players");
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
  constexpr int most_arguments = 4;
  lua_settop(lua, most_arguments);
  (self->*Declare)();
  return Declare == &Declarations::data || Declare == &Declarations::describe ? 1 : 0;
}

Declarations::Declarations(std::shared_ptr<Binding> binding, Rulebook& rulebook,
                           const FileReader& read)
    : binding_(std::move(binding)),
      lua_(binding_->lua()),
      rulebook_(&rulebook),
      read_(&read),
      look_(binding_, rulebook, read) {
  lua_pushlightuserdata(lua_, this);
  lua_setfield(lua_, LUA_REGISTRYINDEX, declarations_key);
  lua_newtable(lua_);
  add_methods(lua_, {{"option", guarded<dispatch<&Declarations::option>>},
                     {"players", guarded<dispatch<&Declarations::players>>},
                     {"position", guarded<dispatch<&Declarations::position>>},
                     {"evaluate", guarded<dispatch<&Declarations::evaluate>>},
                     {"guess", guarded<dispatch<&Declarations::guess>>},
                     {"sets", guarded<dispatch<&Declarations::sets>>},
                     {"setup", guarded<dispatch<&Declarations::setup>>},
                     {"trigger", guarded<dispatch<&Declarations::card<CardKind::trigger>>>},
                     {"prereq", guarded<dispatch<&Declarations::card<CardKind::prereq>>>},
                     {"action", guarded<dispatch<&Declarations::card<CardKind::action>>>},
                     {"rule", guarded<dispatch<&Declarations::rule>>},
                     {"move", guarded<dispatch<&Declarations::move>>},
                     {"modifier", guarded<dispatch<&Declarations::modifier>>},
                     {"facade", guarded<dispatch<&Declarations::facade>>},
                     {"rewinding", guarded<dispatch<&Declarations::rewinding>>},
                     {"figure", guarded<dispatch<&Declarations::figure>>},
                     {"achievement", guarded<dispatch<&Declarations::achievement>>},
                     {"describe", guarded<dispatch<&Declarations::describe>>},
                     {"clock", guarded<dispatch<&Declarations::clock>>},
                     {"data", guarded<dispatch<&Declarations::data>>},
                     {"where", guarded<where_is_row>},
                     {"reject", guarded<reject_row>},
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
  rulebook_->add(acting_hook(setup_hook, function));
}

template <CardKind Kind>
void Declarations::card() {
  Card card{.name = binding_->text_at(1, "the card's name"),
            .kind = Kind,
            .description = binding_->text_at(2, "the card's description").str()};
  ScriptFunction function(binding_, 3, "the card's third argument");
  card.source = function.source();
  function.entitle(kind_name(Kind), card.name.view());
  if constexpr (Kind == CardKind::trigger) {
    card.run = calling(std::move(function), 1, top_value);
  } else if constexpr (Kind == CardKind::prereq) {
    card.run = calling(std::move(function), 1, top_truth);
  } else {
    card.run = calling(std::move(function), 0, nothing);
  }
  rulebook_->add(std::move(card));
}

RuleDeclaration Declarations::read_rule(int fields) {
  const auto field = [this, fields](const char* name) {
    binding_->push_field(fields, name);
    Value value = binding_->value_at(-1);
    lua_pop(lua_, 1);
    return value;
  };
  RuleDeclaration rule{.name = binding_->text_at(1, "the rule's name"),
                       .on = field("on"),
                       .triggers = names_in(field("triggers")),
                       .prereqs = names_in(field("prereqs")),
                       .actions = names_in(field("actions")),
                       .enabled = field("enabled") != Value(false),
                       .watch = field("watch")};
  if (const Value when = field("when"); !when.is_nil()) {
    rule.when = names_in(when);
  }
  if (const Value priority = field("priority"); !priority.is_nil()) {
    rule.priority = priority.as_integer();
  }
  rule_lines_[rule.name] = calling_line(lua_);
  return rule;
}

void Declarations::rule() {
  binding_->check_fields(
      2, {"on", "when", "priority", "enabled", "triggers", "prereqs", "actions", "watch"});
  rulebook_->rule(read_rule());
}

void Declarations::move() {
  binding_->check_fields(2, {"on", "priority", "enabled", "triggers", "prereqs", "actions",
                             "choices", "steps", "cost", "notation", "parse", "listed", "secret"});
  MoveForm form = move_form_at(binding_, 2);
  form.source = calling_line(lua_);
  rulebook_->move(read_rule(), std::move(form));
}

void Declarations::modifier() {
  std::string description = binding_->text_at(2, "the modifier's description").str();
  binding_->check_fields(3, {"on", "priority", "enabled", "triggers", "prereqs", "stat", "value"});
  binding_->push_field(3, "stat");
  const Key stat = binding_->text_at(-1, "the modifier's stat");
  binding_->push_field(3, "value");
  ScriptFunction function(binding_, -1, "the modifier's value");
  function.entitle("modifier", binding_->text_at(1, "the modifier's name").view());
  rulebook_->modifier(read_rule(3), {stat,
                                     {.description = std::move(description),
                                      .source = function.source(),
                                      .run = calling(function, 1, top_value)}});
}

void Declarations::facade() {
  binding_->check_fields(4, {"on", "priority", "enabled", "triggers", "prereqs"});
  card<CardKind::action>();
  RuleDeclaration rule = read_rule(4);
  rule.when = {events::view};
  rule.actions = {rule.name};
  rulebook_->rule(std::move(rule));
}

void Declarations::rewinding() {
  const std::string name = binding_->text_at(1, "the limit on rewinding").str();
  // In the order of Rewinding.
  rulebook_->rewinding(static_cast<Rewinding>(
      index_among("limit on rewinding called", name, {"free", "checkpoints", "after_end"})));
}

void Declarations::figure() {
  rulebook_->figure({binding_->text_at(1, "the figure's name"),
                     lua_isnil(lua_, 2) ? "" : binding_->text_at(2, "its description").str()});
}

void Declarations::achievement() {
  Achievement achievement{binding_->text_at(1, "the achievement's name"),
                          binding_->text_at(2, "its description").str()};
  binding_->check_fields(3, {"figure", "at_least", "in_one_match"});
  binding_->push_field(3, "figure");
  achievement.figure = binding_->text_at(-1, "its figure");
  const Value fields = binding_->value_at(3);
  if (const Value& least = fields.at("at_least"); !least.is_nil()) {
    achievement.at_least = least.as_real();
  }
  achievement.in_one_match = fields.at("in_one_match").is_true();
  achievement_lines_[achievement.name] = calling_line(lua_);
  rulebook_->achievement(std::move(achievement));
}

void Declarations::clock() {
  const std::int64_t seconds = binding_->integer_at(1, "the seconds");
  rulebook_->clock(
      {seconds, lua_isnil(lua_, 2) ? forfeit_move : binding_->text_at(2, "the clock's move")});
  clock_line_ = calling_line(lua_);
}

void Declarations::data() {
  push_data(*binding_, *read_);
}

void Declarations::describe() {
  const Text use = binding_->text_at(1, "the card");
  // Where cards of several kinds have the name, the last of these counts.
  CardKind kind = CardKind::action;
  for (const CardKind other :
       {CardKind::modifier, CardKind::trigger, CardKind::prereq, CardKind::action}) {
    kind = rulebook_->find_card(other, use) != nullptr ? other : kind;
  }
  binding_->push(card_as_used(*rulebook_, kind, use).description);
}

void Declarations::check_clock() const {
  const std::optional<Clock>& clock = rulebook_->clock();
  if (!clock || clock->move == forfeit_move) {
    return;
  }
  const MoveForm* form = rulebook_->find_move(clock->move);
  if (form == nullptr || form->choices || !form->steps.empty()) {
    throw Error(
        ErrorKind::bad_input,
        fmt::format("the clock needs a move without choices, and '{}' is none", clock->move.view()),
        {clock_line_, "With no move at all, a player who runs out of time forfeits."});
  }
}

void Declarations::check_achievements() const {
  std::vector<std::string> known{"wins", "matches"};
  for (const Figure& figure : rulebook_->figures()) {
    known.push_back(figure.name.str());
  }
  for (const Achievement& achievement : rulebook_->achievements()) {
    if (std::ranges::count(known, achievement.figure.view()) == 0) {
      const auto line = achievement_lines_.find(achievement.name);
      const Error error = unknown_name("figure", achievement.figure.str(), known);
      throw Error(ErrorKind::bad_input, error.cause(),
                  {line != achievement_lines_.end() ? line->second : "", error.advice()});
    }
  }
}

void Declarations::look() {
  look_.declare();
}

void Declarations::format() {
  const std::string name = binding_->text_at(1, "the format's name").str();
  const std::vector<std::string> fields{"options", "tags",     "numbering", "write",
                                        "places",  "notation", "arrange"};
  binding_->check_fields(2, fields);
  for (const std::string& field : fields) {
    if (binding_->push_field(2, field.c_str()) != LUA_TNIL) {
      const Arguments arguments = field == "options" ? Arguments::detail : Arguments::world_detail;
      rulebook_->add(as_hook(fmt::format("{}.{}", name, field),
                             ScriptFunction(binding_, -1, field, arguments)));
    }
  }
}

void Declarations::position() {
  rulebook_->add(
      as_hook(position_hook, ScriptFunction(binding_, 1, "the position", Arguments::world_detail)));
}

void Declarations::evaluate() {
  rulebook_->add(as_hook(evaluate_hook, ScriptFunction(binding_, 1, "the evaluation")));
}

void Declarations::guess() {
  rulebook_->add(acting_hook(guess_hook, ScriptFunction(binding_, 1, "the guess")));
}

void Declarations::sets() {
  const Value::List names = binding_->list_at(1, "the sets");
  require_at_most(names.size(), most::sets, "sets");
  for (const Value& name : names) {
    if (!name.is(ValueType::text) || name.view().empty() || std::ranges::count(names, name) > 1) {
      throw Error(ErrorKind::bad_request,
                  fmt::format("each set needs a name of its own, and {} is none", to_string(name)));
    }
  }
  rulebook_->add(
      {.name = "sets",
       .kind = CardKind::hook,
       .source = calling_line(lua_),
       .run = [list = Value::list(names)](const EntityId&, Scene&, const Value&) { return list; }});
}

void Declarations::finish() const {
  check_clock();
  check_achievements();
  check_decks();
  look_.settle();
}

void Declarations::check_decks() const {
  for (const RuleDeclaration& rule : rulebook_->rules()) {
    const auto line = rule_lines_.find(rule.name);
    try {
      require_cards(*rulebook_, rule);
    } catch (const Error& error) {
      throw Error(ErrorKind::bad_input,
                  fmt::format("in the rule '{}', {}", rule.name.view(), error.cause()),
                  {line != rule_lines_.end() ? line->second : "", error.advice()});
    }
  }
}

}  // namespace elsewhen
