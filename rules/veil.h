#pragma once

#include <map>
#include <optional>
#include <set>
#include <vector>

#include "elsewhen/referee.h"

namespace elsewhen {

/// Turns a referee's world into what one viewer sees, for its lifetime.
class Veil {
public:
  /// Where a game has no secret at this moment, only the seed and the dice's counters are hidden.
  /// That is not worth doing for a move's own functions.
  enum class Need : std::uint8_t { always, for_secrets };

  /// Whether a veil would change anything.
  static bool is_needed(Referee& referee, const EntityId& viewer, Need need);

  Veil(Referee& referee, const EntityId& viewer, Need need);
  Veil(const Veil&) = delete;
  Veil& operator=(const Veil&) = delete;
  ~Veil();

  /// The value with the real things in the place of stand-ins.
  Value unmasked(const Value& seen) const;

  // For the facades' cards.
  void hide(const EntityId& entity);
  void hide(const EntityId& entity, const Key& key);
  void mask(const EntityId& thing, const std::vector<Key>& kept);

private:
  const World& world() const { return referee_->world(); }
  Journal& journal() const { return *referee_->journal_; }

  void lower(const EntityId& viewer);
  void lift();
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
  Veil* outer_veil_ = nullptr;
  Hash salt_ = 0;
  std::set<StatName> hidden_stats_;
  std::map<EntityId, std::vector<Key>> to_mask_;
  std::map<EntityId, EntityId> stand_ins_;  ///< By the real thing.
};

}  // namespace elsewhen
