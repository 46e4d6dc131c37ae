#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "elsewhen/records.h"

#include "sight.h"

namespace elsewhen {

/// One step of a turn, with what a viewer saw before and after it.
class SeenStep {
public:
  /// The step has the effects from `first` to `last`, and those changes. `truth` stands at its end.
  /// All must outlive this object.
  struct Facts {
    const TurnRecord* record = nullptr;
    std::size_t first = 0;
    std::size_t last = 0;
    std::span<const Change> changes{};
    const World* truth = nullptr;
    const Sight* before = nullptr;
    const Sight* after = nullptr;
  };

  SeenStep(const Facts& facts, const Rulebook& rules, EntityId viewer);

  /// Whether the entity was there at either end, and the viewer saw it at neither.
  bool is_hidden(const EntityId& entity) const;
  /// Whether it starts with a move or an answer that the viewer is not told of.
  bool is_secret() const { return is_in_secret_.at(0) || is_sealed_by_another(); }
  /// What kind of move it starts with. A game's own notation may start with the very secret.
  std::string verb() const { return verb_; }

  /// Adds the effects and changes that the viewer saw.
  void add_to(TurnRecord& seen) const;

private:
  /// A change as it was seen, and the true one that it goes with. Its effect is 0 if there is none.
  struct Sighting {
    Change change;
    std::size_t order = 0;
  };

  const Effect& effect(std::size_t number) const { return facts_.record->effects[number - 1]; }
  Value true_before(const StatName& stat) const;
  Value seen_before(const StatName& stat) const;
  Value seen_after(const StatName& stat) const;
  bool is_sealed_by_another() const;
  bool is_nameless(std::size_t number) const;
  bool is_shown_as_it_went(const Change& change) const;
  /// Those of which the viewer learns only how they stood before and after.
  std::set<StatName> stats_seen_at_the_ends() const;
  std::vector<Sighting> sightings() const;
  std::size_t cause_of_coming_or_going(const EntityId& entity) const;
  std::size_t cause_of(const StatName& stat) const;

  Facts facts_;
  EntityId viewer_;
  std::string verb_;
  /// The indexes of the first and the last true change of each stat.
  std::map<StatName, std::pair<std::size_t, std::size_t>> by_stat_;
  /// The last change that put something into each container, and that took something out.
  std::map<Value, std::size_t> filled_by_;
  std::map<Value, std::size_t> emptied_by_;
  std::vector<bool> is_in_secret_;  ///< By effect, from the first.
};

}  // namespace elsewhen
