#include "seen_step.h"

#include <algorithm>
#include <limits>
#include <set>
#include <tuple>
#include <utility>

#include "elsewhen/engine_cards.h"
#include "elsewhen/forfeit.h"
#include "elsewhen/piles.h"
#include "elsewhen/plans.h"
#include "elsewhen/question.h"
#include "elsewhen/secrets.h"
#include "elsewhen/viewpoint.h"

namespace elsewhen {
namespace {

constexpr std::size_t no_cause = std::numeric_limits<std::size_t>::max();

/// The engine's stats that a facade hides even in a game without secrets.
bool is_always_secret(const Key& key) {
  return key == keys::seed || key == keys::serial || key == keys::idle || key == sealed_key ||
         key == keys::questions || key == waiting_key || key.view().starts_with(stream_prefix) ||
         key.view().starts_with(awake_prefix);
}

}  // namespace

SeenStep::SeenStep(const Facts& facts, const Rulebook& rules, EntityId viewer)
    : facts_(facts), viewer_(std::move(viewer)) {
  for (std::size_t index = 0; index < facts.changes.size(); ++index) {
    const Change& change = facts.changes[index];
    by_stat_.try_emplace({change.entity, change.key}, index, index).first->second.second = index;
    if (change.key == keys::location) {
      emptied_by_[change.old_value] = index;
      filled_by_[change.new_value] = index;
    } else if (change.key == seen_by_key && !is_hidden(change.entity)) {
      // A card that is turned up or down takes the place of a stand-in, or gives way to one.
      const Value& container = facts.truth->get(change.entity, keys::location);
      (change.new_value.is_nil() ? filled_by_ : emptied_by_).try_emplace(container, index);
    }
  }
  const Value questions = true_before({world_entity, keys::questions});
  const Value answered = questions.is_nil() ? nil : questions.as_list().at(0);
  const bool is_secret_answer =
      answered.at("secret").is_true() && answered.at("player") != Value(viewer_) &&
      !by_stat_.contains({answered.at("player").as_entity(), forfeited_key});
  for (std::size_t number = facts.first; number <= facts.last; ++number) {
    const Effect& each = effect(number);
    const MoveForm* move = rules.find_move(each.rule);
    if (verb_.empty() && each.event == answer_name) {
      verb_ = answer_name.str();
    } else if (verb_.empty() && move != nullptr) {
      verb_ = move->verb.empty() ? each.rule.str() : move->verb;
    }
    const bool inherits = each.parent >= facts.first && is_in_secret_[each.parent - facts.first];
    is_in_secret_.push_back(inherits || (is_secret_answer && each.event == answer_name) ||
                            (move != nullptr && move->secret && each.subject != viewer_));
  }
  is_in_secret_.push_back(false);  // So that a step without effects has a first.
}

Value SeenStep::true_before(const StatName& stat) const {
  const auto found = by_stat_.find(stat);
  return found != by_stat_.end() ? facts_.changes[found->second.first].old_value
                                 : facts_.truth->get(stat.entity, stat.key);
}

Value SeenStep::seen_before(const StatName& stat) const {
  return facts_.before->seen(stat, true_before(stat));
}

Value SeenStep::seen_after(const StatName& stat) const {
  return facts_.after->seen(stat, facts_.truth->get(stat.entity, stat.key));
}

bool SeenStep::is_hidden(const EntityId& entity) const {
  const StatName kind{entity, keys::kind};
  const bool was_there = facts_.truth->exists(entity) || by_stat_.contains(kind);
  const bool has_facades = facts_.before->has_facades() || facts_.after->has_facades();
  return has_facades && was_there && seen_before(kind).is_nil() && seen_after(kind).is_nil();
}

bool SeenStep::is_sealed_by_another() const {
  return facts_.first <= facts_.last && effect(facts_.first).card == engine_cards::seal &&
         effect(facts_.first).rule.empty() && effect(facts_.first).subject != viewer_;
}

bool SeenStep::is_nameless(std::size_t number) const {
  return is_in_secret_[number - facts_.first] || is_hidden(effect(number).subject);
}

/// Where there are facades, a value that a stat had only for a while may be a secret itself.
bool SeenStep::is_shown_as_it_went(const Change& change) const {
  if (!facts_.before->has_facades() && !facts_.after->has_facades()) {
    return !is_always_secret(change.key) && !is_nameless(change.effect);
  }
  if (change.key != contradiction_key || is_hidden(change.entity)) {
    return false;
  }
  const Value& why = change.new_value.is_nil() ? change.old_value : change.new_value;
  if (why.at("entity").is_nil()) {
    return false;
  }
  const StatName stat{why.at("entity").as_entity(), why.at("key").as_text()};
  return !facts_.before->overlay().contains(stat) && !is_hidden(stat.entity) &&
         seen_before(stat) == why.at("found");
}

/// What an entity did while it was out of sight is a secret. So it goes with the first change that
/// could have hidden it, and comes with the last that could have shown it.
std::size_t SeenStep::cause_of_coming_or_going(const EntityId& entity) const {
  const bool goes = seen_after({entity, keys::kind}).is_nil();
  std::set<std::size_t> causes;
  for (const Key& key : {keys::kind, keys::location, seen_by_key}) {
    if (const auto found = by_stat_.find({entity, key}); found != by_stat_.end()) {
      causes.insert(goes ? found->second.first : found->second.second);
    }
  }
  if (causes.empty()) {
    return no_cause;
  }
  return goes ? *causes.begin() : *causes.rbegin();
}

std::size_t SeenStep::cause_of(const StatName& stat) const {
  const StatName kind{stat.entity, keys::kind};
  // All that an entity appears or vanishes with goes together.
  if (seen_before(kind) == seen_after(kind)) {
    if (const auto found = by_stat_.find(stat); found != by_stat_.end()) {
      return found->second.second;
    }
  } else if (const std::size_t cause = cause_of_coming_or_going(stat.entity); cause != no_cause) {
    return cause;
  }
  // A stand-in, or a card that has slid along: it goes with what last happened to its container.
  const StatName location{stat.entity, keys::location};
  const Value container =
      seen_after(location).is_nil() ? seen_before(location) : seen_after(location);
  const bool comes = seen_before(kind).is_nil();
  for (const auto* changes :
       {comes ? &filled_by_ : &emptied_by_, comes ? &emptied_by_ : &filled_by_}) {
    if (const auto found = changes->find(container);
        !container.is_nil() && found != changes->end()) {
      return found->second;
    }
  }
  return no_cause;
}

std::set<StatName> SeenStep::stats_seen_at_the_ends() const {
  std::set<StatName> stats;
  for (const Change& change : facts_.changes) {
    if (!is_shown_as_it_went(change)) {
      stats.insert({change.entity, change.key});
    }
  }
  for (const Sight* sight : {facts_.before, facts_.after}) {
    for (const auto& entry : sight->overlay()) {
      stats.insert(entry.first);
    }
  }
  return stats;
}

std::vector<SeenStep::Sighting> SeenStep::sightings() const {
  const std::set<StatName> stats = stats_seen_at_the_ends();
  std::vector<Sighting> found;
  for (std::size_t index = 0; index < facts_.changes.size(); ++index) {
    const Change& change = facts_.changes[index];
    if (!stats.contains({change.entity, change.key})) {
      found.push_back({change, index});
    }
  }
  for (const StatName& stat : stats) {
    Change change{stat.entity, stat.key, seen_before(stat), seen_after(stat)};
    if (change.old_value != change.new_value) {
      const std::size_t cause = cause_of(stat);
      const std::size_t number = cause == no_cause ? 0 : facts_.changes[cause].effect;
      change.effect = number == 0 || is_nameless(number) ? 0 : number;
      const std::size_t order = change.effect == 0 ? no_cause : cause;
      found.push_back({std::move(change), order});
    }
  }
  const auto is_stand_in = [this](const EntityId& entity) {
    const StatName masked{entity, masked_key};
    return seen_before(masked).is_true() || seen_after(masked).is_true();
  };
  // An entity's kind is the first stat set and the last one cleared.
  std::ranges::stable_sort(found, {}, [&](const Sighting& each) {
    const Change& change = each.change;
    const int kind_rank = change.new_value.is_nil() ? 1 : -1;
    return std::tuple(each.order, is_stand_in(change.entity), change.entity,
                      change.key == keys::kind ? kind_rank : 0);
  });
  return found;
}

void SeenStep::add_to(TurnRecord& seen) const {
  std::vector<Sighting> found = sightings();
  // First whether each effect is shown, and then its new number.
  std::map<std::size_t, std::size_t> numbers;
  for (const Sighting& sighting : found) {
    for (std::size_t number = sighting.change.effect; number >= facts_.first && number > 0;
         number = effect(number).parent) {
      if (!is_nameless(number) && !numbers.emplace(number, 0).second) {
        break;
      }
    }
  }
  for (auto& [number, renumbered] : numbers) {
    Effect shown = effect(number);
    while (shown.parent != 0 && !numbers.contains(shown.parent)) {
      shown.parent = effect(shown.parent).parent;
    }
    shown.parent = shown.parent == 0 ? 0 : numbers.at(shown.parent);
    seen.effects.push_back(std::move(shown));
    renumbered = seen.effects.size();
  }
  if (!found.empty() && found.back().change.effect == 0) {
    seen.effects.push_back({.card = unseen_card, .subject = world_entity});
    numbers[0] = seen.effects.size();
  }
  for (Sighting& sighting : found) {
    sighting.change.effect = numbers.at(sighting.change.effect);
    seen.changes.push_back(std::move(sighting.change));
  }
}

}  // namespace elsewhen
