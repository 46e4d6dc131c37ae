#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>

namespace elsewhen {

enum class ErrorKind : std::uint8_t {
  bad_request,   ///< The caller asked for something that does not exist or cannot be.
  bad_input,     ///< A game, record or match file cannot be read.
  illegal_move,  ///< The rules forbid the move.
  card_failed,   ///< A card, a set-up or another part of a game failed while it ran.
  hidden_state,  ///< A card kept state outside the world, where no rewind could undo it.
  damaged,       ///< A match file's records contradict each other.
  storage,       ///< The file could not be written: a full disk, another writer.
  stopped,       ///< The program asked a running script to stop: see GameHost::should_stop.
};

/// The one exception that Elsewhen throws. The library never prints and never exits.
class Error : public std::runtime_error {
public:
  struct Details {
    std::string where{};   ///< `file:line`, a moment or a path. Empty if there is no place to name.
    std::string advice{};  ///< What to do about it, as a sentence. May be empty.
    std::string kept{};    ///< What was saved before the failure, as a sentence. May be empty.
  };

  Error(ErrorKind kind, std::string cause);
  Error(ErrorKind kind, std::string cause, Details details);

  ErrorKind kind() const { return kind_; }
  /// What went wrong, in lower case and without a full stop. what() joins place, cause and advice.
  const std::string& cause() const { return cause_; }
  const std::string& where() const { return details_.where; }
  const std::string& advice() const { return details_.advice; }
  const std::string& kept() const { return details_.kept; }

private:
  ErrorKind kind_;
  std::string cause_;
  Details details_;
};

/// "a, b and c". A long list is cut, and says how many more there are.
std::string listing(const std::vector<std::string>& names);

/// The error for a name that does not exist, which lists the names that do:
/// `unknown_name("branch", "mian", {"main", "alt"})`.
Error unknown_name(const std::string& what, const std::string& name,
                   const std::vector<std::string>& known);

}  // namespace elsewhen
