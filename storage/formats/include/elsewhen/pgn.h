#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "elsewhen/move_tree.h"

namespace elsewhen {

/// Reads Portable Game Notation, as people save it, one game at a time and in linear time.
///
/// Moves are passed on as written, except that dashes become `-`, every spelling of the null move
/// becomes `--`, `e.p.` is dropped, and symbols such as `!?` and `+-` become NAGs. Comments keep
/// their line breaks, and lose the white space around them and at the ends of their lines. Tabs
/// become spaces, and the names of the roster, `SetUp` and `FEN` get their standard letter case.
/// Text between games is skipped, so a file that is not PGN has no games.
class PgnReader {
public:
  /// Takes the content of a file in the named encoding, or else in any that decode_text() does.
  /// Throws `bad_request` if there is no encoding of that name.
  explicit PgnReader(std::string_view bytes, std::string_view encoding = {});

  /// Why the text may have been decoded wrongly. Empty if nothing suggests that.
  const std::string& doubt() const { return doubt_; }

  /// The next game, or nothing after the last. It never throws on bad input: a broken game comes
  /// with its `problem` set, and the games after it are unharmed.
  std::optional<MoveTree> next();

private:
  std::string text_;
  std::string doubt_;
  std::size_t offset_ = 0;
  std::size_t line_ = 1;
};

/// How the first move of a game is numbered. The tree's own numbers are not used.
struct PgnNumbering {
  std::size_t first_number = 1;
  bool black_first = false;
};

/// One game in PGN's export format, ending in a blank line so that games can be joined.
///
/// The seven-tag roster comes first, with the standard's defaults, and then the other tags in
/// ASCII order. Of tags with one name only the first is written, and `Result` agrees with the end
/// of the moves. Lines stay under 80 columns, except that a comment is never broken, as that would
/// change its text. PGN cannot escape a `}` in a comment, so it is written `&#125;`, which
/// PgnReader turns back.
///
/// Apart from that, a tree that PgnReader made reads back the same. In other trees,
/// `comments_before` that neither open nor follow a variation read back as comments on the move
/// before, and characters that a tag cannot hold become `_` in its name and a space in its value.
/// Throws `bad_request` for a notation, NAG or termination that would not read back at all.
std::string write_pgn(const MoveTree& game, PgnNumbering numbering = {});

}  // namespace elsewhen
