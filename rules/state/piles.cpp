#include "elsewhen/piles.h"

#include <algorithm>
#include <limits>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/error.h"

#include "at_most.h"
#include "pile_order.h"

namespace elsewhen {
namespace {

std::int64_t position_of(const World& world, const EntityId& card, std::int64_t otherwise) {
  const Value& position = world.get(card, position_key);
  return position.is(ValueType::integer) ? position.as_integer() : otherwise;
}

void lay_out(Editor& editor, const std::vector<EntityId>& from_the_top) {
  std::int64_t position = std::ssize(from_the_top);
  for (const EntityId& card : from_the_top) {
    editor.set(card, position_key, position--);
  }
}

}  // namespace

bool is_pile(const World& world, const EntityId& entity) {
  const Value& sight = world.get(entity, keys::pile);
  return sight.is(ValueType::text) &&
         (sight == Value(piles::open) || sight == Value(piles::owner) ||
          sight == Value(piles::closed));
}

std::vector<EntityId> all_piles(const World& world) {
  std::vector<EntityId> all;
  for (const Text& sight : {piles::open, piles::owner, piles::closed}) {
    std::ranges::copy(world.having(keys::pile, sight), std::back_inserter(all));
  }
  std::ranges::sort(all);
  return all;
}

std::vector<EntityId> cards_in(const World& world, const EntityId& pile) {
  if (!is_pile(world, pile)) {
    throw Error(ErrorKind::bad_request, fmt::format("'{}' is not a pile", pile.view()),
                {.advice = "Make one with world:pile."});
  }
  std::vector<std::pair<std::int64_t, EntityId>> placed;
  for (const EntityId& card : world.contents(pile)) {
    placed.emplace_back(position_of(world, card, std::numeric_limits<std::int64_t>::max()), card);
  }
  std::ranges::sort(placed, std::greater());
  std::vector<EntityId> cards;
  cards.reserve(placed.size());
  for (auto& entry : placed) {
    cards.push_back(std::move(entry.second));
  }
  return cards;
}

std::vector<EntityId> top_cards(const World& world, const EntityId& pile, std::int64_t count) {
  std::vector<EntityId> cards = cards_in(world, pile);
  if (count < 0 || count > std::ssize(cards)) {
    throw Error(ErrorKind::bad_request,
                fmt::format("{} cannot be drawn from the pile '{}', which {}",
                            count == 1 ? "a card" : fmt::format("{} cards", count), pile.view(),
                            cards.empty() ? "is empty" : fmt::format("has {}", cards.size())));
  }
  cards.resize(static_cast<std::size_t>(count));
  return cards;
}

void shuffle_pile(Editor& editor, const EntityId& pile, const Draw& order) {
  std::vector<EntityId> cards = cards_in(editor.world(), pile);
  for (std::size_t next = 0; next < cards.size(); ++next) {
    editor.set(cards[next], seen_by_key, nil);
    std::swap(cards[next], cards[order.part(next).index(next + 1)]);
  }
  lay_out(editor, cards);
}

void put_card(Editor& editor, const EntityId& card, const EntityId& pile, std::size_t depth) {
  std::vector<EntityId> cards = cards_in(editor.world(), pile);
  std::erase(cards, card);
  cards.insert(cards.begin() + static_cast<std::ptrdiff_t>(std::min(depth, cards.size())), card);
  editor.set(card, keys::location, pile);
  lay_out(editor, cards);
}

void reveal_card(Editor& editor, const EntityId& card, const std::optional<EntityId>& viewer) {
  const Value before = editor.world().get(card, seen_by_key);
  if (!viewer || before == Value(true)) {
    editor.set(card, seen_by_key, true);
    return;
  }
  editor.require(*viewer);
  Value::List viewers = before.is(ValueType::list) ? before.as_list() : Value::List{};
  std::erase(viewers, Value(*viewer));
  viewers.emplace_back(*viewer);
  std::ranges::sort(viewers);
  editor.set(card, seen_by_key, Value::list(std::move(viewers)));
}

void keep_pile_order(Journal& journal, const EntityId& thing, const Value& from) {
  const World& world = journal.world();
  if (!world.has_piles()) {
    return;
  }
  const auto is_a_pile = [&world](const Value& place) {
    return place.is(ValueType::entity) && is_pile(world, place.as_entity());
  };
  const Value to = world.get(thing, keys::location);
  const bool left_a_pile = is_a_pile(from);
  if (!is_a_pile(to)) {
    if (left_a_pile) {
      journal.write(thing, position_key, nil);
      journal.write(thing, seen_by_key, nil);
    }
    return;
  }
  require_at_most(world.contents(to.as_entity()).size(), most::cards_in_a_pile, "cards in a pile");
  std::int64_t top = 0;
  for (const EntityId& other : world.contents(to.as_entity())) {
    top = other == thing ? top : std::max(top, position_of(world, other, 0));
  }
  constexpr std::int64_t highest = std::numeric_limits<std::int64_t>::max();
  journal.write(thing, position_key, top < highest ? top + 1 : highest);
  if (world.get(to.as_entity(), keys::pile) == Value(piles::open)) {
    journal.write(thing, seen_by_key, nil);
  }
}

}  // namespace elsewhen
