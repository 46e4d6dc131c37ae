#include "child_spots.h"

#include <algorithm>

namespace elsewhen::ide {
namespace {

using Kind = ReviewSpot::Kind;

}  // namespace

ChildSpots::ChildSpots(const ReviewOutline& outline, const ReviewSpot& parent)
    : outline_(&outline) {
  if (parent.kind == Kind::effect) {
    changes_ = ticks_of(outline.record(), parent.number);
    others_ = outline.set_off_by(parent.number);
  } else if (parent.kind == Kind::move) {
    others_ = outline.effects_of(parent.number);
  } else if (parent.kind == Kind::turn && outline.moves().size() == 1) {
    others_ = outline.effects_of(outline.moves().front());
  } else if (parent.kind == Kind::turn) {
    others_ = outline.moves();
    kind_of_others_ = Kind::move;
  }
}

ReviewSpot ChildSpots::at(std::size_t index) const {
  const Turn turn = outline_->record().turn;
  if (index < changes_.size()) {
    return {Kind::change, turn, changes_.before + index + 1};
  }
  return {kind_of_others_, turn, others_[index - changes_.size()]};
}

std::optional<std::size_t> ChildSpots::find(const ReviewSpot& spot) const {
  const auto others_before =
      static_cast<std::size_t>(std::ranges::lower_bound(others_, spot.number) - others_.begin());
  const std::size_t index = spot.kind == Kind::change ? spot.number - changes_.before - 1
                                                      : changes_.size() + others_before;
  if (index < size() && at(index) == spot && is_shown(index)) {
    return index;
  }
  return std::nullopt;
}

std::size_t ChildSpots::next(std::size_t index) const {
  while (index < size() && !is_shown(index)) {
    ++index;
  }
  return index;
}

std::size_t ChildSpots::back(std::size_t index, std::size_t count) const {
  for (std::size_t earlier = index; earlier > 0 && count > 0; --earlier) {
    if (is_shown(earlier - 1)) {
      index = earlier - 1;
      --count;
    }
  }
  return index;
}

bool ChildSpots::is_shown(std::size_t index) const {
  return index >= changes_.size() || outline_->shows_change(changes_.before + index);
}

}  // namespace elsewhen::ide
