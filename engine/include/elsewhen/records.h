#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "elsewhen/hash.h"
#include "elsewhen/moment.h"
#include "elsewhen/value.h"

/// What history is made of: a turn holds moves, a move holds effects, an effect holds changes.
/// All three are numbered from 1 within their turn, and a branch that forks inside a turn goes on
/// counting from what it inherits.

namespace elsewhen {

/// The one kind of fact: this entity's key went from old to new. The two always differ.
struct Change {
  EntityId entity;
  Key key;
  Value old_value;
  Value new_value;
  std::size_t effect = 0;  ///< The number of the effect that made it.

  friend bool operator==(const Change&, const Change&) = default;
};

/// One action card, run on one subject. Its changes have consecutive ticks. It has none only if
/// it set off an effect that has some.
struct Effect {
  Text rule;  ///< Empty for the set-up, for edits and for the engine's own effects.
  Text card;
  Text source;  ///< `file:line` of the card. Empty if it has none.
  Text event;   ///< The event that woke the rule. Empty for moves and each-turn rules.
  EntityId subject;
  std::size_t parent = 0;  ///< The number of the earlier effect that set it off, or 0.

  friend bool operator==(const Effect&, const Effect&) = default;
};

/// The numbers are stored in match files.
enum class MoveKind : std::uint8_t {
  setup = 0,     ///< The first move of turn 0. Its choice holds the seed, options and rules.
  world = 1,     ///< The world's own phase, or a stretch of it.
  decision = 2,  ///< A player's move.
  edit = 3,      ///< A designer's edit. Its choice lists what was asked for.
};

/// "setup", "world", "decision" or "edit".
std::string_view kind_name(MoveKind kind);

/// A move holds the effects and changes after the previous move's last ones, up to its own. Only
/// a world's phase that ends its turn may hold none.
struct Move {
  MoveKind kind = MoveKind::world;
  std::optional<EntityId> player{};  ///< Only for a decision.
  std::string notation{};            ///< Empty for the set-up and the world's phase.
  Value choice{};
  std::size_t last_effect = 0;
  Tick last_tick{};
  Hash hash = 0;           ///< Of the world after the move.
  bool turn_over = false;  ///< Whether the turn has ended by now. Only edits can follow.

  friend bool operator==(const Move&, const Move&) = default;
};

/// One turn from its start, as a branch sees it. Number n is at index n - 1.
struct TurnRecord {
  Turn turn{};
  std::vector<Move> moves{};
  std::vector<Effect> effects{};
  std::vector<Change> changes{};

  Tick last_tick() const { return Tick(static_cast<std::int64_t>(changes.size())); }
  bool is_over() const { return !moves.empty() && moves.back().turn_over; }

  const Change& change_at(Tick tick) const {
    return changes.at(static_cast<std::size_t>(tick.number) - 1);
  }

  /// The number of the move that holds an effect.
  std::size_t move_of(std::size_t effect) const;

  friend bool operator==(const TurnRecord&, const TurnRecord&) = default;
};

}  // namespace elsewhen
