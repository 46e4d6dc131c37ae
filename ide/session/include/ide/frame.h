#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "elsewhen/look.h"
#include "elsewhen/records.h"
#include "elsewhen/rulebook.h"

namespace elsewhen::ide {

/// The parts of a move that are not cards.
struct MoveParts {
  struct Step {
    Text name;
    std::string text{};
    std::vector<Text> prereqs{};
    bool has_cost = false;
  };

  std::vector<Step> steps{};
  Value fixed_cost{};
  /// Whether some function, of the move or of a step, adds to that.
  bool cost_varies = false;
};

/// One version of a game as plain data, with no interpreter behind it.
struct GameInfo {
  std::string version;
  RuleSource source;
  Look look{};
  /// Triggers, prereqs and actions, by kind and name. They cannot be run.
  std::vector<Card> cards{};
  std::vector<Option> options{};
  std::map<Text, MoveParts> moves{};
  /// By rule. Their cards cannot be run either.
  std::map<Text, Modifier> modifiers{};
  /// False if the rules did not load, or have parts in C++. Only the source is known then.
  bool playable = false;
  std::vector<Figure> figures{};
  std::optional<Clock> clock{};
  /// Whether its code declares a facade. Piles hide things too: see World::has_piles().
  bool has_facades = false;

  /// Null if there is none. Arguments after the name are ignored.
  const Card* card(CardKind kind, const Text& name) const;
};

/// A moment with all that is needed to show it. It never changes, and no pointer in it is null.
///
/// Worlds are lent from a small pool, so hold on to a frame, or to its world, only while it is
/// shown: each one that is held makes the pool load another.
struct Frame {
  Moment moment;
  std::shared_ptr<const World> world;
  /// The whole of the moment's turn as its branch sees it, also the part after its tick.
  std::shared_ptr<const TurnRecord> turn;
  /// The same object for as long as the version of the rules is the same.
  std::shared_ptr<const GameInfo> game;
  /// Whose view the world and the turn are. With none, they are the truth.
  std::optional<EntityId> viewer{};
  /// With a viewer, the true tick that follows each effect of `turn`. Like the tick of `moment`,
  /// they count what is hidden, and must not be shown.
  std::vector<Tick> true_ticks{};

  /// How many of the changes of `turn` have happened. Without a viewer it is the moment's tick.
  Tick tick() const;
  /// Where to send the cursor to be just after an effect of `turn`.
  Moment moment_after(std::size_t effect) const;
};

/// The tick just after an effect's own changes.
Tick tick_after(const TurnRecord& record, std::size_t effect);

using FramePointer = std::shared_ptr<const Frame>;

}  // namespace elsewhen::ide
