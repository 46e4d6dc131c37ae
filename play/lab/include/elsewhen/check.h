#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "elsewhen/game.h"

namespace elsewhen {

/// What check_game() is asked to do.
struct Check {
  std::int64_t matches = 10;
  std::int64_t turns = 200;  ///< The most in one match.
  /// A match also ends once it has made this many changes, so that large worlds stay quick.
  std::int64_t changes = 40'000;
  std::int64_t seed = 1;  ///< Of the first match. The others count on from it.
  /// While a card has not run, up to this many more matches are played, without a file. A rare card
  /// would otherwise be reported by chance.
  std::int64_t further_matches = 0;
  Settings settings{};
  GameHost host{};
  /// Called after each match, with how many are done.
  std::function<void(std::int64_t done)> progress{};
  /// Asked every few turns. Once it says yes, the report is of the matches so far.
  std::function<bool()> should_stop{};
};

/// A fault of the game.
struct Finding {
  enum class Kind : std::uint8_t { failing_card, hidden_state };

  Kind kind = Kind::failing_card;
  std::string message;
  std::int64_t seed = 0;  ///< Of the first match that showed it.
};

struct CheckReport {
  std::int64_t matches = 0;
  std::int64_t further_matches = 0;
  std::int64_t finished = 0;  ///< How many of `matches` reached a result.
  std::int64_t turns = 0;
  /// One for each place in the game's code that went wrong.
  std::vector<Finding> findings;
  /// Triggers, prereqs and actions, which point into the rulebook. They are no failure.
  std::vector<const Card*> never_ran;
  bool stopped = false;
};

/// Plays random matches in a temporary file, with rewinds, forks and reopenings. Each time it
/// checks that the game goes on exactly as it did before, and that every move is understood by its
/// notation. Throws an Error for an unknown option and for an interruption, but never for a fault
/// of the game.
CheckReport check_game(const std::shared_ptr<const Rulebook>& game, const Check& check);

}  // namespace elsewhen
