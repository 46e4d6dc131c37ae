#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "elsewhen/match.h"

namespace elsewhen {

struct Import {
  std::string name{};                 ///< What errors call the record: its path, as a rule.
  std::optional<std::size_t> game{};  ///< Only this game of the record, counting from 1.
  Watch watch{};
};

/// A game of the record that became a root.
struct ImportedGame {
  std::size_t number = 0;  ///< In the record, from 1.
  std::string root;
  std::size_t plies = 0;     ///< Of its main line.
  std::size_t moves = 0;     ///< Of all its lines.
  std::size_t branches = 0;  ///< With the root.
};

/// A part of the record that was left out: a whole game, or the rest of a line.
struct ImportProblem {
  std::size_t game = 0;
  std::size_t line = 0;
  std::string move{};  ///< With its number, as in `5... Nd7`. Empty if no move is to blame.
  std::string cause{};
};

/// One line for people: `games.pgn:31: game 3, move 5... Nd7: it is ambiguous between …`.
std::string describe(const ImportProblem& problem, std::string_view record_name);

struct ImportReport {
  std::vector<ImportedGame> games;
  std::vector<ImportProblem> problems;
  bool stopped = false;  ///< Whether `should_stop` ended it early.
};

/// Plays the games of a PGN file by the rulebook, each as a root with a branch for each variation,
/// and keeps their tags, comments and glyphs as notes. The first root is `main` if that name is
/// free. All that the report names is in the file.
///
/// Throws an Error, with nothing written, if the rulebook has no `pgn` format, if the record has no
/// games or not the one asked for, or if none of them can even be set up.
ImportReport import_record(Match& match, std::string_view bytes,
                           const std::shared_ptr<const Rulebook>& game, const Import& request);

}  // namespace elsewhen
