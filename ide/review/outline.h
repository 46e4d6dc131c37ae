#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include <QString>

#include "elsewhen/look.h"
#include "elsewhen/records.h"

#include "chapter.h"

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

/// The ticks of an effect's changes are those after `before`, up to `last`.
struct TickSpan {
  std::size_t before = 0;
  std::size_t last = 0;

  std::size_t size() const { return last - before; }
};
TickSpan ticks_of(const TurnRecord& record, std::size_t effect);

/// Look::sentence(), unless the effect is so large that telling it would hold up a frame.
QString quick_sentence(const Look& look, const World& world, const TurnRecord& record,
                       std::size_t effect);

/// The title of the entity that a tick changed. If the world lacks it, because it is gone or still
/// to come, the changes around that tick tell what it is.
std::string title_at(const Look& look, const World& world, const TurnRecord& record,
                     std::size_t tick);

/// Which of a turn's moves, effects and changes are worth showing, and what lies under what.
class ReviewOutline {
public:
  /// The chapter must outlive it.
  ReviewOutline(const Chapter& chapter, ReviewFilter filter);

  /// Whether it leaves out the effects that the headlines tell, and the changes of the effects that
  /// set off others.
  bool is_brief() const { return is_brief_; }

  const std::vector<std::size_t>& moves() const { return moves_; }
  /// The effects of a move that nothing set off.
  std::span<const std::size_t> effects_of(std::size_t move) const;
  std::span<const std::size_t> set_off_by(std::size_t effect) const;
  bool shows_effect(std::size_t effect) const { return shown_.at(effect); }
  /// `index` counts the turn's changes from 0.
  bool shows_change(std::size_t index) const;

private:
  void list_moves();
  bool is_quiet(const Move& move, std::size_t effect) const;
  bool suits(const Move& move, std::size_t effect) const;
  bool concerns(const Change& change, const EntityId& entity) const;
  std::span<const std::size_t> group(std::size_t index) const;

  const Chapter* chapter_;
  const TurnRecord* record_;
  ReviewFilter filter_;
  bool is_brief_;
  std::vector<bool> shown_;
  std::vector<std::size_t> moves_;
  /// The shown effects, grouped by their cause: a group for each effect, then one for each move.
  std::vector<std::size_t> grouped_;
  std::vector<std::size_t> group_starts_;
};

}  // namespace elsewhen::ide
