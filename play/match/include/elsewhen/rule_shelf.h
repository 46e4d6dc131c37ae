#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "elsewhen/game.h"
#include "elsewhen/history.h"
#include "elsewhen/match_archive.h"
#include "elsewhen/referee.h"

namespace elsewhen {

/// The versions of the rules that a match holds, loaded as they are needed.
class RuleShelf {
public:
  RuleShelf(const History& history, GameHost host) : history_(&history), host_(std::move(host)) {}

  const History& history() const { return *history_; }
  const GameHost& host() const { return host_; }

  /// Offers a rulebook that is loaded already. It does not store it in the file.
  void add(std::shared_ptr<const Rulebook> rulebook);

  std::shared_ptr<const Rulebook> get(const std::string& version);
  /// The rules that are in force in a world.
  std::shared_ptr<const Rulebook> of(const World& world);
  RuleSource source(const std::string& version) const;
  /// False if that version has parts in C++, and this program brings none.
  bool can_play(const std::string& version) const;

private:
  const History* history_;
  GameHost host_;
  std::map<std::string, std::shared_ptr<const Rulebook>> loaded_;
};

/// The version of the rules that is in force in a world.
std::string rules_version(const World& world);

/// Play on one journal, under whichever rules are in force as it goes.
class Sitting {
public:
  Sitting(RuleShelf& shelf, Journal& journal, MatchArchive::Line line,
          const Witness* witness = nullptr)
      : shelf_(&shelf),
        journal_(&journal),
        witness_(witness),
        archive_(shelf.history(), std::move(line)) {}

  Journal& journal() { return *journal_; }
  MatchArchive& archive() { return archive_; }

  /// Records turn 0, in an empty journal.
  void set_up(const std::shared_ptr<const Rulebook>& game, std::int64_t seed, const Value& options);

  /// Valid until the next call: an edit may have brought in other rules.
  Referee& referee();

  /// To be called after the journal was rolled back behind the referee's back.
  void resume() { referee_.reset(); }

private:
  RuleShelf* shelf_;
  Journal* journal_;
  const Witness* witness_;
  MatchArchive archive_;
  Value version_;
  std::shared_ptr<const Rulebook> rulebook_;
  std::optional<Referee> referee_;
};

}  // namespace elsewhen
