#include "elsewhen/estimate.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace elsewhen {
namespace {

/// The normal distribution has 95% of its weight within so many deviations.
constexpr double z = 1.959963984540054;

/// The same for Student's. Beyond the table, Fisher's series is right to three places.
double student(double freedom) {
  constexpr std::array table{12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306};
  if (freedom <= static_cast<double>(table.size())) {
    return table.at(static_cast<std::size_t>(freedom) - 1);
  }
  return z + (2.372271 / freedom) + (2.822499 / (freedom * freedom)) +
         (2.555850 / (freedom * freedom * freedom));
}

Estimate around(double value, double variance, double rounds) {
  const double reach = rounds < 2
                           ? std::numeric_limits<double>::infinity()
                           : student(rounds - 1) * std::sqrt(variance * rounds / (rounds - 1));
  return {value, value - reach, value + reach};
}

Estimate wilson(double rate, double trials) {
  const double pull = z * z / trials;
  const double centre = (rate + (pull / 2)) / (1 + pull);
  const double reach = z * std::sqrt(((rate * (1 - rate)) + (pull / 4)) / trials) / (1 + pull);
  return {rate, std::clamp(centre - reach, 0.0, rate), std::clamp(centre + reach, rate, 1.0)};
}

}  // namespace

void Tally::add(std::int64_t round, double observation) {
  if (rounds_.empty() || rounds_.back().number != round) {
    rounds_.push_back({.number = round});
  }
  rounds_.back().sum += observation;
  rounds_.back().count += 1;
  sum_ += observation;
  count_ += 1;
}

Tally::Spread Tally::spread_from(const Tally& base) const {
  // How far one round pulls its tally's average.
  const auto pull = [](const Tally& tally, const Round& round) {
    return (round.sum - (tally.average() * round.count)) / tally.count_;
  };
  Spread spread;
  auto ours = rounds_.begin();
  auto theirs = base.rounds_.begin();
  while (ours != rounds_.end() || theirs != base.rounds_.end()) {
    constexpr std::int64_t never = std::numeric_limits<std::int64_t>::max();
    const std::int64_t our_round = ours != rounds_.end() ? ours->number : never;
    const std::int64_t their_round = theirs != base.rounds_.end() ? theirs->number : never;
    double net = 0;
    if (our_round <= their_round) {
      net += pull(*this, *ours++);
    }
    if (their_round <= our_round) {
      net -= pull(base, *theirs++);
    }
    spread.variance += net * net;
    spread.rounds += 1;
  }
  return spread;
}

Estimate Tally::rate() const {
  if (rounds_.empty()) {
    return {0, 0, 1};
  }
  const auto [variance, rounds] = spread_from({});
  const double of_one_trial = average() * (1 - average());
  if (rounds == count_ || of_one_trial == 0) {
    return wilson(average(), rounds);
  }
  // Rounds that all went alike prove less than they seem to, so one more is allowed for in which
  // all trials go the same way.
  return wilson(average(), of_one_trial / (variance + (of_one_trial / (rounds * rounds))));
}

Estimate Tally::mean() const {
  return mean_above({});
}

Estimate Tally::mean_above(const Tally& base) const {
  const auto [variance, rounds] = spread_from(base);
  return around(average() - base.average(), variance, rounds);
}

Estimate Tally::rate_above(const Tally& base) const {
  const auto [variance, rounds] = spread_from(base);
  // As in rate(): the next round may be the first in which the two differ.
  const Estimate open =
      around(average() - base.average(), variance + (1 / std::max(rounds * rounds, 1.0)), rounds);
  return {open.value, std::max(open.low, -1.0), std::min(open.high, 1.0)};
}

}  // namespace elsewhen
