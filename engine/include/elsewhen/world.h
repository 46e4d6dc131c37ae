#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <set>
#include <utility>
#include <vector>

#include "elsewhen/hash.h"
#include "elsewhen/value.h"

namespace elsewhen {

struct Stat {
  Key key;
  Value value;

  friend bool operator==(const Stat&, const Stat&) = default;
};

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

using Links = std::set<Link>;
using EntitySet = std::set<EntityId>;

/// The start and the end of the links in one layer.
std::pair<Links::const_iterator, Links::const_iterator> in_layer(const Links& links,
                                                                 const Text& layer);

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

  /// In the natural order of their keys.
  std::vector<Stat> stats(const EntityId& entity) const;

  /// In no particular order. `visit` must not change the world.
  void for_each(const std::function<void(const EntityId&, const Stat&)>& visit) const;

  std::vector<EntityId> entities() const;
  /// The entities of that `type`, and those of that kind.
  std::vector<EntityId> all(const Text& type_or_kind) const;
  /// The things whose location is `container`.
  const EntitySet& contents(const EntityId& container) const;
  const EntitySet& members(const EntityId& character) const;
  /// The entities whose stat has that value. Only `subject`, `due`, `pile` and the marks of
  /// sleeping rules can be looked up so, and only by an entity, an integer, text and `true` in that
  /// order.
  const EntitySet& having(const Key& key, const Value& value) const;
  /// Whether any entity has text as its stat `pile`.
  bool has_piles() const;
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
  /// How many stats are not nil.
  std::size_t size() const;
  /// Rises whenever a stat of a rule is put, so that others can tell when to read the rules again.
  std::size_t rules_revision() const;

private:
  struct Tables;
  std::unique_ptr<Tables> tables_;
};

/// A stat's share of the world's hash. It is 0 for nil, the seed, the rules' version and the stats
/// that define a rule, so that equal play under other dice or rules has equal hashes.
Hash stat_hash(const EntityId& entity, const Key& key, const Value& value);

}  // namespace elsewhen
