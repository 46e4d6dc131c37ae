#include "waking.h"

#include <algorithm>
#include <span>
#include <utility>

#include "elsewhen/stats.h"

namespace elsewhen {
namespace {

/// The outermost container of an entity, or the entity itself.
EntityId place_of(const World& world, EntityId entity) {
  // The walk is bounded because a damaged file may hold a ring of containers.
  for (std::size_t left = world.size(); left > 0; --left) {
    const Value& location = world.get(entity, keys::location);
    if (!location.is(ValueType::entity)) {
      break;
    }
    entity = location.as_entity();
  }
  return entity;
}

/// Finds whom some changes wake for one rule.
class WakeFinder {
public:
  WakeFinder(const World& world, const Rule& rule, const Watched& watched)
      : world_(&world), rule_(&rule), watched_(&watched), entity_of_rule_(rule_entity(rule.name)) {}

  void hear(const Change& change) {
    const auto& [entity, key, old_value, new_value, effect] = change;
    if (entity == entity_of_rule_ ||
        std::ranges::count(watched_->stats_of_others, StatName{entity, key}) > 0) {
      everybody_ = true;
    }
    const bool is_listed = std::ranges::count(watched_->stats, key) > 0;
    const bool may_become_subject = key == keys::kind || key == keys::type ||
                                    (key == keys::member_of && rule_->on.goes_by_membership());
    if (is_listed || may_become_subject || (watched_->within && key == keys::location)) {
      candidates_.insert(entity);
    }
    if (!watched_->within) {
      return;
    }
    const bool alters_the_map =
        key == keys::origin || key == keys::destination || key == keys::layer;
    if (key == keys::location) {
      add_contents(entity);
    }
    if (is_listed || alters_the_map || (watched_->stats.empty() && !is_engines_key(key))) {
      disturb(change);
    }
  }

  std::vector<EntityId> woken() && {
    if (everybody_) {
      return rule_->on.subjects(*world_);
    }
    spread();
    std::vector<EntityId> subjects;
    std::ranges::copy_if(candidates_, std::back_inserter(subjects), [this](const EntityId& each) {
      return world_->exists(each) &&
             (rule_->on.is_open() ? each == world_entity : rule_->on.suits(*world_, each));
    });
    return subjects;
  }

private:
  void disturb(const Change& change) {
    const auto add = [this](const Value& where) {
      if (where.is(ValueType::entity)) {
        places_.insert(place_of(*world_, where.as_entity()));
      }
    };
    add(change.entity);
    add(world_->get(change.entity, keys::origin));
    add(world_->get(change.entity, keys::destination));
    if (change.key == keys::location || change.key == keys::origin ||
        change.key == keys::destination) {
      add(change.old_value);
    }
  }

  /// Goes against the portals, to all from where a disturbed place is near.
  void spread() {
    std::vector<EntityId> frontier(places_.begin(), places_.end());
    for (std::int64_t left = watched_->within.value_or(0); left > 0 && !frontier.empty(); --left) {
      std::vector<EntityId> next;
      for (const EntityId& place : frontier) {
        for (auto [link, end] = in_layer(world_->entrances(place), watched_->layer); link != end;
             ++link) {
          if (places_.insert(link->far_end)) {
            next.push_back(link->far_end);
          }
        }
      }
      frontier = std::move(next);
    }
    for (const EntityId& place : places_) {
      candidates_.insert(place);
      add_contents(place);
    }
  }

  void add_contents(const EntityId& container) {
    std::vector<EntityId> unopened{container};
    while (!unopened.empty()) {
      const EntityId outer = std::move(unopened.back());
      unopened.pop_back();
      if (opened_.insert(outer)) {
        const EntitySet& inside = world_->contents(outer);
        candidates_.insert(inside.begin(), inside.end());
        unopened.insert(unopened.end(), inside.begin(), inside.end());
      }
    }
  }

  const World* world_;
  const Rule* rule_;
  const Watched* watched_;
  EntityId entity_of_rule_;
  bool everybody_ = false;
  EntitySet candidates_;
  EntitySet places_;
  EntitySet opened_;
};

}  // namespace

std::vector<EntityId> subjects_due(const Rule& rule, const World& world) {
  if (!rule.watched) {
    return rule.on.subjects(world);
  }
  const EntitySet& awake = world.having(rule.watched->awake, true);
  return {awake.begin(), awake.end()};
}

void wake_watchers(Journal& journal, const Agenda& agenda, std::size_t first) {
  const std::size_t end = journal.present().changes.size();
  for (const Rule* rule : agenda.watchers()) {
    const Watched& watched = rule->watched.value();
    WakeFinder finder(journal.world(), *rule, watched);
    for (const Change& change : std::span(journal.present().changes).subspan(first, end - first)) {
      finder.hear(change);
    }
    for (const EntityId& subject : std::move(finder).woken()) {
      journal.write(subject, watched.awake, true);
    }
  }
}

}  // namespace elsewhen
