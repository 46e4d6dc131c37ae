#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "elsewhen/assignment.h"
#include "elsewhen/game.h"
#include "elsewhen/match_file.h"
#include "elsewhen/question.h"
#include "elsewhen/referee.h"
#include "elsewhen/rule_shelf.h"
#include "elsewhen/stats.h"
#include "elsewhen/timeline.h"

namespace elsewhen {

/// A move that can be made now, as it is written and with what it costs.
struct LegalMove {
  Decision decision;
  std::string notation;
  Cost cost{};
};

/// The first of the referee's legal moves, with notation and cost. Throws an Error if two are
/// written alike, as a record of either could not be replayed.
std::vector<LegalMove> list_moves(Referee& referee, std::size_t most = Referee::most_listed);

/// Picks a legal move for the player to move, or none if there is none. It may play ahead on the
/// referee if it rewinds afterwards.
using Chooser = std::function<std::optional<Decision>(Referee& referee)>;

/// The chooser's move with its notation. Throws an Error if there is none, if it is not legal, or
/// if its notation would not find it again.
LegalMove ask_for_move(Referee& referee, const Chooser& chooser);

/// Where an act ended up. By the time a caller sees one, all that it reports is in the file.
struct Outcome {
  Moment start;           ///< Where it began, which is never inside a step.
  Moment end;             ///< On the branch that holds it.
  bool forked = false;    ///< Whether it made that branch.
  bool followed = false;  ///< Whether the moves were on record already, so nothing was written.
  bool held = false;      ///< Whether a sealed move waits for earlier seats, outside the records.
  bool stopped = false;   ///< Whether the watch or the host ended it early.
  std::int64_t changes = 0;
};

/// How a caller follows long work, and stops it. Either function may be empty.
struct Watch {
  /// Called about once a second. When writing, all up to that moment is in the file by then.
  std::function<void(const Moment& reached)> progress{};
  /// Asked between turns.
  std::function<bool()> should_stop{};
};

/// A match file with its rules, and a cursor in it. Everything is saved as it happens.
///
/// Each act takes the moment to start from. At a branch's tip it extends the branch; anywhere
/// else, or with a `branch` name, it forks. One that throws has recorded nothing, but for the whole
/// moves that run() had made by then.
///
/// One thread at a time may use a match. Two matches know nothing of each other.
class Match {
public:
  /// What start() takes.
  struct Start {
    std::int64_t seed = 1;
    Settings settings{};
    std::string branch = "main";
  };

  /// What run() takes.
  struct Run {
    /// Finishing a turn that has begun counts as one. Without it, the run lasts until a result.
    std::optional<std::int64_t> turns{};
    Chooser players{};  ///< Needed if the game has players.
    std::string branch{};
    Watch watch{};
  };

  /// What play() takes.
  struct Play {
    /// If set, each move must be this player's to make. Without it, a move is that of the first
    /// player who has yet to choose.
    std::optional<EntityId> as{};
    std::string branch{};
  };

  /// The next decision.
  struct Offer {
    std::optional<EntityId> player{};  ///< None if the match has finished or has no players.
    Turn turn{};
    std::vector<LegalMove> moves{};
    /// All who may decide now, in seat order. There are several while moves are being sealed.
    std::vector<EntityId> players{};
    std::optional<Question> question{};  ///< As `player` sees it, if they are being asked.
    bool has_more = false;               ///< Whether there were too many to list them all.
  };

  /// The file comes to be, and takes the place of any old one, when start() has succeeded.
  static Match create(const std::filesystem::path& file, bool replace = false, GameHost host = {});
  /// Throws as open_match_file() does. No rules are loaded until they are needed.
  static Match open(const std::filesystem::path& file, Access access, GameHost host = {});

  /// On any history, which must not be null.
  Match(std::unique_ptr<History> history, GameHost host);

  /// Sets a game up as a new root, and returns the end of the set-up.
  Moment start(const std::shared_ptr<const Rulebook>& game, const Start& start);

  /// Reads `main`, `main@12` or `main@12.5`. Throws an Error that says what exists.
  Moment find(std::string_view moment) const;
  /// Throws an Error that lists the branches.
  BranchId find_branch(std::string_view name) const;
  /// The inverse of find().
  std::string name(const Moment& moment) const;

  /// Valid until the next call on this match.
  const World& world_at(const Moment& moment);
  /// Throws an Error if the game has parts in C++ that this program did not bring.
  std::shared_ptr<const Rulebook> rules_at(const Moment& moment);

  /// Counts the opening of the next turn, which is not recorded until its first move.
  /// With `as`, it is that player's offer, which is empty unless they may decide now.
  Offer moves(const Moment& at, std::size_t most = Referee::most_listed,
              const std::optional<EntityId>& as = std::nullopt);
  /// What the rules say to a move as the next decision. An illegal one is no Error.
  Verdict judge(const Moment& at, std::string_view notation,
                const std::optional<EntityId>& as = std::nullopt);
  /// Why the game lets no player move from this moment. Empty if it does: see Rewinding.
  std::string why_not_from(const Moment& at);
  /// Calls a hook of the game, such as `fen.write`. None if the game has no such hook.
  std::optional<Value> ask(const Moment& at, const Text& hook,
                           const EntityId& subject = world_entity);

  /// Lets the world and the chooser play. If the watch or the host stops it, that is no Error. If a
  /// card or the file fails, Error::kept() says how much is saved.
  Outcome run(const Moment& from, const Run& run);
  /// Runs one rule firing of the world's phase. Throws an Error if a player must move first.
  Outcome step(const Moment& from, const std::string& branch = "");
  /// Makes moves by their notation: all of them, or none. In the past, and without a `branch`
  /// name, it follows any branch that already made the same move from there. Throws
  /// `illegal_move` for a move that the rules refuse, or for the reason of why_not_from().
  Outcome play(const Moment& from, const std::vector<std::string>& notations, const Play& play);
  Outcome play(const Moment& from, const std::vector<std::string>& notations);
  /// Records a designer's edit. It cannot set the rules or the options: see `replay.h`.
  Outcome edit(const Moment& at, const std::vector<Assignment>& edit,
               const std::string& branch = "");
  /// The dice stay the same unless there is a new seed. An empty name gets a made-up one.
  Outcome fork(const Moment& at, const std::string& branch,
               std::optional<std::int64_t> seed = std::nullopt);

  /// Throws an Error for a new name that check_branch_name() refuses.
  void relabel(BranchId branch, const BranchLabel& label);

  /// The note goes to the branch that recorded its moment, so all who see the moment see it.
  NoteId add_note(Note note);
  void rewrite_note(NoteId id, std::string_view text);
  void remove_note(NoteId id);
  /// The notes on all moments that the branch sees, oldest moment first. Sealed moves are left out.
  std::vector<Note> notes(BranchId branch) const;

  /// Lets a witness look on at every act from now on. It must outlive them; null ends it.
  void set_witness(const Witness* witness) { witness_ = witness; }
  const Witness* witness() const { return witness_; }

  // The parts, for the work that is built on a match: see `draft.h`.

  History& history() { return *history_; }
  const History& history() const { return *history_; }
  Timeline& timeline() { return *timeline_; }
  RuleShelf& shelf() { return *shelf_; }
  /// Puts all that has been written into the file.
  void commit();

private:
  std::unique_ptr<History> history_;
  std::unique_ptr<Timeline> timeline_;
  std::unique_ptr<RuleShelf> shelf_;
  const Witness* witness_ = nullptr;
};

}  // namespace elsewhen
