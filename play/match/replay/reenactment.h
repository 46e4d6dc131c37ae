#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "elsewhen/sitting.h"

namespace elsewhen {

/// Makes recorded moves again from their inputs alone. Under the same rules it yields the same
/// records, move for move; under others, it keeps as near to the source as they allow.
class Reenactment {
public:
  explicit Reenactment(Sitting& sitting) : sitting_(&sitting) {}

  /// Makes the move at `index` of a turn, which must not be the set-up. `steps_done` of it have
  /// been made already. If the rules refuse it, returns why, and nothing has changed but that the
  /// world may have had its phase.
  std::optional<std::string> follow(const TurnRecord& source, std::size_t index,
                                    std::size_t steps_done = 0);

  /// Tells it that a decision of the source's turn was made here in some other way.
  void align_with(Turn source_turn, Turn own_turn) {
    drift_ = own_turn.number - source_turn.number;
  }

private:
  void follow_world(const TurnRecord& source, std::size_t index, std::size_t steps_done);
  std::optional<std::string> follow_decision(const TurnRecord& source, std::size_t index);

  Sitting* sitting_;
  /// How far the turn numbers have run ahead of the source's, as when a rule grants an extra move.
  std::int64_t drift_ = 0;
};

/// The inputs of a set-up, as its move records them.
struct SetupInputs {
  explicit SetupInputs(const Move& setup)
      : seed(setup.choice.at("seed").as_integer()),
        options(setup.choice.at("options")),
        rules(setup.choice.at("rules").as_text().str()) {}

  std::int64_t seed;
  Value options;
  std::string rules;
};

}  // namespace elsewhen
