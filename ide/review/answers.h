#pragma once

#include <functional>
#include <optional>
#include <vector>

#include <QString>

#include "ide/cursor.h"

/// "Why?" and "Why not?" as lines to read and to click. They run the engine, so they are for jobs.

namespace elsewhen::ide {

struct Answer {
  using Action = std::function<void(Cursor&)>;

  struct Line {
    const char* name;  ///< Its widget's object name.
    QString caption;
    QString text;
    Action action{};  ///< Empty if it is no link.
  };

  QString question;
  std::vector<Line> lines{};
  /// Takes the cursor to the effect that is the answer. Empty if there is none.
  Action arrive{};
};

/// `game` is the one that is on show, which may be a later version than the one that answers.
Answer answer_why(Match& match, const Moment& at, const StatName& stat, const GameInfo& game);
/// By what the viewer saw: it leads to the last time that they saw the value change.
Answer answer_why_as(Match& match, const Moment& at, const StatName& stat, const GameInfo& game,
                     const EntityId& viewer);
Answer answer_why_not(Match& match, const Moment& at, const Text& rule, const EntityId& subject,
                      const GameInfo& game);

/// The names of the rules that could run on the entity.
std::vector<Text> rules_for(const World& world, const EntityId& entity);

}  // namespace elsewhen::ide
