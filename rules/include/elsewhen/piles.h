#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "elsewhen/dice.h"
#include "elsewhen/editor.h"

/// Ordered piles of things, and who has seen them. See `docs/secrets.md`. A call that throws an
/// Error has changed nothing.

namespace elsewhen {

/// The values of a pile's stat `pile`, which say who sees its cards.
namespace piles {

inline constexpr Text open{"open"};
inline constexpr Text owner{"owner"};
inline constexpr Text closed{"closed"};

}  // namespace piles

/// Of a card: from the bottom up. Equals go by name, and one without it lies on top.
inline constexpr Key position_key{"position"};
/// Of a card: true, or a list of viewers.
inline constexpr Key seen_by_key{"seen_by"};

bool is_pile(const World& world, const EntityId& entity);
/// In natural order.
std::vector<EntityId> all_piles(const World& world);
/// From the top down. Throws an Error if the entity is no pile.
std::vector<EntityId> cards_in(const World& world, const EntityId& pile);
/// The top ones. Throws an Error if there are fewer.
std::vector<EntityId> top_cards(const World& world, const EntityId& pile, std::int64_t count);

/// It also makes everybody forget which of its cards they have seen.
void shuffle_pile(Editor& editor, const EntityId& pile, const Draw& order);
/// Under `depth` cards, or at the bottom if there are no more.
void put_card(Editor& editor, const EntityId& card, const EntityId& pile, std::size_t depth);
/// Lets the viewer see the card from now on, or without one everybody.
void reveal_card(Editor& editor, const EntityId& card, const std::optional<EntityId>& viewer);

}  // namespace elsewhen
