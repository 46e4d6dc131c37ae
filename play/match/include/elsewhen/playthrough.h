#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "elsewhen/error.h"
#include "elsewhen/outlook.h"

/// A line of a match as text that people can read and compare, and that can be played again.
/// `docs/testing.md` shows one.

namespace elsewhen {

/// From the set-up to the last whole move at the moment.
std::string write_playthrough(Match& match, const Moment& until);
/// What a viewer saw of it. That lacks the seed and the edits, so it is only for reading.
std::string write_playthrough(const Outlook& outlook, const Moment& until);

/// What comes of a playthrough under the rules as they are now.
struct Replayed {
  std::string text;  ///< What happens now, as far as it got.
  /// Why it could not go on, at `name:LINE`: a move that is not legal, or a card that fails.
  std::optional<Error> obstacle{};
};

/// Makes the moves and edits of a playthrough in a new match, with no file. Throws an Error at
/// `name:LINE` if the text is no playthrough.
Replayed replay_playthrough(const Rulebook& game, const std::string& name, std::string_view text);

}  // namespace elsewhen
