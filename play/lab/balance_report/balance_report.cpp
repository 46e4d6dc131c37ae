#include "elsewhen/balance_report.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/balance.h"

namespace elsewhen {
namespace {

/// Something that is measured in every match, and compared between variants.
struct Measure {
  enum class Kind : std::uint8_t { seat, set, bot, draws, turns, stat };

  Kind kind = Kind::seat;
  std::size_t order = 0;
  Text name{};

  friend std::strong_ordering operator<=>(const Measure&, const Measure&) = default;
};

using Kind = Measure::Kind;
using Measures = std::map<Measure, Tally>;

constexpr auto kind_names =
    std::to_array<std::string_view>({"seat", "set", "bot", "draws", "turns", "stat"});

double one_if(bool truth) {
  return truth ? 1 : 0;
}

std::optional<double> number_in(const SqlCell& cell) {
  if (const auto* integer = std::get_if<std::int64_t>(&cell)) {
    return static_cast<double>(*integer);
  }
  const auto* real = std::get_if<double>(&cell);
  return real != nullptr ? std::optional(*real) : std::nullopt;
}

void measure(Measures& measures, const Study& study, const MatchResult& match) {
  const auto add = [&](const Measure& what, double value) {
    measures[what].add(match.round, value);
  };
  for (std::size_t index = 0; index < match.seats.size(); ++index) {
    const MatchResult::Seat& seat = match.seats[index];
    add({Kind::seat, index, study.variants[match.variant].seats[index]}, one_if(seat.won));
    add({Kind::bot, 0, seat.bot}, one_if(seat.won));
    if (!seat.set.empty()) {
      add({Kind::set, 0, seat.set}, one_if(seat.won));
    }
  }
  if (!match.seats.empty()) {
    add({Kind::draws}, one_if(match.ending == Ending::draw));
  }
  add({Kind::turns}, static_cast<double>(match.turns));
  std::map<std::size_t, double> last;
  for (const MatchResult::Sample& sample : match.samples) {
    if (const std::optional<double> number = number_in(sample.value)) {
      last[sample.stat] = *number;
    }
  }
  for (const auto& [stat, value] : last) {
    add({Kind::stat, stat, study.stats[stat]}, value);
  }
}

Rate rate_of(std::string name, const Tally& tally) {
  return {std::move(name), std::llround(tally.sum()), std::llround(tally.count()), tally.rate()};
}

/// Sorts them by value. There must be at least one.
Quantiles quantiles_of(std::vector<Outlier>& values) {
  std::ranges::stable_sort(values, {}, &Outlier::value);
  const auto at = [&values](double share) {
    const double place = std::round(share * static_cast<double>(values.size() - 1));
    return values[static_cast<std::size_t>(place)].value;
  };
  return {at(0), at(0.05), at(0.25), at(0.5), at(0.75), at(0.95), at(1)};
}

Lengths lengths_of(std::vector<Outlier>& turns, const Tally& tally) {
  constexpr std::int64_t most_bins = 48;
  constexpr std::ptrdiff_t most_outliers = 3;
  Lengths lengths{.mean = tally.mean(), .spread = quantiles_of(turns)};
  const std::int64_t least = std::llround(lengths.spread.least);
  const std::int64_t most = std::llround(lengths.spread.most);
  const std::int64_t width = ((most - least) / most_bins) + 1;
  for (std::int64_t from = least; from <= most; from += width) {
    lengths.bins.push_back({.from = from, .to = from + width - 1});
  }
  for (const Outlier& match : turns) {
    const std::int64_t index = (std::llround(match.value) - least) / width;
    Lengths::Bin& bin = lengths.bins[static_cast<std::size_t>(index)];
    bin.example = bin.matches++ == 0 ? match.match : bin.example;
  }
  const std::ptrdiff_t count = std::min(most_outliers, (std::ssize(turns) + 1) / 2);
  lengths.shortest.assign(turns.begin(), turns.begin() + count);
  lengths.longest.assign(turns.rbegin(), turns.rbegin() + count);
  return lengths;
}

/// The sums of one variant's matches.
class Ledger {
public:
  Ledger(const Study& study, const Variant& variant)
      : study_(&study), variant_(&variant), samples_(study.stats.size()) {}

  void add(const MatchResult& match) {
    measure(measures_, *study_, match);
    losses_.add(match.round, one_if(match.ending == Ending::loss));
    cut_off_.add(match.round, one_if(match.ending == Ending::cut_off));
    turns_.push_back({match.number, static_cast<double>(match.turns)});
    for (const MatchResult::Seat& seat : match.seats) {
      forfeits_[seat.bot].add(match.round, one_if(seat.forfeited));
    }
    add_matchup(match);
    add_uses(match);
    for (const MatchResult::Sample& sample : match.samples) {
      if (const std::optional<double> number = number_in(sample.value)) {
        samples_[sample.stat][sample.turn].push_back({match.number, *number});
      }
    }
  }

  VariantReport report() {
    VariantReport report{.name = variant_->name,
                         .is_simulation = variant_->seats.empty(),
                         .played = std::ssize(turns_)};
    if (turns_.empty()) {
      return report;
    }
    report.seats = rates_of(Kind::seat);
    report.sets = rates_of(Kind::set);
    report.bots = rates_of(Kind::bot);
    for (const Rate& seat : report.seats) {
      report.fair_share += seat.estimate.value / static_cast<double>(report.seats.size());
    }
    for (const auto& [sets, tally] : matchups_) {
      report.matchups.push_back(
          rate_of(fmt::format("{} against {}", sets.first.view(), sets.second.view()), tally));
    }
    for (const auto& [bot, tally] : forfeits_) {
      if (tally.sum() > 0) {
        report.forfeits.push_back(rate_of(bot, tally));
      }
    }
    report.draws = rate_of("draws", measures_[{Kind::draws}]);
    report.losses = rate_of("all lose", losses_);
    report.cut_off = rate_of("cut off", cut_off_);
    report.lengths = lengths_of(turns_, measures_[{Kind::turns}]);
    report.uses = uses();
    for (std::size_t stat = 0; stat < samples_.size(); ++stat) {
      report.stats.push_back(spread_of(stat));
    }
    return report;
  }

private:
  struct Uses {
    double times = 0;
    double matches = 0;
    std::int64_t last_match = 0;
    Tally wins;
  };

