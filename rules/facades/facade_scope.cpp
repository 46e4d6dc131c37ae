#include "facade_scope.h"

#include <algorithm>
#include <compare>
#include <span>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/assignment.h"
#include "elsewhen/figures.h"
#include "elsewhen/piles.h"
#include "elsewhen/secrets.h"
#include "elsewhen/standings.h"

#include "firing/firing.h"
#include "plans/schedule.h"
#include "rulebook/waking.h"
#include "values/entity_values.h"

namespace elsewhen {
namespace {

Value with_only(const Value& map, const std::function<bool(const Value&)>& keeps) {
  Value::Map entries = map.as_map();
  std::erase_if(entries, [&keeps](const auto& entry) { return !keeps(entry.first); });
  return Value::map(std::move(entries));
}

/// Who is being asked, and for the viewer's own question what it says.
Value questions_as_seen(const Value& questions, const EntityId& viewer) {
  if (questions.is_nil()) {
    return nil;
  }
  const Value& first = questions.as_list().at(0);
  const bool is_own = first.at("player") == Value(viewer);
  return Value::list({with_only(first, [is_own](const Value& key) {
    return is_own ? key != Value("detail") && key != Value("rule") : key == Value("player");
  })});
}

bool can_see_card(const World& world, const EntityId& viewer, const EntityId& pile,
                  const EntityId& card) {
  const Value& sight = world.get(pile, keys::pile);
  const Value& owner = world.get(pile, keys::owner);
  const Value& seen_by = world.get(card, seen_by_key);
  const auto is_viewer = [&viewer](const Value& one) {
    return one == Value(viewer) || one == Value(viewer.name());
  };
  return sight == Value(piles::open) || (sight == Value(piles::owner) && is_viewer(owner)) ||
         seen_by == Value(true) ||
         (seen_by.is(ValueType::list) && std::ranges::any_of(seen_by.as_list(), is_viewer));
}

/// Whether one of a plan's stored steps, be it past or to come, sets or expects one of the stats.
bool speaks_of(const Value& step, const std::set<StatName>& stats) {
  const auto is_among = [&stats](const Assignment& part) {
    return stats.contains({part.entity, part.key});
  };
  const auto has_one = [&is_among](const Value& parts) {
    return !parts.is_nil() && std::ranges::any_of(edit_from_choice(parts), is_among);
  };
  try {
    return has_one(step.at("set")) || has_one(step.at("expect"));
  } catch (const Error&) {
    return true;  // A card has garbled the step, and there is no telling what it gives away.
  }
}

/// A thing that is about to be masked. The order of stand-ins, and so their names, must follow from
/// what the viewer sees. Chance settles ties.
struct StandIn {
  Value location;
  Value position;  ///< Nil outside a pile.
  Value stats;
  Hash chance = 0;
  EntityId thing;

