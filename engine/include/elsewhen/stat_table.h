#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "elsewhen/value.h"

namespace elsewhen {

struct Stat {
  Key key;
  Value value;

  friend bool operator==(const Stat&, const Stat&) = default;
};

/// One entity's stats, in no order. Most entities have a handful, for which a scan beats any
/// table; one that is used as a dictionary gets an index.
class StatTable {
public:
  StatTable();
  StatTable(const StatTable& other);
  StatTable(StatTable&& other) noexcept;
  StatTable& operator=(StatTable other) noexcept;
  ~StatTable();

  std::span<const Stat> all() const { return stats_; }

  [[gnu::always_inline]] const Value& get(const Key& key) const {
    const Stat* stat = find(key);
    return stat != nullptr ? stat->value : nil;
  }

  /// Returns the old value.
  Value put(const Key& key, const Value& value) {
    const Stat* found = find(key);
    if (found == nullptr) {
      if (!value.is_nil()) {
        add(key, value);
      }
      return nil;
    }
    const auto at = static_cast<std::size_t>(found - stats_.data());
    Value old = std::exchange(stats_[at].value, value);
    if (value.is_nil()) {
      remove(at);
    }
    return old;
  }

private:
  struct Index;

  [[gnu::always_inline]] const Stat* find(const Key& key) const {
    if (index_ || !key.is_short()) [[unlikely]] {
      return look_up(key);
    }
    for (const Stat& stat : stats_) {
      if (key.is_same_short(stat.key)) {
        return &stat;
      }
    }
    return nullptr;
  }

  [[gnu::pure]] const Stat* look_up(const Key& key) const;
  void add(const Key& key, const Value& value);
  void remove(std::size_t at);
  void index_new_stats();
  void unindex(std::size_t at);

  std::vector<Stat> stats_;
  std::unique_ptr<Index> index_;
};

}  // namespace elsewhen
