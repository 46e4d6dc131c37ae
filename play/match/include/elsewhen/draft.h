#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>

#include "elsewhen/match.h"
#include "elsewhen/sitting.h"

namespace elsewhen {

/// Play that goes on from one moment of a match and is recorded only when it is kept. Every act of
/// a Match is one. Nothing else may use the match's cursor while a draft lives.
class Draft {
public:
  /// The branch that the first keep() makes, unless it can extend the one that the draft is on.
  struct Destination {
    std::string name{};  ///< With a name it always makes one. Without, a name is made up.
    MadeBy made_by = MadeBy::play;
    bool always_fork = false;
  };

  /// Goes on from start_of_step(). The match must outlive the draft. Throws an Error if no new
  /// branch can have the destination's name.
  Draft(Match& match, const Moment& from, Destination destination);
  /// A new root, with the set-up drafted. `options` comes from Rulebook::choose_options().
  Draft(Match& match, const std::shared_ptr<const Rulebook>& game, std::int64_t seed,
        const Value& options, Destination destination);
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  /// Drops what was not kept.
  ~Draft();

  Sitting& sitting() { return sitting_; }
  /// Valid until discard(), or the next call after the rules have changed.
  Referee& referee() { return sitting_.referee(); }

  /// Drafts the edit that brings in a rulebook's version and decks, or other options, or both.
  /// With a null `game` the rules stay. If nothing would change, it drafts nothing.
  void change_rules(const std::shared_ptr<const Rulebook>& game, const Settings& settings);
  /// The same, with other decks than the rulebook declares.
  void change_decks(const std::shared_ptr<const Rulebook>& game,
                    const std::vector<RuleDeclaration>& decks);

  /// Appends what was drafted to the history. Match::commit() makes it last. If it throws, all
  /// since the last commit may be lost, and the draft is of no further use.
  void keep();
  /// Drops what was drafted since the last keep().
  void discard();

  /// Commits and tells the watch, if a second has passed since it last did.
  void commit_now_and_then(const Watch& watch);

  /// The name of the moment up to which that last committed. Empty if it has not.
  const std::string& last_saved() const { return last_saved_; }

  /// What has been kept so far.
  const Outcome& outcome() const { return outcome_; }

private:
  void bring_in(const std::shared_ptr<const Rulebook>& rules, std::vector<Assignment> edit,
                const Settings& settings);
  BranchId choose_branch();
  bool has_lost_what_it_kept() const noexcept;

  Match* match_;
  Destination destination_;
  Sitting sitting_;
  std::optional<BranchId> branch_;
  std::shared_ptr<const Rulebook> rules_to_store_;
  Outcome outcome_;
  std::string last_saved_;
  std::chrono::steady_clock::time_point last_commit_ = std::chrono::steady_clock::now();
};

/// The moment from which play can go on: `at` itself between steps, the start of the step that it
/// lies in, or the end of the set-up. It moves the match's cursor there.
Moment start_of_step(Match& match, const Moment& at);

}  // namespace elsewhen
