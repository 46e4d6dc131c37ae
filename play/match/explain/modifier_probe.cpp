#include "modifier_probe.h"

#include "elsewhen/error.h"

namespace elsewhen {

ModifierProbe::ModifierProbe(Match& match, const Moment& at) : match_(&match), at_(at) {
  // Early in the set-up the world names no rules, and has none that could modify.
  const Value version = match.world_at(at).get(world_entity, keys::rules);
  if (!version.is_nil() && match.shelf().can_play(to_label(version))) {
    rules_ = match.shelf().get(to_label(version));
  }
}

std::set<Key> ModifierProbe::keys() const {
  std::set<Key> modified;
  if (rules_) {
    for (const auto& [rule, modifier] : rules_->modifiers()) {
      modified.insert(modifier.stat);
    }
  }
  return modified;
}

ModifiedStat ModifierProbe::ask(const EntityId& entity, const Key& key) {
  const World& world = match_->world_at(at_);
  ModifiedStat stat{key, world.get(entity, key), world.get(entity, key)};
  if (!world.exists(entity) || !keys().contains(key)) {
    return stat;
  }
  if (!referee_) {
    world_ = world;
    referee_.emplace(*rules_, journal_.emplace(world_, TurnRecord{.turn = at_.turn}));
  }
  try {
    const EffectiveValue effective = referee_->effective(entity, key);
    stat.effective = effective.value;
    for (const Modification& modification : effective.modifications) {
      const Card& card = rules_->modifiers().at(modification.rule).card;
      stat.modifiers.push_back({modification, card.description, card.source});
    }
  } catch (const Error& error) {
    if (is_interruption(error)) {
      throw;
    }
    stat.effective = nil;
    stat.failure = error.where().empty() ? error.cause() : error.where() + ": " + error.cause();
  }
  return stat;
}

}  // namespace elsewhen
