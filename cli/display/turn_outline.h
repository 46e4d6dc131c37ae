#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "elsewhen/look.h"

namespace elsewhen::cli {

/// A turn's records up to a tick, arranged by what holds what.
class TurnOutline {
public:
  /// The look, and the world at that tick, must outlive it.
  TurnOutline(TurnRecord record, Tick last, const Look& look, const World& world)
      : look_(&look),
        world_(&world),
        record_(std::move(record)),
        ticks_(record_.effects.size() + 1) {
    if (last < record_.last_tick()) {
      last_effect_ = last == Tick(0) ? 0 : record_.change_at(last).effect;
      record_.moves.resize(last == Tick(0) ? 0 : record_.move_of(last_effect_));
    }
    for (Tick tick(1); tick <= last; tick = tick.next()) {
      ticks_.at(record_.change_at(tick).effect).push_back(tick);
    }
  }

  const TurnRecord& record() const { return record_; }
  const Effect& effect(std::size_t number) const { return record_.effects.at(number - 1); }
  const std::vector<Tick>& ticks_of(std::size_t effect) const { return ticks_.at(effect); }

  std::string sentence(std::size_t effect) const {
    return look_->sentence(*world_, record_, effect);
  }
  bool is_quiet(std::size_t effect) const { return look_->is_quiet(*world_, record_, effect); }
  bool is_bookkeeping(const Change& change) const {
    return look_->is_bookkeeping(*world_, record_, change);
  }

  /// The numbers of a move's effects, by the move's number.
  std::vector<std::size_t> effects_of(std::size_t move) const {
    std::vector<std::size_t> numbers;
    const std::size_t first = move > 1 ? record_.moves.at(move - 2).last_effect + 1 : 1;
    const std::size_t last = std::min(record_.moves.at(move - 1).last_effect, last_effect_);
    for (std::size_t number = first; number <= last; ++number) {
      numbers.push_back(number);
    }
    return numbers;
  }

private:
  const Look* look_;
  const World* world_;
  TurnRecord record_;
  std::vector<std::vector<Tick>> ticks_;
  std::size_t last_effect_ = record_.effects.size();
};

}  // namespace elsewhen::cli
