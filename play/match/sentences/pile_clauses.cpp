#include "pile_clauses.h"

#include <algorithm>
#include <functional>
#include <unordered_map>

#include <fmt/core.h>

#include "elsewhen/error.h"
#include "elsewhen/piles.h"
#include "elsewhen/stats.h"

#include "look/guises.h"
#include "stand_ins.h"

namespace elsewhen {
namespace {

using Clauses = std::vector<std::string>;

/// Cards that fared alike.
struct Batch {
  Value from;
  Value to;
  std::vector<EntityId> cards{};
};

void add_to(std::vector<Batch>& batches, const Value& from, const Value& to, const EntityId& card) {
  const auto batch = std::ranges::find_if(
      batches, [&](const Batch& each) { return each.from == from && each.to == to; });
  (batch == batches.end() ? batches.emplace_back(Batch{from, to}) : *batch).cards.push_back(card);
}

/// "King and Jack", "a card" or "5 cards".
std::string cards_in_words(const EffectView& view, const std::vector<EntityId>& cards) {
  constexpr std::size_t most_named = 3;
  if (cards.size() > most_named) {
    return fmt::format("{} cards", cards.size());
  }
  return view.say(Value::list({cards.begin(), cards.end()}));
}

std::string passive(const EffectView& view, const Batch& batch, std::string_view what) {
  return fmt::format("{} {} {}", cards_in_words(view, batch.cards),
                     batch.cards.size() == 1 ? "is" : "are", what);
}

std::string of_moving(const EffectView& view, const Batch& batch) {
  const std::string from = view.say(batch.from);
  const std::string to = view.say(batch.to);
  const auto stat_of = [&view](const Value& place, const Key& key) {
    return follow(view, place, {&key, 1});
  };
  const bool is_from_deck = stat_of(batch.from, keys::pile) == Value(piles::closed);
  if (batch.from.is_nil()) {
    return passive(view, batch, "put in " + to);
  }
  if (batch.to.is_nil()) {
    return passive(view, batch, (is_from_deck ? "drawn from " : "taken from ") + from);
  }
  const Value owner = stat_of(batch.to, keys::owner);
  if (is_from_deck && stat_of(batch.to, keys::pile) == Value(piles::owner) && !owner.is_nil()) {
    return fmt::format("{} draws {} from {}", view.title(EntityId(to_label(owner))),
                       cards_in_words(view, batch.cards), from);
  }
  if (is_from_deck) {
    return passive(view, batch, fmt::format("drawn from {} to {}", from, to));
  }
  return fmt::format("{} {} from {} to {}", cards_in_words(view, batch.cards),
                     batch.cards.size() == 1 ? "moves" : "move", from, to);
}

/// One laying out of a pile, which numbers its cards anew from the top down.
struct Layout {
  Value pile;
  std::vector<std::int64_t> old_positions{};
  std::int64_t last_position = 0;
  /// The old position of the only card that had just come in, or 0.
  std::int64_t newcomer = 0;

  /// To put one card at another depth is no shuffle.
  bool is_shuffle() const {
    constexpr std::size_t enough_to_tell = 4;
    std::vector<std::int64_t> others = old_positions;
    std::erase(others, newcomer);
    const auto keep_order = [](std::span<const std::int64_t> positions) {
      return std::ranges::is_sorted(positions, std::greater());
    };
    const std::span<const std::int64_t> all(others);
    return !keep_order(all) &&
           (all.size() < enough_to_tell ||
            !(keep_order(all.subspan(1)) || keep_order(all.first(all.size() - 1))));
  }
};

std::vector<Layout> layouts_in(const EffectView& view) {
  std::vector<Layout> layouts;
  std::unordered_map<EntityId, Value> moved_to;
  std::vector<std::int64_t> newcomers;
  const Change* previous = nullptr;
  for (const Change& change : view.recorded()) {
    if (change.key == keys::location) {
      moved_to[change.entity] = change.new_value;
    }
    const bool has_just_moved =
        previous != nullptr && previous->key == keys::location && previous->entity == change.entity;
    previous = &change;
    if (change.key != position_key || !change.new_value.is(ValueType::integer)) {
      continue;
    }
    const std::int64_t position = change.new_value.as_integer();
    if (has_just_moved || !change.old_value.is(ValueType::integer)) {
      newcomers.push_back(position);
      continue;
    }
    const auto moved = moved_to.find(change.entity);
    const Value pile =
        moved != moved_to.end() ? moved->second : view.get(change.entity, keys::location);
    if (layouts.empty() || !newcomers.empty() || layouts.back().pile != pile ||
        layouts.back().last_position <= position) {
      layouts.push_back({.pile = pile, .newcomer = newcomers.size() == 1 ? newcomers[0] : 0});
    }
    newcomers.clear();
    layouts.back().old_positions.push_back(change.old_value.as_integer());
    layouts.back().last_position = position;
  }
  return layouts;
}

void tell_of_shuffles(const EffectView& view, Clauses& clauses) {
  std::vector<Value> piles;
  for (const Layout& layout : layouts_in(view)) {
    if (view.is_pile(layout.pile) && layout.is_shuffle() &&
        std::ranges::count(piles, layout.pile) == 0) {
      piles.push_back(layout.pile);
    }
  }
  if (!piles.empty()) {
    clauses.push_back(fmt::format("{} {} shuffled", view.say(Value::list(piles)),
                                  piles.size() == 1 ? "is" : "are"));
  }
}

/// Who is shown the card by a change of `seen_by`: a list, or true for all. Nil if nobody is.
Value new_viewers(const Change& change) {
  if (!change.new_value.is(ValueType::list)) {
    return change.new_value == Value(true) ? Value(true) : nil;
  }
  Value::List viewers = change.new_value.as_list();
  std::erase_if(viewers, [&change](const Value& viewer) {
    return change.old_value.is(ValueType::list) &&
           std::ranges::count(change.old_value.as_list(), viewer) > 0;
  });
  return Value::list_or_nil(std::move(viewers));
}

void tell_of_showings(const EffectView& view, Clauses& clauses) {
  std::vector<Batch> batches;
  for (const Change& change : view.changes()) {
    if (is_turning_over(change)) {
      add_to(batches, nil, !change.new_value.is_true(), change.entity);
    } else if (change.key == seen_by_key && view.is_of_pile_order(change) &&
               !new_viewers(change).is_nil()) {
      add_to(batches, nil, new_viewers(change), change.entity);
    }
  }
  for (const Batch& batch : batches) {
    if (batch.to.is(ValueType::list)) {
      clauses.push_back(passive(view, batch, "shown to " + view.say(batch.to)));
    } else {
      clauses.push_back(passive(view, batch, batch.to.is_true() ? "revealed" : "hidden"));
    }
  }
}

}  // namespace

std::vector<std::string> pile_clauses(const EffectView& view, const std::vector<Change>& moves) {
  std::vector<Batch> batches;
  for (const Change& move : moves) {
    add_to(batches, move.old_value, move.new_value, move.entity);
  }
  Clauses clauses;
  constexpr std::size_t most_batches = 6;
  if (batches.size() > most_batches) {
    clauses.push_back(fmt::format("{} cards move", moves.size()));
    batches.clear();
  }
  for (const Batch& batch : batches) {
    clauses.push_back(of_moving(view, batch));
  }
  if (view.has_piles()) {
    tell_of_shuffles(view, clauses);
  }
  tell_of_showings(view, clauses);
  return clauses;
}

}  // namespace elsewhen
