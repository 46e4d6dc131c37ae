#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <QString>

#include "ide/cursor.h"

namespace elsewhen::ide {

/// The answer to "Why?" or "Why not?", as lines to read and to click. It is plain data, so a job
/// can make it.
struct Answer {
  using Action = std::function<void(Cursor&)>;

  struct Line {
    const char* name;  ///< Its widget's object name.
    QString caption;
    QString text;
    Action action{};         ///< Empty if it is no link.
    bool is_reason = false;  ///< A sentence that stands by itself, with no room for a caption.
  };

  QString question;
  std::vector<Line> lines{};
  /// Takes the cursor to the effect that is the answer. Empty if there is none.
  Action arrive{};

  void add_reason(const QString& sentence);
  /// A link to the card, and its description.
  void add_card(const QString& caption, const Card& card, const Look& look);

  // These add nothing if the text is empty.

  void add_description(const std::string& description);
  void add_source(const Text& source);
};

/// A card as a deck used it at that moment, which may be under other rules than the `game` on show.
/// It cannot be run. None if there is no such card.
std::optional<Card> card_at(Match& match, const Moment& at, const GameInfo& game, CardKind kind,
                            const Text& use);

}  // namespace elsewhen::ide
