#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "elsewhen/hash.h"
#include "elsewhen/sorted_set.h"
#include "elsewhen/stat_table.h"
#include "elsewhen/value.h"

namespace elsewhen {

struct StatName {
  EntityId entity;
  Key key;

  friend std::strong_ordering operator<=>(const StatName&, const StatName&) = default;
};

/// A portal as one of its ends sees it. Links sort by layer, then far end, then portal.
struct Link {
  Text layer;
  EntityId far_end;
  EntityId portal;

  friend std::strong_ordering operator<=>(const Link&, const Link&) = default;
};

using Links = SortedSet<Link>;
using EntitySet = SortedSet<EntityId>;

/// The start and the end of the links in one layer.
std::pair<Links::const_iterator, Links::const_iterator> in_layer(const Links& links,
                                                                 const Text& layer);

/// A column and a row.
struct Square {
  std::int64_t x = 0;
  std::int64_t y = 0;

  friend bool operator==(const Square&, const Square&) = default;
};

/// What a world holds under one name, for several reads at the price of one look-up.
struct Entry {
  EntityId name;
  StatTable stats;               ///< The world's own entry lacks its TurnStats.
  EntitySet contents;            ///< The things whose location it is.
  std::optional<Square> square;  ///< Of a place whose `x` and `y` are integers.
};

/// The stats that say who is to move, which are the world's own but for the last. They are asked
/// for dozens of times in a move.
struct TurnStats {
  Value players;
  Value to_move;
  Value next;
  Value over;
  Value questions;
  Value together;
  std::size_t dropouts = 0;  ///< How many entities have the stat `_out`.
};

/// All stats at one moment. Everything else here (who is where, the graph, the hash) is worked out
/// from the stats as they are put, so no rewind can leave it stale.
///
/// Entities always come in the natural order of their names. A reference that a method returns is
/// valid until the next put(). A copy shares nothing that changes, and may go to another thread.
class World {
public:
  World();
  World(const World& other);
  World(World&& other) noexcept;
  World& operator=(World other) noexcept;
  ~World();

  /// Nil if the stat or the entity is missing.
  const Value& get(const EntityId& entity, const Key& key) const;
  bool exists(const EntityId& entity) const;
  bool is(const EntityId& entity, const Text& kind) const;

  /// Null if nothing has that name, and nothing is there.
  const Entry* find(const EntityId& entity) const;
  /// The place whose `x` and `y` are those integers, or null. Throws an Error if there are several.
  const Entry* find(Square square) const;
  const TurnStats& turn_stats() const { return turn_stats_; }

  /// In the natural order of their keys.
  std::vector<Stat> stats(const EntityId& entity) const;

  /// In no particular order. `visit` must not change the world.
  void for_each(const std::function<void(const EntityId&, const Stat&)>& visit) const;

  std::vector<EntityId> entities() const;
  /// The entities of that `type`, and those of that kind.
  std::vector<EntityId> all(const Text& type_or_kind) const;
  /// As all(), but without those that only have that word as their `type`.
  std::vector<EntityId> of_kind(const Text& kind) const;
  /// The things whose location is `container`.
  const EntitySet& contents(const EntityId& container) const;
  const EntitySet& members(const EntityId& character) const;
  /// The entities whose stat has that value. Only `subject`, `due`, `pile` and the marks of
  /// sleeping rules can be looked up so, and only by an entity, an integer, text and `true` in that
  /// order.
  const EntitySet& having(const Key& key, const Value& value) const;
  /// Whether any entity has text as its stat `pile`.
  bool has_piles() const { return piles_ > 0; }
  /// The portals that start at an entity, and those that end at it, in all layers.
  const Links& exits(const EntityId& entity) const;
  const Links& entrances(const EntityId& entity) const;
  /// Where the exits in one layer lead, each once.
  std::vector<EntityId> neighbours(const EntityId& entity, const Text& layer) const;

  /// Sets a stat and returns its old value. It checks nothing and records nothing: games write
  /// through an Editor. The order of puts does not matter to the result. No argument may refer
  /// into this world.
  Value put(const EntityId& entity, const Key& key, const Value& value);

  /// The sum of stat_hash() over all stats.
  Hash hash() const;
  /// Stops keeping the hash up to date, for puts that will be undone. Meanwhile hash() reads every
  /// stat. All stats must be as they were by resume_hash().
  void pause_hash() { is_hashing_ = false; }
  void resume_hash() { is_hashing_ = true; }
  bool is_hashing() const { return is_hashing_; }
  /// How many stats are not nil.
  std::size_t size() const { return size_; }
  /// The sum of bulk_of() over the names and values of all stats.
  std::size_t bulk() const { return bulk_; }
  /// Rises whenever a stat of a rule is put, so that others can tell when to read the rules again.
  std::size_t rules_revision() const { return rules_revision_; }

private:
  struct Tables;

  Value put_in_entry(const EntityId& entity, const Key& key, const Value& value);
  /// Keeps the hash, the size and the bulk in step with a stat that has changed.
  void count(const EntityId& entity, const Key& key, const Value& old, const Value& value);

  std::unique_ptr<Tables> tables_;
  TurnStats turn_stats_;
  Hash hash_ = 0;
  bool is_hashing_ = true;
  std::size_t size_ = 0;
  std::size_t bulk_ = 0;
  std::size_t piles_ = 0;
  std::size_t rules_revision_ = 0;
};

/// A stat's share of the world's hash. It is 0 for nil, the seed, the rules' version and the stats
/// that define a rule, so that equal play under other dice or rules has equal hashes.
Hash stat_hash(const EntityId& entity, const Key& key, const Value& value);

}  // namespace elsewhen
