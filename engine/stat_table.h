#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include <boost/unordered/unordered_flat_map.hpp>

#include "elsewhen/world.h"

namespace elsewhen {

/// One entity's stats, in no order. Most entities have a handful, for which a scan beats any
/// table; one that is used as a dictionary gets an index.
class StatTable {
public:
  const std::vector<Stat>& all() const { return stats_; }

  const Value& get(const Key& key) const {
    const std::size_t at = position(key);
    return at < stats_.size() ? stats_[at].value : nil;
  }

  /// Returns the old value.
  Value put(const Key& key, Value value) {
    const std::size_t at = position(key);
    if (at == stats_.size()) {
      if (!value.is_nil()) {
        add({key, std::move(value)});
      }
      return nil;
    }
    Value old = std::exchange(stats_[at].value, std::move(value));
    if (stats_[at].value.is_nil()) {
      remove(at);
    }
    return old;
  }

private:
  static constexpr std::size_t most_without_index = 32;

  std::size_t position(const Key& key) const {
    if (!index_.empty()) {
      const auto found = index_.find(key);
      return found == index_.end() ? stats_.size() : found->second;
    }
    std::size_t at = 0;
    while (at < stats_.size() && stats_[at].key != key) {
      ++at;
    }
    return at;
  }

  void add(Stat stat) {
    stats_.push_back(std::move(stat));
    if (!index_.empty() || stats_.size() > most_without_index) {
      for (std::size_t at = index_.size(); at < stats_.size(); ++at) {
        index_.emplace(stats_[at].key, at);
      }
    }
  }

  void remove(std::size_t at) {
    if (!index_.empty()) {
      index_[stats_.back().key] = at;
      index_.erase(stats_[at].key);
    }
    std::swap(stats_[at], stats_.back());
    stats_.pop_back();
  }

  std::vector<Stat> stats_;
  boost::unordered_flat_map<Key, std::size_t, std::hash<Key>> index_;
};

}  // namespace elsewhen
