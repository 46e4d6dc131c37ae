#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "elsewhen/sgf.h"

namespace elsewhen {

struct DecodedSgf {
  std::string text;   ///< UTF-8, with LF line ends.
  std::string guess;  ///< An encoding that had to be guessed, if one had.
  std::vector<std::string> warnings;
};

/// Decodes each game by its own `CA`. That must come before parsing, as the second byte of a
/// character may look like `\` or `]`. Throws an Error if the request names an unknown encoding.
DecodedSgf decode_sgf(std::string_view bytes, const SgfRequest& request);

/// Whether what follows a `]` is more of a game, and not more of a sentence.
bool goes_on_as_sgf(std::string_view rest);

}  // namespace elsewhen
