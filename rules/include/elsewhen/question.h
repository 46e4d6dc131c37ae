#pragma once

#include <optional>
#include <string>
#include <vector>

#include "elsewhen/stats.h"
#include "elsewhen/world.h"

namespace elsewhen {

/// Of the world: the effects that wait for the answers.
inline constexpr Key waiting_key{"_waiting"};

/// The move by which a question is answered, and the card and the event of its first effect.
inline constexpr Text answer_name{"answer"};

/// What an action asks of a player. See `docs/secrets.md`.
struct Question {
  struct Choice {
    Value value;
    std::string text{};  ///< May be empty.

    friend bool operator==(const Choice&, const Choice&) = default;
  };

  EntityId player;
  std::string text{};
  std::string picture{};  ///< A key of RuleSource::files.
  Value speaker{};        ///< Text, an entity or nil.
  std::vector<Choice> choices{};
  Text card{};                        ///< The action that goes on, with any arguments.
  std::optional<EntityId> subject{};  ///< For that card. Without it, the player.
  Value detail{};                     ///< For that card.
  bool secret = false;                ///< Whether the others are kept from seeing the answer.

  friend bool operator==(const Question&, const Question&) = default;
};

/// The one that must be answered next, if any is open. Through another's facade it has only its
/// player.
std::optional<Question> open_question(const World& world);

/// An item of `_questions`, and back.
Value to_value(const Question& question);
Question question_from(const Value& stored);

}  // namespace elsewhen
