#pragma once

#include <filesystem>
#include <map>
#include <random>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "elsewhen/match.h"

#include "support/files.h"

/// What all the tests of faults share: a game, and the ways to judge a file.

namespace elsewhen::test {

/// Two players take turns of two moves each, among ants that wander, die and are born. Its values
/// are of every type, and it has the option `ants`.
extern const char* const ant_game;

/// Returns the path of the script.
std::filesystem::path write_ant_game(const ScratchFolder& folder);

/// `main` has 40 turns of the ant game, `alt` forks from it at turn 10 and plays to turn 20, and
/// `twig` forks from that at turn 15 and plays to turn 18. There are notes at main@5 and main@35.
void write_ants(const std::filesystem::path& file);

/// Plays at random until the branch has finished that turn.
void run_up_to(Match& match, const std::string& branch, std::int64_t turn);

/// For each branch, every move that it sees, with its hash.
using Lines = std::map<std::string, std::vector<std::string>>;
Lines lines_in(const std::filesystem::path& file);

/// Whether each line of `part` is the start of that line in `whole`.
testing::AssertionResult is_start_of(const Lines& part, const Lines& whole);

/// Whether it passes SQLite's own integrity check, and verify().
testing::AssertionResult is_sound(const std::filesystem::path& file);

/// Runs SQL on a file as its owner could, past the triggers and the checks.
void edit_by_hand(const std::filesystem::path& file, const std::string& sql);

class Trial : public testing::Test {
protected:
  Trial();
  /// Prints the tally, which `./dev soak` shows.
  ~Trial() override;

  /// So many in an ordinary run. ELSEWHEN_SOAK gives another number, and ELSEWHEN_SEED other dice.
  static int rounds(int usual);

  std::size_t below(std::size_t limit) { return dice() % limit; }

  std::mt19937_64 dice;
  std::map<std::string, int> tally;
  ScratchFolder folder;
  std::filesystem::path file = folder / "match.db";
};

}  // namespace elsewhen::test
