#pragma once

#include <map>
#include <optional>
#include <set>
#include <vector>

#include "elsewhen/referee.h"

namespace elsewhen {

/// Puts a viewer's facade up for its lifetime: the referee's world is then what that viewer sees.
/// It writes to the journal, and rolls it back at its end.
class FacadeScope {
public:
  /// Where a game has no secret at this moment, only the seed and the dice's counters are hidden.
  /// That is not worth doing for a move's own functions.
  enum class Need : std::uint8_t { always, for_secrets };

  /// Whether it would change anything. If not, the constructor does nothing.
  static bool is_needed(Referee& referee, const EntityId& viewer, Need need);

  /// Throws an Error if the viewer does not exist, or a facade fails.
  FacadeScope(Referee& referee, const EntityId& viewer, Need need);
  FacadeScope(const FacadeScope&) = delete;
  FacadeScope& operator=(const FacadeScope&) = delete;
  ~FacadeScope();

  /// The value with the real things in the place of stand-ins.
  Value unmasked(const Value& seen) const;

  // For the facades' cards.
  void hide(const EntityId& entity);
  void hide(const EntityId& entity, const Key& key);
  void mask(const EntityId& thing, const std::vector<Key>& kept);

private:
  const World& world() const { return referee_->world(); }
  Journal& journal() const { return *referee_->journal_; }

  void put_up(const EntityId& viewer);
  void take_down();
  void run_facades(const EntityId& viewer);
  void hide_engine_secrets(const EntityId& viewer);
  void hide_telling_plans();
  void mask_piles(const EntityId& viewer);
  void put_in_stand_ins();
  void scrub_references();
  Value scrubbed(const Value& value, const EntitySet& gone, bool keeps_stand_ins) const;

  Referee* referee_;
  std::optional<Journal::Mark> start_;
  std::optional<EntityId> outer_viewer_;
  FacadeScope* outer_facade_ = nullptr;
  Hash salt_ = 0;
  std::set<StatName> hidden_stats_;
  std::map<EntityId, std::vector<Key>> to_mask_;
  std::map<EntityId, EntityId> stand_ins_;  ///< By the real thing.
};

}  // namespace elsewhen
