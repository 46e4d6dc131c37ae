#include "effect_view.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "elsewhen/archive.h"
#include "elsewhen/engine_cards.h"
#include "elsewhen/error.h"
#include "elsewhen/piles.h"

#include "look/guises.h"
#include "stand_ins.h"

namespace elsewhen {
namespace {

bool lowers_a_number(const Change& change) {
  return change.old_value.is_true() && change.new_value.is_true() && !size_of(change).is_nil() &&
         change.new_value.as_real() < change.old_value.as_real();
}

}  // namespace

Value size_of(const Change& change) {
  const Value from = change.old_value.is_nil() ? Value(0) : change.old_value;
  const Value to = change.new_value.is_nil() ? Value(0) : change.new_value;
  if (!from.is_number() || !to.is_number()) {
    return nil;
  }
  constexpr double exact_below = 1e15;
  const double size = std::abs(to.as_real() - from.as_real());
  const bool is_whole = from.is(ValueType::integer) && to.is(ValueType::integer);
  return is_whole && size < exact_below ? Value(static_cast<std::int64_t>(size)) : Value(size);
}

EffectView::EffectView(const LookSheet& sheet, const World& world, const TurnRecord& record,
                       std::size_t effect)
    : sheet_(&sheet),
      world_(&world),
      effect_(&record.effects.at(effect - 1)),
      all_(record.changes),
      first_(static_cast<std::size_t>(std::ranges::lower_bound(all_, effect, {}, &Change::effect) -
                                      all_.begin())),
      end_(static_cast<std::size_t>(std::ranges::upper_bound(all_, effect, {}, &Change::effect) -
                                    all_.begin())) {}

std::span<const Change> EffectView::changes() const {
  if (!is_through_facade()) {
    return recorded();
  }
  if (!retold_) {
    retold_ = with_cards_followed(*this);
  }
  return *retold_;
}

bool EffectView::is_through_facade() const {
  return world_->get(world_entity, keys::seed).is_nil() &&
         !world_->get(world_entity, keys::rules).is_nil();
}

bool EffectView::is_engines(const Text& card) const {
  if (effect_->card != card || !effect_->source.empty()) {
    return false;
  }
  // These two go under the rule that they serve, as a card in C++ of that name would.
  if (card == engine_cards::wake || card == engine_cards::read) {
    return std::ranges::all_of(recorded(), [](const Change& change) {
      return change.key == read_key || change.key.view().starts_with(awake_prefix);
    });
  }
  return effect_->rule.empty() || card == engine_cards::no_change;
}

std::optional<EntityId> EffectView::plan() const {
  return is_engines(engine_cards::follow_plan) || is_engines(engine_cards::cancel_plan)
             ? std::optional(effect_->subject)
             : std::nullopt;
}

bool EffectView::is_pile(const Value& place) const {
  return place.is(ValueType::entity) && elsewhen::is_pile(*world_, place.as_entity());
}

bool EffectView::is_of_plan(const Change& change) const {
  if (change.key == keys::kind) {
    return change.old_value == Value(kinds::plan) || change.new_value == Value(kinds::plan);
  }
  constexpr auto own_stats =
      std::to_array<std::string_view>({"subject", "type", "title", "goal", "steps", "done", "due"});
  if (std::ranges::count(own_stats, change.key.view()) == 0) {
    return false;
  }
  if (world_->exists(change.entity)) {
    return world_->is(change.entity, kinds::plan);
  }
  // To search for each of a crowd that has gone would cost the square of its size.
  constexpr std::size_t crowd = 1000;
  return (end_ - first_ < crowd || change.key != keys::type) &&
         get(change.entity, keys::kind) == Value(kinds::plan);
}

bool EffectView::is_of_pile_order(const Change& change) const {
  if ((change.key != position_key && change.key != seen_by_key) || !world_->has_piles()) {
    return false;
  }
  const auto puts_it_in = [&](const Change& other) {
    return other.entity == change.entity && other.key == keys::location && is_pile(other.new_value);
  };
  return is_pile(world_->get(change.entity, keys::location)) ||
         is_pile(get(change.entity, keys::location)) || std::ranges::any_of(recorded(), puts_it_in);
}

bool EffectView::is_bookkeeping(const Change& change) const {
  const bool makes_a_stand_in =
      change.key == keys::kind || change.key == keys::type || change.key == masked_key;
  return is_engines_key(change.key) || is_of_plan(change) || is_of_pile_order(change) ||
         (makes_a_stand_in && is_stand_in(*this, change.entity));
}

std::optional<Value> EffectView::nearby(const EntityId& entity, const Key& key,
                                        std::size_t reach) const {
  const auto is_it = [&](std::size_t i) { return all_[i].entity == entity && all_[i].key == key; };
  for (std::size_t i = first_; i < std::min(end_ + reach, all_.size()); ++i) {
    if (is_it(i)) {
      return i < end_ && all_[i].old_value.is_nil() ? all_[i].new_value : all_[i].old_value;
    }
  }
  for (std::size_t i = first_; i > first_ - std::min(reach, first_); --i) {
    if (is_it(i - 1)) {
      return all_[i - 1].new_value;
    }
  }
  return std::nullopt;
}

Value EffectView::get(const EntityId& entity, const Key& key) const {
  // Far enough for the rest of a move, such as the promotion of the pawn that has just stepped.
  constexpr std::size_t close = 128;
  // A viewer's record is swollen by stand-ins, and whose go it is changes only as the turn ends.
  const bool is_far = !world_->exists(entity) || key == keys::to_move || is_through_facade();
  if (const auto value = nearby(entity, key, is_far ? all_.size() : close)) {
    return *value;
  }
  return world_->get(entity, key);
}

std::string EffectView::title(const EntityId& entity) const {
  return title_of(*sheet_, *this, entity);
}

bool EffectView::is_payment() const {
  if (effect_->card != engine_cards::pay || !effect_->source.empty() || effect_->rule.empty() ||
      !effect_->event.empty()) {
    return false;
  }
  return std::ranges::all_of(changes(), [](const Change& change) {
    return change.key.view().starts_with(awake_prefix) || lowers_a_number(change);
  });
}

std::string EffectView::say(const Value& value) const {
  if (!value.is(ValueType::list)) {
    return value.is(ValueType::entity) ? title(value.as_entity()) : brief_label(value);
  }
  const auto is_face_down = [this](const Value& item) {
    return item.is(ValueType::entity) && is_stand_in(*this, item.as_entity()) &&
           is_pile(get(item.as_entity(), keys::location));
  };
  const auto face_down = std::ranges::count_if(value.as_list(), is_face_down);
  std::vector<std::string> items;
  for (const Value& item : value.as_list()) {
    if (face_down < 2 || !is_face_down(item)) {
      items.push_back(say(item));
    }
  }
  if (face_down >= 2) {
    items.push_back(std::to_string(face_down) + " cards");
  }
  return listing(items);
}

}  // namespace elsewhen