  friend std::strong_ordering operator<=>(const StandIn&, const StandIn&) = default;
};

}  // namespace

bool Referee::has_facades() {
  return !agenda()->woken_by(events::view).empty() || world().has_piles();
}

void Referee::look_as(const EntityId& viewer, const std::function<void()>& look) {
  const FacadeScope facade(*this, viewer, FacadeScope::Need::always);
  look();
}

void Referee::look_as_mover(const std::function<void()>& look) {
  const FacadeScope facade(*this, mover().value_or(world_entity), FacadeScope::Need::for_secrets);
  look();
}

bool FacadeScope::is_needed(Referee& referee, const EntityId& viewer, Need need) {
  const auto has_secrets = [&referee] {
    const TurnStats& stats = referee.world().turn_stats();
    return !referee.movers_see_all_ &&
           (referee.has_facades() || !stats.together.is_nil() || !stats.questions.is_nil());
  };
  return referee.viewer_ != viewer && (need == Need::always || has_secrets());
}

FacadeScope::FacadeScope(Referee& referee, const EntityId& viewer, Need need) : referee_(&referee) {
  if (!is_needed(referee, viewer, need)) {
    return;
  }
  if (!world().exists(viewer)) {
    throw Error(ErrorKind::bad_request,
                fmt::format("'{}' does not exist here, and so sees nothing", viewer.view()));
  }
  constexpr std::size_t deepest = 16;
  if (referee.facade_depth_ == deepest) {
    throw Error(ErrorKind::card_failed, fmt::format("facades may stack at most {} deep", deepest));
  }
  start_ = journal().mark();
  ++referee.facade_depth_;
  outer_viewer_ = std::exchange(referee.viewer_, viewer);
  outer_facade_ = std::exchange(referee.facade_, this);
  try {
    put_up(viewer);
  } catch (...) {
    take_down();
    throw;
  }
}

FacadeScope::~FacadeScope() {
  take_down();
}

void FacadeScope::take_down() {
  if (start_) {
    journal().rollback(*start_);
    --referee_->facade_depth_;
    referee_->viewer_ = outer_viewer_;
    referee_->facade_ = outer_facade_;
  }
}

void FacadeScope::put_up(const EntityId& viewer) {
  journal().begin_effect({.card = events::view, .subject = viewer});
  salt_ = hash_value(world().get(world_entity, keys::seed), world().hash());
  hide_engine_secrets(viewer);
  run_facades(viewer);
  hide_telling_plans();
  mask_piles(viewer);
  put_in_stand_ins();
  scrub_references();
}

void FacadeScope::hide_engine_secrets(const EntityId& viewer) {
  for (const auto& [key, value] : world().stats(world_entity)) {
    if (key == keys::seed || key == keys::serial || key == keys::idle || key == waiting_key ||
        key.view().starts_with(stream_prefix)) {
      journal().write(world_entity, key, nil);
    }
  }
  journal().write(world_entity, keys::questions,
                  questions_as_seen(world().turn_stats().questions, viewer));
  for (const EntityId& player : players_of(world())) {
    if (player != viewer) {
      journal().write(player, sealed_key, nil);
    }
  }
  // A mark would tell that something near has changed, be it hidden or not.
  const std::shared_ptr<const Agenda> agenda = referee_->agenda();
  for (const Rule* rule : agenda->watchers()) {
    for (const EntityId& subject : subjects_due(*rule, world())) {
      journal().write(subject, rule->watched.value().awake, nil);
    }
  }
}

void FacadeScope::run_facades(const EntityId& viewer) {
  const std::shared_ptr<const Agenda> agenda = referee_->agenda();
  for (const Rule* rule : agenda->woken_by(events::view)) {
    if (rule->on.suits(world(), viewer)) {
      Step step(*referee_, rule->name, viewer, events::view, Step::Kind::view);
      Firing(step, rule->name, viewer, events::view).run(*rule, nil);
    }
  }
}

void FacadeScope::hide(const EntityId& entity) {
  std::vector<EntityId> inside{entity};
  for (std::size_t next = 0; next < inside.size() && next < world().size(); ++next) {
    const EntitySet& contents = world().contents(inside[next]);
    inside.insert(inside.end(), contents.begin(), contents.end());
  }
  for (; !inside.empty(); inside.pop_back()) {
    if (world().exists(inside.back())) {
      Editor(journal()).destroy(inside.back());
    }
  }
}

void FacadeScope::hide(const EntityId& entity, const Key& key) {
  hidden_stats_.insert({entity, key});
  if (key.view().starts_with(figure_prefix) || key == keys::member_of) {
    journal().write(entity, key, nil);
  } else if (world().exists(entity)) {
    Editor(journal()).set(entity, key, nil);
  }
}

void FacadeScope::mask(const EntityId& thing, const std::vector<Key>& kept) {
  if (!world().exists(thing) || world().get(thing, masked_key).is_true()) {
    return;
  }
  if (!world().is(thing, kinds::thing)) {
    throw Error(ErrorKind::bad_request,
                fmt::format("only a thing can be masked, and '{}' is none", thing.view()));
  }
  to_mask_.emplace(thing, kept);
}

/// A plan that sets or expects a stat would tell what a facade has hidden or changed of it.
void FacadeScope::hide_telling_plans() {
  const std::vector<EntityId> plans = world().of_kind(kinds::plan);
  if (plans.empty()) {
    return;
  }
  for (const Change& change :
       std::span(journal().present().changes).subspan(start_.value().changes)) {
    if (world().exists(change.entity)) {
      hidden_stats_.insert({change.entity, change.key});
    }
  }
  const auto tells = [this](const Value& step) { return speaks_of(step, hidden_stats_); };
  for (const EntityId& plan : plans) {
    const Value& steps = world().get(plan, steps_key);
    if (steps.is(ValueType::list) && std::ranges::any_of(steps.as_list(), tells)) {
      hide(plan);
    }
  }
}

void FacadeScope::mask_piles(const EntityId& viewer) {
  if (!world().has_piles()) {
    return;
  }
  for (const EntityId& pile : all_piles(world())) {
    std::vector<EntityId> cards = cards_in(world(), pile);
    const auto is_seen = [&](const EntityId& card) {
      return can_see_card(world(), viewer, pile, card) && !to_mask_.contains(card);
    };
    // Gaps between positions, and a known card's place in a hand, would tell which cards have left.
    if (world().get(pile, keys::pile) == Value(piles::owner)) {
      std::ranges::stable_partition(cards, is_seen);
    }
    std::int64_t position = std::ssize(cards);
    for (const EntityId& card : cards) {
      journal().write(card, position_key, position--);
      if (!is_seen(card)) {
        mask(card, {});
      }
    }
  }
}

void FacadeScope::put_in_stand_ins() {
  std::vector<StandIn> things;
  for (const auto& [thing, kept] : to_mask_) {
    const Value& location = world().get(thing, keys::location);
    const bool in_pile = location.is(ValueType::entity) && is_pile(world(), location.as_entity());
    Value::Map stats{{keys::type, unknown_type}, {masked_key, true}};
    for (const Key& key : kept) {
      stats.emplace_back(key, world().get(thing, key));
    }
    if (world().exists(thing)) {
      things.push_back({.location = location,
                        .position = in_pile ? world().get(thing, position_key) : nil,
                        .stats = Value::map(std::move(stats)),
                        .chance = hash_text(thing.view(), salt_),
                        .thing = thing});
    }
  }
  std::ranges::sort(things);
  for (const StandIn& stand_in : things) {
    hide(stand_in.thing);
  }
  std::map<Value, std::int64_t> counts;
  for (const auto& [location, position, stats, chance, thing] : things) {
    if (location.is(ValueType::entity) && !world().exists(location.as_entity())) {
      continue;
    }
    EntityId name;
    while (name.view().empty() || world().exists(name)) {
      name = EntityId(
          fmt::format("{}?{}", location.is_nil() ? "" : to_label(location), ++counts[location]));
    }
    journal().write(name, keys::kind, kinds::thing);
    for (const auto& [key, value] : stats.as_map()) {
      journal().write(name, key.as_text(), value);
    }
    journal().write(name, keys::location, location);
    journal().write(name, position_key, position);
    stand_ins_.emplace(thing, name);
  }
}

void FacadeScope::scrub_references() {
  EntitySet gone;
  std::size_t heard = start_.value().changes;
  // Hiding a plan may call for another round, as stats can refer to plans too.
  while (true) {
    const std::size_t known = gone.size();
    for (const Change& change : std::span(journal().present().changes).subspan(heard)) {
      if (change.key == keys::kind && !world().exists(change.entity)) {
        gone.insert(change.entity);
      }
    }
    heard = journal().present().changes.size();
    if (gone.size() == known) {
      return;
    }
    const std::function is_gone = [&gone](const EntityId& each) { return gone.contains(each); };
    std::vector<StatName> referring;
    world().for_each([&](const EntityId& entity, const Stat& stat) {
      if (mentions(stat.value, is_gone)) {
        referring.push_back({entity, stat.key});
      }
    });
    for (const auto& [entity, key] : referring) {
      if (world().is(entity, kinds::plan)) {
        hide(entity);
      } else {
        // A game's own reference to a stand-in would follow the real thing wherever it went.
        const bool keeps_stand_ins = key == keys::questions || key == sealed_key;
        journal().write(entity, key, scrubbed(world().get(entity, key), gone, keeps_stand_ins));
      }
    }
  }
}

Value FacadeScope::scrubbed(const Value& value, const EntitySet& gone, bool keeps_stand_ins) const {
  const std::function is_gone = [&gone](const EntityId& each) { return gone.contains(each); };
  if (!mentions(value, is_gone)) {
    return value;
  }
  if (value.is(ValueType::entity)) {
    const auto stand_in = stand_ins_.find(value.as_entity());
    return !keeps_stand_ins || stand_in == stand_ins_.end() ? nil : Value(stand_in->second);
  }
  if (value.is(ValueType::map)) {
    Value::Map entries =
        with_only(value, [&](const Value& key) { return !mentions(key, is_gone); }).as_map();
    for (auto& entry : entries) {
      entry.second = scrubbed(entry.second, gone, keeps_stand_ins);
    }
    return Value::map(std::move(entries));
  }
  // A list is often in the order of the real names, so its stand-ins go last, in their own order.
  Value::List items;
  Value::List stand_ins;
  for (const Value& item : value.as_list()) {
    const Value seen = scrubbed(item, gone, keeps_stand_ins);
    if (!item.is(ValueType::entity) || seen == item) {
      items.push_back(seen);
    } else if (!seen.is_nil()) {
      stand_ins.push_back(seen);
    }
  }
  std::ranges::sort(stand_ins);
  items.insert(items.end(), stand_ins.begin(), stand_ins.end());
  return Value::list(std::move(items));
}

Value FacadeScope::unmasked(const Value& seen) const {
  if (stand_ins_.empty()) {
    return seen;
  }
  return with_entities_replaced(seen, [this](const EntityId& entity) {
    const auto found =
        std::ranges::find(stand_ins_, entity, &decltype(stand_ins_)::value_type::second);
    return found == stand_ins_.end() ? entity : found->first;
  });
}

}  // namespace elsewhen
