#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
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
    bool is_runaway = false;  ///< Whether a card ran past a budget. See over_budget().
  };

  Error(ErrorKind kind, std::string_view cause);
  Error(ErrorKind kind, std::string_view cause, Details details);

  ErrorKind kind() const { return kind_; }
  /// What went wrong, in lower case and without a full stop. what() joins place, cause and advice.
  const std::string& cause() const { return cause_; }
  const std::string& where() const { return details_.where; }
  const std::string& advice() const { return details_.advice; }
  const std::string& kept() const { return details_.kept; }
  const Details& details() const { return details_; }

  /// The same failure, at another place.
  Error at(std::string where) const;
  /// The same, but a place that it names already stands.
  Error or_at(std::string where) const;
  /// The same failure, as another kind or in other words.
  Error retold(ErrorKind kind, std::string_view cause) const;

private:
  ErrorKind kind_;
  std::string cause_;
  Details details_;
};

/// The details for a spent budget, from a remedy such as "Offer fewer".
Error::Details over_budget(std::string_view remedy, std::string where = {});

/// Whoever passes over failing cards must not go on asking after such a failure, as each may take
/// seconds.
inline bool is_runaway(const Error& error) {
  return error.details().is_runaway;
}

/// Whether the program said stop, or the disk failed. That says nothing about a card or a move, so
/// whoever lets those fail must pass it on.
inline bool is_interruption(const Error& error) {
  return error.kind() == ErrorKind::stopped || error.kind() == ErrorKind::storage;
}

/// Whether the match file failed, by its disk or by its content.
inline bool is_fault_of_file(const Error& error) {
  return error.kind() == ErrorKind::storage || error.kind() == ErrorKind::damaged;
}

/// Whether it is neither of the last two, so that what only shows a match may do without an answer.
inline bool is_fault_of_game(const Error& error) {
  return !is_interruption(error) && !is_fault_of_file(error);
}

/// "a, b and c". A long list is cut, and says how many more there are.
std::string listing(const std::vector<std::string>& names);

/// The error for a name that does not exist, which lists the names that do:
/// `unknown_name("branch", "mian", {"main", "alt"})`.
Error unknown_name(const std::string& what, const std::string& name,
                   const std::vector<std::string>& known);

}  // namespace elsewhen
