#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "elsewhen/explain.h"
#include "elsewhen/match.h"

namespace elsewhen {

/// A match as one viewer knows it, or without a viewer as it is.
///
/// True ticks would count hidden changes, so a viewer's moments are read and named by the ticks of
/// the viewer's own log. Every Moment that is passed in is a true one.
class Outlook {
public:
  /// A moment as it is shown. Its tick is the viewer's, so it leads nowhere in the match.
  struct Stamp {
    std::string name;
    Moment moment;
  };

  /// The match must outlive it.
  explicit Outlook(Match& match, std::optional<EntityId> viewer = std::nullopt);

  Match& match() const { return *match_; }
  const std::optional<EntityId>& viewer() const { return viewer_; }

  /// As Match::find(). A viewer's tick stands for the last moment between steps at which they had
  /// seen no more. Throws an Error, which lists only the players, if the viewer has never existed.
  Moment find(std::string_view text) const;
  Stamp stamp(const Moment& at) const;

  /// Throws an Error if the viewer does not exist then.
  World world(const Moment& at) const;
  /// The world once the next turn has opened, as it is when a player first moves in it. None within
  /// a turn, if no player will move, if the opening fails, and for a viewer who is no player.
  std::optional<World> preview(const Moment& at) const;
  /// The turn of that moment. A viewer's stops there, and the true one is whole.
  TurnRecord turn(const Moment& up_to) const;
  /// A turn of the line that leads to `end`. The last is as turn() gives it, and the others whole.
  TurnRecord turn_on_the_way(const Moment& end, Turn number) const;

  /// As explain_stat(), but by what the viewer saw. Its moment is that of a Stamp.
  std::optional<Provenance> explain(const Moment& at, const StatName& stat) const;
  /// The name of a Provenance's moment.
  std::string name_of(const Provenance& provenance) const;

private:
  Moment moment_of_tick(const Moment& end, std::size_t tick) const;
  std::string name_of_own(const Moment& own) const;

  Match* match_;
  std::optional<EntityId> viewer_;
};

}  // namespace elsewhen
