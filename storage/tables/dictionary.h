#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <boost/unordered/unordered_flat_map.hpp>

#include "elsewhen/text.h"
#include "elsewhen/value.h"

#include "sqlite/bulk_insert.h"
#include "sqlite/database.h"

namespace elsewhen::storage {

/// An entity's key, by its row in `slots`.
using SlotId = Ordinal<struct SlotMeaning>;

/// A table that gives a number to each tuple of texts. It remembers a bounded number of them.
template <std::size_t Width>
class InternTable {
public:
  using Texts = std::array<Text, Width>;

  InternTable(Database& database, std::string_view table,
              const std::array<std::string_view, Width>& columns);

  /// Makes a row if there is none, which is in the table after the next flush().
  std::int64_t intern(const Texts& texts) {
    const auto found = ids_.find(texts);
    return found == ids_.end() ? fetch_or_add(texts) : found->second;
  }

  /// The same without a look at the table, which must have lacked the texts at the last
  /// make_room(). intern() makes room too.
  std::int64_t intern_unstored(const Texts& texts) {
    const auto found = ids_.find(texts);
    return found == ids_.end() ? add(texts) : found->second;
  }

  /// The highest number so far.
  std::int64_t last_id();
  void flush();
  /// Flushes and starts the memory afresh, if it is full.
  void make_room();

  std::optional<std::int64_t> find(const Texts& texts);

  /// Valid until the next call. Throws BadRow if there is no such row.
  const Texts& texts(std::int64_t id) {
    const auto found = texts_.find(id);
    return found == texts_.end() ? fetch(id) : found->second;
  }

  void forget();

private:
  struct TextsHash {
    std::size_t operator()(const Texts& texts) const {
      std::size_t hash = 0;
      for (const Text& text : texts) {
        hash = (hash * 31) + text.table_hash();
      }
      return hash;
    }
  };

  std::int64_t add(const Texts& texts);
  std::int64_t fetch_or_add(const Texts& texts);
  const Texts& fetch(std::int64_t id);

  Database& database_;
  std::string table_;
  std::string select_id_;
  std::string select_texts_;
  BulkInsert insert_;
  std::optional<std::int64_t> last_id_;
  std::vector<Texts> unstored_;  ///< Those with the highest numbers. All are in `ids_`.
  boost::unordered_flat_map<Texts, std::int64_t, TextsHash> ids_;
  boost::unordered_flat_map<std::int64_t, Texts> texts_;
};

/// The interned names of a file, and the way that values lie in its columns.
class Dictionary {
public:
  explicit Dictionary(Database& database);

  /// Entity and key.
  InternTable<2>& slots() { return slots_; }
  /// Rule, card, source and event.
  InternTable<4>& causes() { return causes_; }

  std::int64_t intern(const EntityId& entity) { return names_.intern({entity.name()}); }
  EntityId entity(std::int64_t id) { return EntityId(names_.texts(id)[0]); }

  /// Whether `slots` has no row for the entity. If so, slots().intern_unstored() may be used for it
  /// until the next slots().intern().
  bool is_stranger(const EntityId& entity);

  /// Binds the next parameter. The value must last until the statement has run.
  void add_value(Query& query, const Value& value);
  /// Throws BadRow unless the column holds a value of the type with that number.
  Value value(const Row& row, int column, std::int64_t type);

  /// From now on, value() also refuses JSON that is not spelt as it is written. SQL sees the text,
  /// so a check of the file must, though it doubles the cost of a list or map.
  void mind_spelling() { minds_spelling_ = true; }

  void flush();
  /// For after a rollback, which frees numbers to be given again.
  void forget();

private:
  Database& database_;
  InternTable<1> names_;
  InternTable<2> slots_;
  InternTable<4> causes_;
  bool minds_spelling_ = false;
};

/// `change_rows.types` holds the types of both values.
struct ChangeTypes {
  static constexpr std::int64_t count = 8;

  std::int64_t code = 0;

  static ChangeTypes of(const Value& old_value, const Value& new_value) {
    return {(static_cast<std::int64_t>(old_value.type()) * count) +
            static_cast<std::int64_t>(new_value.type())};
  }

  static ChangeTypes in(const Row& row, int column) {
    return {row.natural(column, (count * count) - 1)};
  }

  std::int64_t old_type() const { return code / count; }
  std::int64_t new_type() const { return code % count; }
};

}  // namespace elsewhen::storage
