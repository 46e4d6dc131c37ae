#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "told_turn.h"

namespace elsewhen::ide {

/// What the review is narrowed to. An effect must suit every part that is set.
struct ReviewFilter {
  std::optional<EntityId> player{};
  std::optional<EntityId> piece{};
  Text card{};  ///< Without arguments.
  /// Whether to list what a turn with headlines would leave unsaid.
  bool in_full = false;

  bool is_set() const { return player || piece || !card.empty(); }
};

/// Which of a turn's moves, effects and changes are worth showing, and what lies under what.
class ReviewOutline {
public:
  ReviewOutline(std::shared_ptr<const ToldTurn> told, ReviewFilter filter);

  const std::shared_ptr<const ToldTurn>& told() const { return told_; }
  const TurnRecord& record() const { return *record_; }
  bool is_filtered() const { return filter_.is_set(); }

  /// Whether it leaves out the effects that the headlines tell, and the changes of the effects that
  /// set off others.
  bool is_brief() const { return is_brief_; }

  // Moves and effects go by their numbers, in order.

  const std::vector<std::size_t>& moves() const { return moves_; }
  /// The effects of a move that nothing set off.
  std::span<const std::size_t> effects_of(std::size_t move) const;
  std::span<const std::size_t> set_off_by(std::size_t effect) const;
  /// `index` counts the turn's changes from 0.
  bool shows_change(std::size_t index) const;

private:
  /// Where an effect goes in the outline.
  struct Placing {
    bool is_shown = false;
    std::size_t above = 0;  ///< The effect that it lies under, or 0.
    std::size_t group = 0;
  };

  /// By the effect's number.
  std::vector<Placing> place_effects() const;
  void fill_groups(std::vector<Placing> placings);
  void list_moves();
  bool is_quiet(const Move& move, std::size_t effect) const;
  bool suits(const Move& move, std::size_t effect) const;
  bool concerns(const Change& change, const EntityId& entity) const;
  std::span<const std::size_t> group(std::size_t index) const;

  std::shared_ptr<const ToldTurn> told_;
  const TurnRecord* record_;
  ReviewFilter filter_;
  bool is_brief_;
  std::vector<std::size_t> moves_;
  /// The shown effects, grouped by their cause: a group for each effect, then one for each move.
  std::vector<std::size_t> grouped_;
  std::vector<std::size_t> group_starts_;
};

}  // namespace elsewhen::ide
