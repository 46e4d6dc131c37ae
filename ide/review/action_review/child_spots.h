#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "effect_changes.h"
#include "review_spot.h"
#include "turns/outline.h"

namespace elsewhen::ide {

/// All that may lie under a row, indexed from 0: an effect's changes, then moves or effects. The
/// changes that the outline hides have an index too, so that a long list is never gone through.
class ChildSpots {
public:
  /// The outline must outlive it.
  ChildSpots(const ReviewOutline& outline, const ReviewSpot& parent);

  std::size_t size() const { return changes_.size() + others_.size(); }
  ReviewSpot at(std::size_t index) const;
  /// None if it is not shown here.
  std::optional<std::size_t> find(const ReviewSpot& spot) const;
  /// The first that is shown from there on, or size().
  std::size_t next(std::size_t index) const;
  /// Goes back over as many as `count` that are shown.
  std::size_t back(std::size_t index, std::size_t count) const;

private:
  bool is_shown(std::size_t index) const;

  const ReviewOutline* outline_;
  TickSpan changes_;
  std::span<const std::size_t> others_;
  ReviewSpot::Kind kind_of_others_ = ReviewSpot::Kind::effect;
};

}  // namespace elsewhen::ide
