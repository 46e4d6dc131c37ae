#include "mats.h"

#include <algorithm>
#include <ranges>
#include <span>

#include "elsewhen/piles.h"
#include "elsewhen/secrets.h"
#include "elsewhen/standings.h"
#include "elsewhen/stats.h"

#include "map/board_stats.h"
#include "paint/player_colour.h"
#include "words/entity_text.h"

namespace elsewhen::ide {
namespace {

constexpr std::size_t most_piles = 100;
constexpr std::size_t longest_row = 60;

bool is_shown_pile(const Frame& frame, const Value& value) {
  return value.is(ValueType::entity) && is_pile(*frame.world, value.as_entity()) &&
         !frame.game->look.appearance(*frame.world, value.as_entity()).hidden;
}

/// From the far edge of the table to the near one.
enum class Side : std::uint8_t { far, middle, near };

/// From left to right on a mat, as cards tend to go.
enum class PileUse : std::uint8_t { deck, hand, row, discards };

class PileReader {
public:
  PileReader(const Frame& frame, const PilePicker& picker, const std::optional<EntityId>& selected)
      : frame_(&frame), world_(frame.world.get()), picker_(&picker), selected_(selected) {}

  TablePile read(const EntityId& pile, bool is_near) const {
    const std::vector<EntityId> cards = cards_in(*world_, pile);
    const std::span<const EntityId> upper(cards.data(), std::min(cards.size(), longest_row));
    const bool is_hand = sight_of(pile) == Value(piles::owner);
    const bool is_spread = is_hand || world_->get(pile, "spread").is_true();
    const auto is_wanted = [this](const EntityId& card) {
      return card == selected_ || is_lit(card);
    };
    const bool is_opened =
        pile == selected_ || (!upper.empty() && std::ranges::any_of(upper.subspan(1), is_wanted));
    const bool is_duel = !frame_->viewer && players_of(*world_).size() <= 2;
    const bool is_shared = !owner_of(pile);
    TablePile shown{.id = pile,
                    .title = name_of(*frame_, pile),
                    .size = cards.size(),
                    .is_row = is_spread || is_opened,
                    .is_large = is_shared ? is_spread : is_hand && (is_near || is_duel)};
    if (cards.empty()) {
      shown.cards.push_back(table_card(pile, pile, {.title = shown.title.toStdString()}));
      shown.cards.back().is_spot = true;
    } else if (shown.is_row) {
      for (const EntityId& card : std::views::reverse(upper)) {
        shown.cards.push_back(as_seen(card, pile));
      }
    } else {
      shown.cards.push_back(top_of(cards.front(), pile));
      shown.cards.back().stack = cards.size();
    }
    return shown;
  }

  std::optional<EntityId> owner_of(const EntityId& pile) const {
    const Value& owner = world_->get(pile, keys::owner);
    const EntityId named(owner.is_nil() ? "" : to_label(owner));
    return !owner.is_nil() && world_->exists(named) ? std::optional(named) : std::nullopt;
  }

  PileUse use_of(const EntityId& pile) const {
    if (sight_of(pile) != Value(piles::open)) {
      return sight_of(pile) == Value(piles::closed) ? PileUse::deck : PileUse::hand;
    }
    return world_->get(pile, "spread").is_true() ? PileUse::row : PileUse::discards;
  }

private:
  const Value& sight_of(const EntityId& pile) const { return world_->get(pile, keys::pile); }

  bool is_lit(const EntityId& entity) const {
    const std::optional<Verdict> verdict = picker_->verdict_on(entity);
    return verdict && verdict->decision;
  }

  TableCard table_card(const EntityId& card, const EntityId& pile, Portrait portrait) const {
    const EntityId pick = !is_lit(card) && is_lit(pile) ? pile : card;
    std::optional<Verdict> verdict = picker_->verdict_on(pick);
    if (verdict && !verdict->decision && verdict->prereq != forbidden_by_cost) {
      verdict->cost.clear();  // A red price would give the wrong reason.
    }
    return {.id = card,
            .pick = pick,
            .face = make_face(*frame_, std::move(portrait), verdict.value_or(Verdict())),
            .is_lit = verdict && verdict->decision,
            .is_chosen = picker_->is_chosen(card) || picker_->is_chosen(pile)};
  }

  TableCard as_seen(const EntityId& card, const EntityId& pile) const {
    TableCard seen = table_card(card, pile, frame_->game->look.portrait(*world_, card));
    seen.face.is_back = world_->get(card, keys::type) == Value(unknown_type);
    return seen;
  }

  /// A deck lies face down even for one who sees everything, until they spread it out.
  TableCard top_of(const EntityId& card, const EntityId& pile) const {
    if (frame_->viewer || sight_of(pile) != Value(piles::closed) ||
        !world_->get(card, seen_by_key).is_nil()) {
      return as_seen(card, pile);
    }
    const EntityId owner = owner_of(pile).value_or(world_entity);
    const auto back = frame_->game->look.portrait_of_type(*world_, unknown_type, owner);
    TableCard top = table_card(card, pile, back.value_or(Portrait()));
    top.face.is_back = true;
    return top;
  }

  const Frame* frame_;
  const World* world_;
  const PilePicker* picker_;
  std::optional<EntityId> selected_;
};

}  // namespace

bool lies_on_table(const Frame& frame, const Value& value) {
  return value.is(ValueType::entity) && frame.world->has_piles() &&
         (is_shown_pile(frame, value) ||
          is_shown_pile(frame, frame.world->get(value.as_entity(), keys::location)));
}

Mats read_mats(const Frame& frame, const PilePicker& picker,
               const std::optional<EntityId>& selected) {
  const World& world = *frame.world;
  if (!world.has_piles()) {
    return {};
  }
  const PileReader reader(frame, picker, selected);
  const std::vector<EntityId> players = players_of(world);
  const std::optional<EntityId> near =
      frame.viewer || players.empty() ? frame.viewer : std::optional(players.front());
  const auto seat_of = [&](const EntityId& pile) {
    const std::optional<EntityId> owner = reader.owner_of(pile);
    const Side side = owner == near ? Side::near : Side::far;
    const auto seat = std::ranges::find(players, owner) - players.begin();
    return std::tuple(owner ? side : Side::middle, seat, owner, reader.use_of(pile));
  };
  std::vector<EntityId> piles = all_piles(world);
  std::erase_if(piles, [&](const EntityId& pile) { return !is_shown_pile(frame, pile); });
  std::ranges::stable_sort(piles, {}, seat_of);

  Mats mats;
  for (const EntityId& pile : std::span(piles).last(std::min(piles.size(), most_piles))) {
    const std::optional<EntityId> owner = reader.owner_of(pile);
    if (mats.all.empty() || mats.all.back().owner != owner) {
      mats.all.push_back({owner});
      if (owner) {
        mats.all.back().title = name_of(frame, *owner);
        mats.all.back().colour = player_colour(frame, *owner);
        mats.far += owner == near ? 0U : 1U;
      }
    }
    mats.all.back().piles.push_back(reader.read(pile, owner == near));
  }
  return mats;
}

}  // namespace elsewhen::ide
