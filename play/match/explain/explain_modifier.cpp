#include "explain_modifier.h"

#include <algorithm>
#include <iterator>
#include <span>

#include <fmt/core.h>

#include "modifier_probe.h"

namespace elsewhen {
namespace {

constexpr std::size_t most_targets = 2000;

/// The source itself, then all that have the stat, and then the others that could be given it.
std::vector<EntityId> targets_for(const World& world, const EntityId& source, const Key& stat) {
  std::vector<EntityId> targets{source};
  std::ranges::copy_if(world.entities(), std::back_inserter(targets), [&](const EntityId& other) {
    return other != source && !world.get(other, stat).is_nil();
  });
  for (const Text& kind : {kinds::character, kinds::thing, kinds::place}) {
    std::ranges::copy_if(world.all(kind), std::back_inserter(targets), [&](const EntityId& other) {
      return other != source && world.get(other, stat).is_nil();
    });
  }
  return targets;
}

/// Adds what the rule did to one target's stat, where the subject is the source or the target.
void add_reasons(RuleExplanation& explanation, const Text& rule, const EntityId& subject,
                 const EntityId& target, const ModifiedStat& stat) {
  for (const AppliedModifier& applied : stat.modifiers) {
    const auto& [its_rule, source, before, after] = applied.modification;
    if (its_rule == rule && (source == subject || target == subject)) {
      explanation.fired = true;
      explanation.reasons.push_back(fmt::format("from {}, it makes {}.{} {} instead of {}",
                                                source.view(), target.view(), stat.key.view(),
                                                to_string(after), to_string(before)));
    }
  }
  if (!stat.failure.empty() && !stat.stored.is_nil()) {
    explanation.reasons.push_back(fmt::format("{}.{} cannot be worked out: {}", target.view(),
                                              stat.key.view(), stat.failure));
  }
}

std::string why_it_changes_nothing(const World& world, const Text& rule, const Key& stat,
                                   const EntityId& subject) {
  if (is_subject(world, rule, subject)) {
    return fmt::format("{} is one of its sources, but changes the '{}' of nothing", subject.view(),
                       stat.view());
  }
  const Value& on = world.get(rule_entity(rule), keys::on);
  return fmt::format("it leaves {0}.{1} as it is, and its sources are {2}, which {0} is not",
                     subject.view(), stat.view(), on.is_nil() ? "the world" : to_string(on));
}

}  // namespace

RuleExplanation explain_modifier(Match& match, const Moment& at, const Text& rule,
                                 const Modifier& modifier, const EntityId& subject) {
  const World& world = match.world_at(at);
  RuleExplanation explanation{.is_modifier = true};
  if (world.get(rule_entity(rule), keys::enabled) == Value(false)) {
    explanation.reasons.emplace_back("the rule is switched off");
    return explanation;
  }
  const std::vector<EntityId> targets = is_subject(world, rule, subject)
                                            ? targets_for(world, subject, modifier.stat)
                                            : std::vector{subject};
  ModifierProbe probe(match, at);
  for (const EntityId& target : std::span(targets).first(std::min(targets.size(), most_targets))) {
    add_reasons(explanation, rule, subject, target, probe.ask(target, modifier.stat));
  }
  if (explanation.reasons.empty()) {
    explanation.reasons.push_back(
        why_it_changes_nothing(match.world_at(at), rule, modifier.stat, subject));
  }
  if (targets.size() > most_targets) {
    explanation.reasons.push_back(
        fmt::format("only {} of {} entities were tried", most_targets, targets.size()));
  }
  return explanation;
}

}  // namespace elsewhen
