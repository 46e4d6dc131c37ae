#include "why_not.h"

#include <algorithm>
#include <ranges>

#include "elsewhen/explain.h"
#include "elsewhen/standings.h"

#include "ide/text.h"

namespace elsewhen::ide {
namespace {

/// The prereq that was false, or the triggers of which none was true.
std::vector<Text> refusers(const World& world, const Hearing& hearing) {
  std::vector<Text> names;
  const Value& triggers = world.get(rule_entity(hearing.rule), keys::triggers);
  if (hearing.outcome == Hearing::Outcome::prereq_failed) {
    names.push_back(hearing.card);
  } else if (hearing.outcome == Hearing::Outcome::no_trigger && triggers.is(ValueType::list)) {
    for (const Value& trigger : triggers.as_list()) {
      names.emplace_back(to_label(trigger));
    }
  }
  return names;
}

void add_hearing(Answer& answer, Match& match, const Moment& at, const GameInfo& game,
                 const Hearing& hearing, const std::string& reason) {
  const std::vector<Text> names = refusers(match.world_at(at), hearing);
  if (names.empty()) {
    answer.add_reason(as_sentence(reason));
    return;
  }
  const bool is_prereq = hearing.outcome == Hearing::Outcome::prereq_failed;
  const CardKind kind = is_prereq ? CardKind::prereq : CardKind::trigger;
  QString verdict = is_prereq ? QObject::tr("A prereq said no") : QObject::tr("No trigger woke it");
  if (!hearing.event.empty()) {
    verdict += QObject::tr(" on the event “%1”").arg(to_qt(hearing.event));
  }
  answer.add_reason(verdict + '.');
  for (const Text& name : names) {
    const Card card = card_at(match, at, game, kind, name).value_or(Card{name});
    answer.add_card(is_prereq ? QObject::tr("Prereq") : QObject::tr("Trigger"), card, game.look);
    answer.add_source(card.source);
  }
}

/// For a rule with no `on`: a move runs on a player, a rule of the turn or a modifier on the world,
/// and any other on whatever its event is about.
bool can_bring(const Value& event, const World& world, const EntityId& entity) {
  if (event == Value(events::move)) {
    return std::ranges::count(players_of(world), entity) > 0;
  }
  const bool is_of_world = event.is_nil() || event == Value(events::each_turn) ||
                           event == Value(events::turn_start) || event == Value(events::turn_end) ||
                           event == Value(events::modifier);
  return !is_of_world || entity == world_entity;
}

bool could_run_on(const World& world, const Text& rule, const EntityId& entity) {
  if (!world.get(rule_entity(rule), keys::on).is_nil()) {
    return is_subject(world, rule, entity);
  }
  const auto brings_it = [&](const Value& event) { return can_bring(event, world, entity); };
  const Value& when = world.get(rule_entity(rule), keys::when);
  return when.is(ValueType::list) ? std::ranges::any_of(when.as_list(), brings_it)
                                  : brings_it(when);
}

}  // namespace

Answer answer_why_not(Match& match, const Moment& at, const Text& rule, const EntityId& subject,
                      const GameInfo& game) {
  constexpr std::size_t most_hearings = 10;
  const RuleExplanation found = explain_rule(match, at, rule, subject);
  Answer answer{QObject::tr("Why not “%1” on %2 in turn %3?")
                    .arg(to_qt(rule), to_qt(game.look.title(match.world_at(at), subject)),
                         QString::number(at.turn.number))};
  if (found.hearings.empty()) {
    for (const std::string& reason : found.reasons | std::views::take(most_hearings)) {
      answer.add_reason(as_sentence(reason));
    }
  }
  for (std::size_t index = 0; index < std::min(found.hearings.size(), most_hearings); ++index) {
    add_hearing(answer, match, at, game, found.hearings[index], found.reasons.at(index));
  }
  if (found.hearings.size() > most_hearings) {
    answer.add_reason(
        QObject::tr("It had %1 chances in all, and %2.")
            .arg(found.hearings.size())
            .arg(found.fired ? QObject::tr("fired at least once") : QObject::tr("never fired")));
  }
  answer.lines.push_back({"why_rule", QObject::tr("Rule"), to_qt(rule),
                          [rule](Cursor& cursor) { cursor.select_entity(rule_entity(rule)); }});
  return answer;
}

std::vector<Text> rules_for(const World& world, const EntityId& entity) {
  std::vector<Text> names;
  for (const EntityId& rule : world.all(kinds::rule)) {
    if (!world.is(rule, kinds::rule)) {
      continue;
    }
    const Text name(rule.view().substr(rule_prefix.size()));
    if (could_run_on(world, name, entity)) {
      names.push_back(name);
    }
  }
  return names;
}

}  // namespace elsewhen::ide
