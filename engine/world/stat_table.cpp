#include "elsewhen/stat_table.h"

#include <algorithm>

#include <boost/unordered/unordered_flat_map.hpp>

namespace elsewhen {
namespace {

/// A place on a grid, a portal and a plain thing have about this many.
constexpr std::size_t usual_count = 4;
constexpr std::size_t most_without_index = 32;

}  // namespace

struct StatTable::Index {
  boost::unordered_flat_map<Key, std::size_t, std::hash<Key>> positions;
};

StatTable::StatTable() = default;
StatTable::StatTable(const StatTable& other)
    : stats_(other.stats_),
      index_(other.index_ ? std::make_unique<Index>(*other.index_) : nullptr) {}
StatTable::StatTable(StatTable&& other) noexcept = default;
StatTable::~StatTable() = default;

StatTable& StatTable::operator=(StatTable other) noexcept {
  stats_ = std::move(other.stats_);
  index_ = std::move(other.index_);
  return *this;
}

const Stat* StatTable::look_up(const Key& key) const {
  if (!index_) {
    const auto found = std::ranges::find(stats_, key, &Stat::key);
    return found == stats_.end() ? nullptr : &*found;
  }
  const auto found = index_->positions.find(key);
  return found == index_->positions.end() ? nullptr : &stats_[found->second];
}

void StatTable::add(const Key& key, const Value& value) {
  if (stats_.capacity() == 0) {
    stats_.reserve(usual_count);
  }
  Stat& stat = stats_.emplace_back();
  stat.key = key;
  stat.value = value;
  if (index_ || stats_.size() > most_without_index) [[unlikely]] {
    index_new_stats();
  }
}

void StatTable::remove(std::size_t at) {
  if (index_) [[unlikely]] {
    unindex(at);
  }
  if (at + 1 < stats_.size()) {
    stats_[at] = std::move(stats_.back());
  }
  stats_.pop_back();
}

void StatTable::index_new_stats() {
  if (!index_) {
    index_ = std::make_unique<Index>();
  }
  for (std::size_t at = index_->positions.size(); at < stats_.size(); ++at) {
    index_->positions.emplace(stats_[at].key, at);
  }
}

void StatTable::unindex(std::size_t at) {
  index_->positions[stats_.back().key] = at;
  index_->positions.erase(stats_[at].key);
  if (index_->positions.empty()) {
    index_.reset();
  }
}

}  // namespace elsewhen
