#include "elsewhen/rulebook.h"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/error.h"
#include "elsewhen/look_sheet.h"
#include "elsewhen/question.h"
#include "elsewhen/result_name.h"
#include "elsewhen/stats.h"
#include "elsewhen/value_text.h"

#include "selector.h"
#include "state/at_most.h"
#include "values/names.h"
#include "watch.h"

namespace elsewhen {
namespace {

[[noreturn]] void refuse_second(std::string_view what, const Text& name) {
  throw Error(ErrorKind::bad_request,
              fmt::format("there is already a {} called '{}'", what, name.view()));
}

Value list_of(const std::vector<Text>& names) {
  return Value::list({names.begin(), names.end()});
}

/// A setting as a value of the option's type.
Value suited(const Option& option, const Value& given) {
  const ValueType wanted = option.default_value.type();
  if (wanted == ValueType::text) {
    return to_label(given);
  }
  Value value = given.is(ValueType::text) ? value_from_text(given.view()) : given;
  if (wanted == ValueType::real && value.is(ValueType::integer)) {
    return value.as_real();
  }
  if (wanted != ValueType::nil && !value.is(wanted)) {
    throw Error(ErrorKind::bad_request,
                fmt::format("the option '{}' takes a value of type {}, not {}", option.name.view(),
                            type_name(wanted), to_string(value)),
                {.advice = fmt::format("Its default is {}.", to_string(option.default_value))});
  }
  return value;
}

/// Moves the parameters that a card's name lists into their own field.
void read_signature(Card& card) {
  const CardUse signature = read_card_use(card.name.view());
  card.name = signature.card;
  require_at_most(signature.arguments.size(), most::parameters, "parameters of a card");
  for (const auto& [name, value] : signature.arguments) {
    const Stat parameter = name.empty() ? Stat{to_label(value), nil} : Stat{name, value};
    if ((name.empty() && !value.is(ValueType::text)) ||
        std::ranges::count(card.parameters, parameter.key, &Stat::key) > 0) {
      throw Error(
          ErrorKind::bad_request,
          fmt::format("each parameter of the card '{}' needs a name of its own", card.name.view()));
    }
    card.parameters.push_back(parameter);
  }
}

void check_steps(const MoveForm& form) {
  if (form.choices && !form.steps.empty()) {
    throw Error(ErrorKind::bad_request, "a move has either choices or steps, and not both");
  }
  for (const MoveStep& step : form.steps) {
    if (step.name.empty() || !step.choices) {
      throw Error(ErrorKind::bad_request, "each step needs a name and choices");
    }
    if (std::ranges::count(form.steps, step.name, &MoveStep::name) > 1) {
      refuse_second("step", step.name);
    }
  }
}

void check_event(const Text& event) {
  if (event != events::before_move && event.view().starts_with(events::before) &&
      events::is_built_in(event.view().substr(events::before.size()))) {
    throw Error(ErrorKind::bad_request, fmt::format("no rule can run '{}'", event.view()),
                {.advice = "Only moves and a game's own events can be altered or cancelled."});
  }
}

}  // namespace

bool events::is_built_in(const Text& event) {
  const std::array built_in{&each_turn, &move,      &modifier,   &turn_start, &turn_end,
                            &created,   &destroyed, &moved,      &changed,    &paid,
                            &view,      &plan,      &answer_name};
  return event.view().starts_with(before) ||
         std::ranges::any_of(built_in, [&event](const Text* each) { return *each == event; });
}

void Rulebook::option(Option option) {
  if (std::ranges::count(options_, option.name, &Option::name) > 0) {
    refuse_second("game option", option.name);
  }
  require_at_most(options_.size() + 1, most::options, "options");
  options_.push_back(std::move(option));
}

void Rulebook::players(std::vector<Seat> seats) {
  players([seats = std::move(seats)](const Value& /*options*/) { return seats; });
}

void Rulebook::players(std::function<std::vector<Seat>(const Value&)> seats) {
  if (seats_) {
    throw Error(ErrorKind::bad_request, "the players have been declared already");
  }
  seats_ = std::move(seats);
}

void Rulebook::setup(std::function<void(Scene&)> set_up, Text source) {
  add({.name = setup_hook,
       .kind = CardKind::hook,
       .source = std::move(source),
       .run = [set_up = std::move(set_up)](const EntityId&, Scene& scene, const Value&) {
         set_up(scene);
         return nil;
       }});
}

void Rulebook::trigger(Text name, std::string description, CardFunction<Value> run) {
  add({std::move(name), CardKind::trigger, std::move(description), {}, std::move(run)});
}

void Rulebook::prereq(Text name, std::string description, CardFunction<bool> run) {
  add({std::move(name), CardKind::prereq, std::move(description), {}, std::move(run)});
}

void Rulebook::action(Text name, std::string description, CardFunction<void> run) {
  add({.name = std::move(name),
       .kind = CardKind::action,
       .description = std::move(description),
       .run = [run = std::move(run)](const EntityId& subject, Scene& scene, const Value& detail) {
         run(subject, scene, detail);
         return nil;
       }});
}

void Rulebook::figure(Figure figure) {
  if (figure.name.empty()) {
    throw Error(ErrorKind::bad_request, "a figure needs a name");
  }
  if (std::ranges::count(figures_, figure.name, &Figure::name) > 0) {
    refuse_second("figure", figure.name);
  }
  require_at_most(figures_.size() + 1, most::figures, "figures");
  figures_.push_back(std::move(figure));
}

void Rulebook::achievement(Achievement achievement) {
  if (achievement.name.empty() || achievement.figure.empty()) {
    throw Error(ErrorKind::bad_request, "an achievement needs a name and a figure");
  }
  if (std::ranges::count(achievements_, achievement.name, &Achievement::name) > 0) {
    refuse_second("achievement", achievement.name);
  }
  if (!(achievement.at_least > 0)) {
    throw Error(ErrorKind::bad_request, "an achievement's at_least must be above 0");
  }
  require_at_most(achievements_.size() + 1, most::achievements, "achievements");
  achievements_.push_back(std::move(achievement));
}

void Rulebook::clock(Clock clock) {
  constexpr std::int64_t a_year = std::int64_t{365} * 24 * 60 * 60;
  if (clock_ || clock.seconds < 1 || clock.seconds > a_year) {
    throw Error(ErrorKind::bad_request, clock_ ? "the clock has been declared already"
                                               : "a clock needs from one second to a year");
  }
  clock_ = std::move(clock);
}

void Rulebook::add(Card card) {
  if (card.kind != CardKind::hook) {
    read_signature(card);
  }
  if (card.name.empty() || !card.run) {
    throw Error(ErrorKind::bad_request, "a card needs a name and a function");
  }
  std::pair key{card.kind, card.name};
  if (cards_.contains(key)) {
    refuse_second(fmt::format("{} card", kind_name(card.kind)), card.name);
  }
  require_at_most(cards_.size() + 1, most::cards, "cards");
  cards_.emplace(std::move(key), std::move(card));
}

void Rulebook::rule(RuleDeclaration rule) {
  if (rule.name.empty()) {
    throw Error(ErrorKind::bad_request, "a rule needs a name");
  }
  if (std::ranges::count(rules_in_code_, rule.name) > 0) {
    refuse_second("rule or move", rule.name);
  }
  require_at_most(rules_.size() + 1, most::rules, "rules and moves");
  for (const std::vector<Text>* deck : {&rule.triggers, &rule.prereqs, &rule.actions}) {
    require_at_most(deck->size(), most::cards_in_a_deck, "cards in a deck");
  }
  [[maybe_unused]] const Selector well_formed(rule.on);
  std::ranges::for_each(rule.when, check_event);
  if (!rule.watch.is_nil()) {
    [[maybe_unused]] const Watched watched(rule.name, rule.watch, rule.when);
  }
  rules_in_code_.push_back(rule.name);
  rules_.push_back(std::move(rule));
}

void Rulebook::look(Value look) {
  read_look(look);
  look_ = std::move(look);
}

void Rulebook::move(RuleDeclaration rule, MoveForm form) {
  if (!form.fixed_choices.empty()) {
    form.choices = [all = form.fixed_choices](const EntityId&, Scene&, const Value&) {
      return all;
    };
  }
  check_steps(form);
  std::vector<Text> prereqs;
  const auto add_new = [&prereqs](const std::vector<Text>& names) {
    for (const Text& name : names) {
      if (std::ranges::count(prereqs, name) == 0) {
        prereqs.push_back(name);
        require_at_most(prereqs.size(), most::cards_in_a_deck, "cards in a deck");
      }
    }
  };
  for (const MoveStep& step : form.steps) {
    add_new(step.prereqs);
  }
  add_new(rule.prereqs);
  rule.prereqs = std::move(prereqs);
  rule.when = {events::move};
  const Text name = rule.name;
  this->rule(std::move(rule));
  moves_.emplace(name, std::move(form));
}

void Rulebook::modifier(RuleDeclaration rule, Modifier modifier) {
  if (modifier.stat.empty() || !modifier.card.run || !rule.actions.empty()) {
    throw Error(ErrorKind::bad_request, "a modifier needs a stat and a function, and no actions");
  }
  rule.when = {events::modifier};
  modifier.card.name = rule.name;
  modifier.card.kind = CardKind::modifier;
  this->rule(std::move(rule));
  const Text name = modifier.card.name;
  modifiers_.emplace(name, std::move(modifier));
}

std::vector<const Card*> Rulebook::cards() const {
  std::vector<const Card*> all;
  all.reserve(cards_.size());
  for (const auto& entry : cards_) {
    all.push_back(&entry.second);
  }
  return all;
}

const Card* Rulebook::find_card(CardKind kind, const Text& name) const {
  if (kind == CardKind::modifier) {
    const auto modifier = modifiers_.find(name);
    return modifier == modifiers_.end() ? nullptr : &modifier->second.card;
  }
  const auto found = cards_.find({kind, kind == CardKind::hook ? name : card_name(name)});
  return found == cards_.end() ? nullptr : &found->second;
}

const MoveForm* Rulebook::find_move(const Text& name) const {
  const auto found = moves_.find(name);
  return found == moves_.end() ? nullptr : &found->second;
}

std::vector<Seat> Rulebook::seats(const Value& options) const {
  std::vector<Seat> seats = seats_ ? seats_(options) : std::vector<Seat>{};
  for (const Seat& seat : seats) {
    for (const std::string_view name : {drawn_result, lost_result}) {
      if (seat.player.view() == name || seat.team.view() == name) {
        throw Error(ErrorKind::bad_request,
                    fmt::format("no player or team can be called '{}', which is a result", name));
      }
    }
  }
  return seats;
}

Value Rulebook::choose_options(const Settings& settings, const Value& current) const {
  std::vector<std::string> names;
  Value::Map chosen;
  for (const Option& option : options_) {
    names.push_back(option.name.str());
    if (const auto given = settings.find(option.name.str()); given != settings.end()) {
      chosen.emplace_back(option.name, suited(option, given->second));
    } else {
      const Value& kept = current.at(option.name);
      chosen.emplace_back(option.name, kept.is_nil() ? option.default_value : kept);
    }
  }
  for (const auto& setting : settings) {
    require_among("option", setting.first, names);
  }
  return Value::map(std::move(chosen));
}

void Rulebook::set_source(RuleSource source) {
  source_ = std::move(source);
  version_ = source_.version();
}

EntityId rule_entity(const Text& name) {
  return EntityId(std::string(rule_prefix) + name.str());
}

bool is_subject(const World& world, const Text& rule, const EntityId& entity) {
  return Selector(world.get(rule_entity(rule), keys::on)).suits(world, entity);
}

std::vector<Stat> rule_stats(const RuleDeclaration& rule, std::int64_t order) {
  return {{keys::on, rule.on},
          {keys::when, list_of(rule.when)},
          {keys::priority, rule.priority},
          {keys::order, order},
          {keys::enabled, rule.enabled},
          {keys::triggers, list_of(rule.triggers)},
          {keys::prereqs, list_of(rule.prereqs)},
          {keys::actions, list_of(rule.actions)},
          {keys::watch, rule.watch}};
}

}  // namespace elsewhen
