#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "elsewhen/match.h"

namespace elsewhen {

/// What import_record() is asked for.
struct Import {
  std::string name{};                 ///< What errors call the record: its path, as a rule.
  std::optional<std::size_t> game{};  ///< Only this game of the record, counting from 1.
  Watch watch{};
  std::string encoding{};  ///< Of a file that names none, or the wrong one.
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
  /// What was guessed or mended, with nothing left out. Each starts with the record's name.
  std::vector<std::string> warnings;
  bool stopped = false;  ///< Whether `should_stop` ended it early.
};

/// The bundled game that plays a record: Go for SGF, which is known by its content or else by its
/// name, and otherwise chess.
std::filesystem::path game_of_record(std::string_view bytes, std::string_view name);

/// Plays the games of a PGN or SGF file by the rulebook, each as a root with a branch for each
/// variation, and keeps their tags, comments, glyphs and marks as notes. The first root is `main`
/// if that name is free. All that the report names is in the file.
///
/// Throws an Error, with nothing written, if the rulebook lacks the record's format, if the record
/// has no games or not the one asked for, if none of them can even be set up, or if SGF is broken.
ImportReport import_record(Match& match, std::string_view bytes,
                           const std::shared_ptr<const Rulebook>& game, const Import& request);

}  // namespace elsewhen
