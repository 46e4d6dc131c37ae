#pragma once

#include <map>
#include <memory>

#include "elsewhen/draft.h"
#include "elsewhen/seating.h"
#include "elsewhen/study.h"

#include "position_file.h"
#include "schedule.h"

namespace elsewhen::lab {

/// Plays a study's matches on one thread, with interpreters of its own. Each goes as Match::run()
/// would play it, whatever was played before.
class Table {
public:
  /// The study, and the file of its position if it has one, must outlive the table.
  Table(const Study& study, const PositionFile* position, Seating seating);

  /// Throws only what is no fault of the match: a stop, or a failure of storage.
  MatchResult play(const Fixture& fixture);

  /// Records the start of the match in an empty file, and returns the moment to play on from.
  Moment begin(Match& match, const Fixture& fixture);
  Chooser players(const Fixture& fixture) const;
  /// The world as the match starts.
  World first_world(const Fixture& fixture);

private:
  struct Start {
    World world;
    TurnRecord turn;
  };

  const std::shared_ptr<const Rulebook>& rules(std::size_t variant);
  Value options(const Fixture& fixture);
  const Start& start(std::size_t variant);
  void change_rules(Draft& draft, std::size_t variant);
  void play_bare(const Fixture& fixture, const Archive& archive, MatchResult& result);
  void play_recorded(const Fixture& fixture, MatchResult& result);

  const Study* study_;
  const PositionFile* position_;
  Seating seating_;
  std::map<std::size_t, std::shared_ptr<const Rulebook>> rules_;
  std::map<std::size_t, Start> starts_;
  /// Whether cards have read other turns, which only a match file can answer.
  bool needs_records_ = false;
};

}  // namespace elsewhen::lab
