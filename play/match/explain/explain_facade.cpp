#include "explain_facade.h"

#include <utility>

#include <fmt/core.h>

#include "elsewhen/difference.h"
#include "elsewhen/draft.h"
#include "elsewhen/error.h"
#include "elsewhen/secrets.h"

namespace elsewhen {
namespace {

/// The entities and stats that a viewer has otherwise with a facade than without it.
std::vector<std::string> what_is_veiled(const World& without, const World& with,
                                        const EntityId& facade) {
  std::vector<std::string> names;
  for (const Difference& one : differences(without, with)) {
    if (one.entity == facade || with.get(one.entity, masked_key).is_true()) {
      continue;
    }
    if (with.exists(one.entity) && without.exists(one.entity)) {
      names.push_back(fmt::format("{}.{}", one.entity.view(), one.key.view()));
    } else if (one.key == keys::kind) {
      names.push_back(one.entity.str());
    }
  }
  return names;
}

}  // namespace

RuleExplanation explain_facade(Match& match, const Moment& at, const Text& rule,
                               const EntityId& subject) {
  const Moment between_steps = start_of_step(match, at);
  World world = match.world_at(between_steps);
  const auto because = [](std::string reason) {
    return RuleExplanation{.is_facade = true, .reasons = {std::move(reason)}};
  };
  if (world.get(rule_entity(rule), keys::enabled) == Value(false)) {
    return because("the rule is switched off");
  }
  if (!world.exists(subject)) {
    return because(subject.str() + " does not exist, and so sees nothing");
  }
  if (!is_subject(world, rule, subject)) {
    return because(fmt::format("it is for the viewers {}, which {} is not",
                               to_string(world.get(rule_entity(rule), keys::on)), subject.view()));
  }
  const std::shared_ptr<const Rulebook> rules = match.shelf().of(world);
  Journal journal(world, {.turn = between_steps.turn});
  const auto picture = [&] {
    World seen;
    Referee(*rules, journal).look_as(subject, [&] { seen = world; });
    return seen;
  };
  const World with = picture();
  world.put(rule_entity(rule), keys::enabled, false);
  const std::vector<std::string> changed = what_is_veiled(picture(), with, rule_entity(rule));
  RuleExplanation explanation =
      changed.empty() ? because(fmt::format("{} would see the same without it", subject.view()))
                      : because("it hides or changes " + listing(changed));
  explanation.fired = !changed.empty();
  return explanation;
}

}  // namespace elsewhen
