#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>

#include "elsewhen/stats.h"
#include "elsewhen/world.h"

#include "position_table.h"

namespace elsewhen {

template <typename Name, typename Item>
using NameMap = boost::unordered_flat_map<Name, Item, std::hash<Name>>;

/// Sorted sets by name.
template <typename Name, typename Item>
class Groups {
public:
  const SortedSet<Item>& of(const Name& name) const {
    const auto found = groups_.find(name);
    return found == groups_.end() ? none_ : found->second;
  }

  void set(const Name& name, const Item& item, bool present) {
    if (present) {
      groups_[name].insert(item);
    } else if (const auto found = groups_.find(name); found != groups_.end()) {
      found->second.erase(item);
      // A few empty sets keep their room for the next move, but the dead must not pile up.
      constexpr std::size_t few = 64;
      if (found->second.empty() && groups_.size() > few) {
        groups_.erase(found);
      }
    }
  }

private:
  NameMap<Name, SortedSet<Item>> groups_;
  SortedSet<Item> none_;
};

/// A world's entries, and the indexes that follow from their stats.
struct World::Tables {
  /// Of an entry. It is the entry's own for as long as that holds anything.
  using Position = PositionTable::Position;

  /// The places on one square. With one place, `positions` is its position; it is the exclusive or
  /// of all theirs, so that any of them can leave.
  struct Occupants {
    Position positions = 0;
    std::uint32_t count = 0;
  };

  struct SquareHash {
    std::size_t operator()(Square square) const {
      return (static_cast<std::size_t>(square.x) << 32U) + static_cast<std::size_t>(square.y);
    }
  };

  /// The world's own entry is always there.
  static constexpr Position position_of_world = 0;

  std::vector<Entry> entries{{.name = world_entity}};
  PositionTable positions;
  /// Entries that hold nothing. They keep their room for the next name.
  std::vector<Position> spare;

  Groups<Text, EntityId> by_kind;
  /// In place of their group in `by_kind`. They are the most numerous and the seldomest listed, and
  /// keeping millions in order would cost more than in proportion.
  boost::unordered_flat_set<Position> portals;
  Groups<Text, EntityId> by_type;
  Groups<EntityId, EntityId> members;
  Groups<EntityId, Link> exits;
  Groups<EntityId, Link> entrances;
  std::map<std::pair<Key, Value>, EntitySet> by_stat;
  /// The squares of a board game lie in an array, and all others in a table.
  static constexpr std::int64_t corner_size = 24;
  std::array<Occupants, corner_size * corner_size> corner{};
  boost::unordered_flat_map<Square, Occupants, SquareHash> far_squares;

  const Entry* find(Square square) const {
    if (is_in_corner(square)) {
      const Occupants occupants = corner[index_in_corner(square)];
      if (occupants.count < 2) {
        return occupants.count == 0 ? nullptr : &entries[occupants.positions];
      }
    }
    return find_far_or_shared(square);
  }

  [[gnu::always_inline]] const Entry* find(const EntityId& name) const {
    if (world_entity == name) {
      return entries.data();
    }
    const Position position = positions.find(name, entries);
    return position == 0 ? nullptr : &entries[position];
  }

  /// Finds an entry, or makes it.
  [[gnu::always_inline]] Position open(const EntityId& name) {
    if (world_entity == name) {
      return position_of_world;
    }
    const Position position = positions.find(name, entries);
    return position != 0 ? position : open_new(name);
  }

  void close_if_empty(Position position) {
    const Entry& entry = entries[position];
    if (entry.stats.all().empty() && entry.contents.empty() && position != position_of_world) {
      close(position);
    }
  }

  /// Brings the indexes up to date with a stat that has just been put. A value of the wrong type,
  /// which only a damaged file can hold, means nothing.
  [[gnu::always_inline]] void index(Position position, const Key& key, const Value& old_value,
                                    const Value& new_value) {
    if (const Indexer indexer = indexer_of(key)) {
      if (!old_value.is_nil()) {
        (this->*indexer)(position, key, old_value, false);
      }
      if (!new_value.is_nil()) {
        (this->*indexer)(position, key, new_value, true);
      }
    }
  }

private:
  static bool is_in_corner(Square square) {
    return square.x >= 0 && square.x < corner_size && square.y >= 0 && square.y < corner_size;
  }

  static std::size_t index_in_corner(Square square) {
    return static_cast<std::size_t>((square.y * corner_size) + square.x);
  }

  const Entry* find_far_or_shared(Square square) const;
  Position open_new(const EntityId& name);
  void close(Position position);

  /// Enters, or takes out, what follows from an entry's stat having that value.
  using Indexer = void (Tables::*)(Position, const Key&, const Value&, bool present);

  [[gnu::always_inline]] static Indexer indexer_of(const Key& key) {
    if (key == keys::location) {
      return &Tables::index_location;
    }
    if (key == keys::kind) {
      return &Tables::index_kind;
    }
    if (key == keys::type) {
      return &Tables::index_type;
    }
    if (key == keys::x || key == keys::y) {
      return &Tables::index_square;
    }
    if (key == keys::origin || key == keys::destination || key == keys::layer) {
      return &Tables::index_portal;
    }
    if (key == keys::member_of) {
      return &Tables::index_memberships;
    }
    const bool can_be_looked_up = key == keys::subject || key == keys::due || key == keys::pile ||
                                  key.view().starts_with(awake_prefix);
    return can_be_looked_up ? &Tables::index_stat : nullptr;
  }

  void index_location(Position thing, const Key& key, const Value& container, bool present);
  void index_kind(Position entity, const Key& key, const Value& kind, bool present);
  void index_type(Position entity, const Key& key, const Value& type, bool present);
  void index_square(Position place, const Key& key, const Value& value, bool present);
  void index_portal(Position portal, const Key& key, const Value& value, bool present);
  void index_memberships(Position member, const Key& key, const Value& characters, bool present);
  void index_stat(Position entity, const Key& key, const Value& value, bool present);
};

}  // namespace elsewhen
