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

/// A turn to be told. One that is not the cursor's brings its own words, as its world is not at
/// hand when it is shown.
struct Chapter {
  /// Where the cursor goes for the parts of a turn as a viewer saw it.
  struct TrueTicks {
    std::vector<Tick> effects;
    std::vector<Tick> moves;
  };

  std::shared_ptr<const TurnRecord> record;
  std::vector<Headline> headlines{};
  /// By effect: whether the look leaves it out. Both are empty for a turn that is too large to ask.
  std::vector<bool> quiet{};
  std::vector<bool> bookkeeping{};  ///< By change.
  std::vector<QString> sentences{};
  std::map<EntityId, std::string> titles{};
  std::optional<TrueTicks> true_ticks{};

  // These take numbers from 1, and give ticks for the cursor.

  Tick end_of_move(std::size_t move) const;
  Tick after_change(std::size_t tick) const;
};

/// Without words of its own. `world` is any world of that turn.
Chapter chapter_of(const Look& look, const World& world, std::shared_ptr<const TurnRecord> record);

/// Adds what a chapter of a seen turn needs. `truth` has that turn's true moves.
void add_true_ticks(Chapter& chapter, const std::vector<Tick>& of_effects,
                    const std::vector<Move>& truth);

}  // namespace elsewhen::ide
