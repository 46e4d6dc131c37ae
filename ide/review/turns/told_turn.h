#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <QString>

#include "elsewhen/look.h"
#include "elsewhen/records.h"

#include "headlines.h"

namespace elsewhen::ide {

/// A turn's record with what the game's look says of it.
struct ToldTurn {
  /// Where the cursor goes for the parts of a turn as a viewer saw it.
  struct TrueTicks {
    std::vector<Tick> effects;
    std::vector<Tick> moves;
  };

  std::shared_ptr<const TurnRecord> record;
  std::vector<Headline> headlines{};

  // What the look leaves out. Both are empty for a turn that is too large to ask.
  std::vector<bool> quiet{};        ///< By effect.
  std::vector<bool> bookkeeping{};  ///< By change.

  // Both are empty without add_words().
  std::vector<QString> sentences{};  ///< By effect.
  std::map<EntityId, std::string> titles{};

  /// None without add_true_ticks().
  std::optional<TrueTicks> true_ticks{};

  // These take numbers from 1, and give ticks for the cursor.

  Tick end_of_move(std::size_t move) const;
  Tick after_change(std::size_t tick) const;
};

/// `world` is any world of that turn.
ToldTurn tell_turn(const Look& look, const World& world, std::shared_ptr<const TurnRecord> record);

/// For a turn that is not the cursor's, as its world is not at hand when it is shown.
void add_words(ToldTurn& told, const Look& look, const World& world);

/// For a turn as a viewer saw it. `truth` has that turn's true moves.
void add_true_ticks(ToldTurn& told, const std::vector<Tick>& of_effects,
                    const std::vector<Move>& truth);

}  // namespace elsewhen::ide
