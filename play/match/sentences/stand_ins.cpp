#include "stand_ins.h"

#include <algorithm>

#include "look/guises.h"

namespace elsewhen {
namespace {

/// A thing that appears in a place, or vanishes from it.
struct Sighting {
  EntityId thing;
  Value place;
  bool is_stand_in = false;
  bool is_in_pile = false;
};

bool are_in_one_place(const std::vector<Sighting>& sightings) {
  return std::ranges::all_of(
      sightings, [&sightings](const Sighting& each) { return each.place == sightings[0].place; });
}

class CardFollower {
public:
  explicit CardFollower(const EffectView& view) : view_(&view) {
    const std::unordered_set<EntityId> passing = comers_and_goers(view.recorded());
    for (const Change& change : view.recorded()) {
      if (change.key == keys::location && passing.contains(change.entity)) {
        const bool has_gone = change.new_value.is_nil();
        const Value& place = has_gone ? change.old_value : change.new_value;
        (has_gone ? gone_ : come_)
            .push_back(
                {change.entity, place, is_stand_in(view, change.entity), view.is_pile(place)});
      }
    }
    std::ranges::stable_partition(gone_, &Sighting::is_in_pile);
    std::ranges::stable_partition(come_, &Sighting::is_in_pile);
  }

  std::vector<Change> retell() && {
    pair_up([](const Sighting& gone, const Sighting& come) { return gone.place == come.place; });
    // With several places at both ends, the viewer cannot tell which card went where.
    if (are_in_one_place(gone_) || are_in_one_place(come_)) {
      pair_up([](const Sighting& gone, const Sighting& come) {
        return gone.is_in_pile || come.is_in_pile;
      });
    }
    for (const Sighting& gone : gone_) {
      if (gone.is_stand_in && gone.is_in_pile) {
        replace(gone, {gone.thing, keys::location, gone.place, nil});
      }
    }
    for (const Sighting& come : come_) {
      if (come.is_stand_in && come.is_in_pile) {
        replace(come, {come.thing, keys::location, nil, come.place});
      }
    }
    std::ranges::copy_if(
        view_->recorded(), std::back_inserter(told_),
        [this](const Change& change) { return !replaced_.contains(change.entity); });
    return std::move(told_);
  }

private:
  template <typename Fit>
  void pair_up(const Fit& fit) {
    std::vector<Sighting> unpaired;
    for (const Sighting& gone : gone_) {
      const auto come = std::ranges::find_if(come_, [&](const Sighting& each) {
        return (gone.is_stand_in || each.is_stand_in) && fit(gone, each);
      });
      if (come == come_.end()) {
        unpaired.push_back(gone);
        continue;
      }
      const EntityId& card = come->is_stand_in ? gone.thing : come->thing;
      replace(gone, gone.place == come->place
                        ? Change{card, masked_key, gone.is_stand_in, come->is_stand_in}
                        : Change{card, keys::location, gone.place, come->place});
      replaced_.insert(come->thing);
      come_.erase(come);
    }
    gone_ = std::move(unpaired);
  }

  void replace(const Sighting& sighting, Change change) {
    replaced_.insert(sighting.thing);
    told_.push_back(std::move(change));
  }

  const EffectView* view_;
  std::vector<Sighting> gone_;
  std::vector<Sighting> come_;
  std::vector<Change> told_;
  std::unordered_set<EntityId> replaced_;
};

}  // namespace

std::unordered_set<EntityId> comers_and_goers(std::span<const Change> changes) {
  std::unordered_set<EntityId> entities;
  for (const Change& change : changes) {
    if (change.key == keys::kind) {
      entities.insert(change.entity);
    }
  }
  return entities;
}

std::vector<Change> without_strays(std::vector<Change> changes) {
  const auto comes = [](const Change& change) {
    return change.key == keys::location && change.old_value.is_nil();
  };
  const auto goes = [](const Change& change) {
    return change.key == keys::location && change.new_value.is_nil();
  };
  const auto moves = [&](const Change& change) {
    return change.key == keys::location && !comes(change) && !goes(change);
  };
  if (std::ranges::any_of(changes, moves) ||
      (std::ranges::any_of(changes, comes) && std::ranges::any_of(changes, goes))) {
    std::erase_if(changes, [&](const Change& change) { return comes(change) || goes(change); });
  }
  return changes;
}

std::vector<Change> with_cards_followed(const EffectView& view) {
  return CardFollower(view).retell();
}

}  // namespace elsewhen