  void add_matchup(const MatchResult& match) {
    if (match.seats.size() != 2) {
      return;
    }
    const auto& [first, second] = std::ranges::minmax(
        match.seats[0], match.seats[1], {}, [](const auto& seat) { return Text(seat.set); });
    if (!first.set.empty() && first.set != second.set) {
      matchups_[{first.set, second.set}].add(match.round, one_if(first.won));
    }
  }

  void add_uses(const MatchResult& match) {
    for (const MatchResult::Use& use : match.uses) {
      Uses& uses = uses_[{use.is_piece, use.name}];
      uses.times += static_cast<double>(use.times);
      uses.matches += one_if(std::exchange(uses.last_match, match.number) != match.number);
      if (use.seat > 0) {
        uses.wins.add(match.round, one_if(match.seats[static_cast<std::size_t>(use.seat - 1)].won));
      }
    }
  }

  std::vector<Rate> rates_of(Kind kind) const {
    std::vector<Rate> rates;
    for (const auto& [what, tally] : measures_) {
      if (what.kind == kind) {
        rates.push_back(rate_of(what.name.str(), tally));
      }
    }
    return rates;
  }

  std::vector<Usage> uses() const {
    const auto played = static_cast<double>(turns_.size());
    std::vector<Usage> all;
    all.reserve(uses_.size());
    for (const auto& [what, uses] : uses_) {
      all.push_back({what.first, uses.times / played, uses.matches / played,
                     rate_of(what.second, uses.wins)});
    }
    std::ranges::stable_sort(all, std::greater(),
                             [](const Usage& use) { return std::pair(use.is_piece, use.times); });
    return all;
  }

  StatSpread spread_of(std::size_t stat) {
    const std::string& name = study_->stats[stat];
    StatSpread spread{.name = name, .last = measures_[{Kind::stat, stat, name}].mean()};
    for (auto& [turn, values] : samples_[stat]) {
      const Quantiles quantiles = quantiles_of(values);
      double sum = 0;
      for (const Outlier& each : values) {
        sum += each.value;
      }
      spread.turns.push_back({turn, std::ssize(values), sum / static_cast<double>(values.size()),
                              quantiles, values.front().match, values.back().match});
    }
    return spread;
  }

  const Study* study_;
  const Variant* variant_;
  Measures measures_;
  Tally losses_;
  Tally cut_off_;
  std::vector<Outlier> turns_;
  std::map<std::string, Tally> forfeits_;
  std::map<std::pair<Text, Text>, Tally> matchups_;
  std::map<std::pair<bool, std::string>, Uses> uses_;
  /// By stat, then turn.
  std::vector<std::map<std::int64_t, std::vector<Outlier>>> samples_;
};

/// The measures of one variant and of the first, over the pairs that both have.
struct PairedMeasures {
  Measures before;
  Measures after;

  void list(std::size_t variant, std::vector<PairedDifference>& out) const {
    const bool has_one_bot = std::ranges::count(after, Kind::bot, [](const auto& entry) {
                               return entry.first.kind;
                             }) == 1;
    for (const auto& [what, tally] : after) {
      const auto base = before.find(what);
      if (base == before.end() || (what.kind == Kind::bot && has_one_bot)) {
        continue;
      }
      PairedDifference& difference = out.emplace_back(
          PairedDifference{variant, kind_names.at(static_cast<std::size_t>(what.kind)),
                           what.name.str(), base->second.mean().value, tally.mean().value});
      difference.change =
          difference.is_rate() ? tally.rate_above(base->second) : tally.mean_above(base->second);
    }
  }
};

}  // namespace

BalanceReport report_on(const ResultsFile& results) {
  const Study& study = results.study();
  BalanceReport report{.file = results.path(),
                       .game = study.variants.front().rules.name,
                       .start = study.position ? study.position->moment : "",
                       .seed = study.seed,
                       .turns = study.turns,
                       .players = study.players,
                       .shard = study.shard,
                       .due = matches_due(study)};
  std::vector<Ledger> ledgers;
  ledgers.reserve(study.variants.size());
  for (const Variant& variant : study.variants) {
    ledgers.emplace_back(study, variant);
  }
  std::vector<PairedMeasures> comparisons(study.variants.size());
  MatchResult base;
  results.read_all([&](const MatchResult& match) {
    ++report.stored;
    if (match.ending == Ending::failed) {
      report.failures.push_back(
          {match.number, match.seed, match.error, command_to_reproduce(results, match.number)});
      return;
    }
    ledgers[match.variant].add(match);
    if (match.variant == 0 && ledgers.size() > 1) {
      base = match;
    } else if (match.variant > 0 && base.pair == match.pair) {
      measure(comparisons[match.variant].before, study, base);
      measure(comparisons[match.variant].after, study, match);
    }
  });
  for (std::size_t variant = 0; variant < ledgers.size(); ++variant) {
    report.variants.push_back(ledgers[variant].report());
    comparisons[variant].list(variant, report.differences);
  }
  if (study.players.empty()) {
    std::ranges::transform(report.variants.front().bots, std::back_inserter(report.players),
                           &Rate::name);
  }
  return report;
}

}  // namespace elsewhen
