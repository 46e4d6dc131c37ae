#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "elsewhen/error.h"
#include "elsewhen/history.h"
#include "elsewhen/review_store.h"

namespace elsewhen {

/// What an error says to do about a damaged match file.
inline constexpr std::string_view recovery_advice =
    "'elsewhen recover FILE -o NEW' copies out what is sound.";

/// The same error, with that advice if it is about damage and has none.
Error with_remedy(const Error& error);

/// All that can still be read in a match file, however it was cut, damaged or edited. What it gives
/// is well formed, but may be wrong: recover() in `elsewhen/recover.h` checks it by playing it.
class Salvage {
public:
  struct Rules {
    std::vector<RuleSource> sound;
    /// The names of the games that have a version which is not.
    std::vector<std::string> damaged_games;
  };

  enum class Detail : std::uint8_t { moves, changes };

  /// Reads the whole file into a temporary one, and leaves it as it is. Throws `bad_input` if there
  /// is no trace of a match in it.
  explicit Salvage(const std::filesystem::path& file);
  Salvage(const Salvage&) = delete;
  Salvage& operator=(const Salvage&) = delete;
  ~Salvage();

  /// Whether parts of the file are unreadable, so that moves and branches may have left no trace.
  bool has_gaps() const;

  /// Oldest first. A tip is the last turn of which a move was found. Names may be unfit or alike,
  /// and a parent may be missing.
  std::vector<Branch> branches() const;
  /// The number of branches that have left a trace, with those that cannot be read.
  std::size_t known_branches() const;

  /// Adds the branch's own moves to what it inherits of a turn, up to the first that is unsound.
  /// Returns what is wrong with that one, or nothing if there is none. A set-up whose own row lay
  /// in a gap comes with its inputs alone, and ends at tick 0. A name that lay in one is empty.
  std::string read_turn(BranchId branch, TurnRecord& record, Detail detail) const;

  Rules rules() const;
  /// Without those that cannot be read.
  std::vector<Note> notes(BranchId branch) const;
  /// The number of all notes that have left a trace.
  std::size_t known_notes() const;
  /// None, if any cannot be read.
  std::vector<MoveReview> reviews() const;

private:
  struct Parts;

  std::unique_ptr<Parts> parts_;
};

}  // namespace elsewhen
