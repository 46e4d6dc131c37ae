#include "balance_output.h"

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/core.h>

#include "display/wording.h"

namespace elsewhen::cli {
namespace {

void print_section(Console& console, const std::vector<std::string>& headings,
                   std::vector<Row> rows) {
  if (rows.empty()) {
    return;
  }
  rows.insert(rows.begin(), heading_row(headings, styles::strong));
  console.print();
  console.print_table(rows);
}

void print_rates(Console& console, const std::string& what, const std::string& measure,
                 const std::vector<Rate>& rates, std::optional<double> fair_share) {
  std::vector<Row> rows;
  for (const auto& [name, hits, trials, estimate] : rates) {
    rows.push_back({Line(name, styles::name), flush_right(percent_text(estimate.value), 6),
                    interval_text(estimate, true),
                    Line(fmt::format("{} of {}", hits, trials), styles::faint)});
    if (fair_share && !estimate.covers(*fair_share)) {
      rows.back().emplace_back(
          estimate.value > *fair_share ? "above an even share" : "below an even share",
          styles::marked);
    }
  }
  print_section(console, {what, measure, "95% interval"}, std::move(rows));
}

void print_wins(const VariantReport& variant, Console& console) {
  print_rates(console, "seat", "  wins", variant.seats, variant.fair_share);
  print_rates(console, "set", "  wins", variant.sets, variant.fair_share);
  print_rates(console, "sets", "  wins", variant.matchups, variant.fair_share);
  if (variant.bots.size() > 1) {
    print_rates(console, "bot", "  wins", variant.bots, variant.fair_share);
  }
  std::vector<Rate> others{variant.draws};
  std::ranges::copy_if(std::vector{variant.losses, variant.cut_off}, std::back_inserter(others),
                       [](const Rate& rate) { return rate.hits > 0; });
  print_rates(console, "no winner", " share", others, std::nullopt);
}

void print_lengths(const Lengths& lengths, Console& console) {
  const Quantiles& spread = lengths.spread;
  console.print();
  console.print(Line("turns", styles::strong)
                    .add(fmt::format("  mean {} ({}), median {}, nine in ten from {} to {}",
                                     number_text(lengths.mean.value),
                                     interval_text(lengths.mean, false), number_text(spread.median),
                                     number_text(spread.p5), number_text(spread.p95))));
  console.print(fmt::format("       shortest {} (match {}), longest {} (match {})",
                            number_text(spread.least), lengths.shortest.front().match,
                            number_text(spread.most), lengths.longest.front().match));
}

void print_stat(const StatSpread& stat, Console& console) {
  constexpr std::size_t steps = 5;
  std::set<std::size_t> shown;
  for (std::size_t step = 0; step <= steps && !stat.turns.empty(); ++step) {
    shown.insert((stat.turns.size() - 1) * step / steps);
  }
  std::vector<Row> rows;
  for (const std::size_t index : shown) {
    const StatSpread::AtTurn& at = stat.turns[index];
    rows.push_back({fmt::format("turn {}", at.turn), number_text(at.mean),
                    number_text(at.spread.median),
                    interval_text({0, at.spread.p5, at.spread.p95}, false),
                    fmt::format("{} (match {})", number_text(at.spread.least), at.lowest),
                    fmt::format("{} (match {})", number_text(at.spread.most), at.highest)});
  }
  print_section(console, {stat.name, "mean", "median", "nine in ten", "least", "most"},
                std::move(rows));
}

void print_uses(const VariantReport& variant, bool pieces, Console& console) {
  std::vector<Row> rows;
  for (const Usage& use : variant.uses) {
    if (use.is_piece != pieces) {
      continue;
    }
    rows.push_back({Line(use.wins.name, styles::name), flush_right(percent_text(use.share), 7),
                    flush_right(times_text(use), 13)});
    if (use.wins.trials > 0) {
      rows.back().push_back(flush_right(percent_text(use.wins.estimate.value), 9));
      rows.back().emplace_back(interval_text(use.wins.estimate, true));
    }
  }
  std::vector<std::string> headings{pieces ? "piece" : "card", "used in", "times a match"};
  if (!variant.is_simulation) {
    headings.insert(headings.end(), {"user wins", "95% interval"});
  }
  print_section(console, headings, std::move(rows));
}

void print_variant(const VariantReport& variant, Console& console) {
  if (variant.played == 0) {
    return;
  }
  if (!variant.is_simulation) {
    print_wins(variant, console);
  }
  if (!variant.is_simulation || variant.lengths.bins.size() > 1) {
    print_lengths(variant.lengths, console);
  }
  for (const StatSpread& stat : variant.stats) {
    print_stat(stat, console);
  }
  for (const bool pieces : {true, false}) {
    print_uses(variant, pieces, console);
  }
}

void print_changes(const BalanceReport& report, std::size_t variant, Console& console) {
  std::vector<Row> rows;
  for (const PairedDifference& each : report.differences) {
    if (each.variant == variant) {
      const auto text = each.is_rate() ? percent_text : number_text;
      rows.push_back({subject_text(each), text(each.before), text(each.after), change_text(each),
                      each.is_within_noise() ? Line("within noise", styles::faint)
                                             : Line("beyond noise", styles::marked)});
    }
  }
  print_section(console,
                {"paired difference", report.variants.front().name, report.variants[variant].name,
                 "change (95% interval)"},
                std::move(rows));
}

void print_failures(const BalanceReport& report, Console& console) {
  constexpr std::size_t most = 10;
  for (std::size_t index = 0; index < std::min(report.failures.size(), most); ++index) {
    const FailedMatch& failure = report.failures[index];
    console.print();
    console.print(Line(fmt::format("Match {} failed", failure.match), styles::bad)
                      .add(fmt::format(", with seed {}:", failure.seed)));
    print_indented(console, failure.error);
    console.print("To reproduce it:");
    console.print("  " + failure.command);
  }
  if (report.failures.size() > most) {
    console.print();
    console.print(fmt::format("The view failures and --json have all {}.", report.failures.size()));
  }
}

Json bounded(double number) {
  return std::isfinite(number) ? Json::real(number) : Json();
}

Json::Fields estimate_fields(const std::string& name, const Estimate& estimate) {
  return {{name, bounded(estimate.value)},
          {"low", bounded(estimate.low)},
          {"high", bounded(estimate.high)}};
}

Json::Fields rate_fields(const Rate& rate) {
  return Json::Fields{{"count", rate.hits}, {"of", rate.trials}} +
         estimate_fields("rate", rate.estimate);
}

Json rate_json(const Rate& rate) {
  return Json::object(Json::Fields{{"name", rate.name}} + rate_fields(rate));
}

Json::Fields quantile_fields(const Quantiles& spread) {
  return {{"least", bounded(spread.least)}, {"p5", bounded(spread.p5)},
          {"p25", bounded(spread.p25)},     {"median", bounded(spread.median)},
          {"p75", bounded(spread.p75)},     {"p95", bounded(spread.p95)},
          {"most", bounded(spread.most)}};
}

Json lengths_json(const Lengths& lengths) {
  const auto bin = [](const Lengths::Bin& each) {
    return Json::object({{"from", each.from}, {"to", each.to}, {"matches", each.matches}});
  };
  const auto match = [](const Outlier& each) { return each.match; };
  return Json::object(estimate_fields("mean", lengths.mean) + quantile_fields(lengths.spread) +
                      Json::Fields{{"bins", Json::array(lengths.bins, bin)},
                                   {"shortest", Json::array(lengths.shortest, match)},
                                   {"longest", Json::array(lengths.longest, match)}});
}

Json use_json(const Usage& use) {
  return Json::object(
      {{"kind", use.is_piece ? "piece" : "card"},
       {"name", use.wins.name},
       {"used_in", bounded(use.share)},
       {"times", bounded(use.times)},
       {"wins", use.wins.trials > 0 ? Json::object(rate_fields(use.wins)) : Json()}});
}

Json stat_json(const StatSpread& stat) {
  const auto turn = [](const StatSpread::AtTurn& at) {
    return Json::object(
        Json::Fields{{"turn", at.turn}, {"matches", at.matches}, {"mean", bounded(at.mean)}} +
        quantile_fields(at.spread));
  };
  return Json::object(
      {{"name", stat.name},
       {"last", stat.turns.empty() ? Json() : Json::object(estimate_fields("mean", stat.last))},
       {"turns", Json::array(stat.turns, turn)}});
}

Json variant_json(const VariantReport& variant) {
  return Json::object({{"name", variant.name},
                       {"matches", variant.played},
                       {"even_share", bounded(variant.fair_share)},
                       {"seats", Json::array(variant.seats, rate_json)},
                       {"sets", Json::array(variant.sets, rate_json)},
                       {"matchups", Json::array(variant.matchups, rate_json)},
                       {"bots", Json::array(variant.bots, rate_json)},
                       {"forfeits", Json::array(variant.forfeits, rate_json)},
                       {"draws", Json::object(rate_fields(variant.draws))},
                       {"losses", Json::object(rate_fields(variant.losses))},
                       {"cut_off", Json::object(rate_fields(variant.cut_off))},
                       {"turns", variant.played > 0 ? lengths_json(variant.lengths) : Json()},
                       {"uses", Json::array(variant.uses, use_json)},
                       {"stats", Json::array(variant.stats, stat_json)}});
}

Json::Fields report_fields(const BalanceReport& report) {
  const auto difference = [&report](const PairedDifference& each) {
    return Json::object(Json::Fields{{"variant", report.variants[each.variant].name},
                                     {"kind", each.kind},
                                     {"name", Json::text_or_null(each.name)},
                                     {"before", bounded(each.before)},
                                     {"after", bounded(each.after)},
                                     {"within_noise", each.is_within_noise()}} +
                        estimate_fields("change", each.change));
  };
  const auto failure = [](const FailedMatch& each) {
    return Json::object({{"match", each.match},
                         {"seed", each.seed},
                         {"error", each.error},
                         {"command", each.command}});
  };
  return {{"file", report.file.string()},
          {"game", report.game},
          {"at", Json::text_or_null(report.start)},
          {"seed", report.seed},
          {"players", Json::array(report.players)},
          {"shard", report.shard.number},
          {"shards", report.shard.count},
          {"matches", report.stored},
          {"due", report.due},
          {"variants", Json::array(report.variants, variant_json)},
          {"differences", Json::array(report.differences, difference)},
          {"failures", Json::array(report.failures, failure)}};
}

}  // namespace

void print_balance(const BalanceReport& report, bool stopped, Console& console) {
  if (console.wants_json()) {
    console.document(report_fields(report) + Json::Fields{{"stopped", stopped}});
    return;
  }
  console.print(fmt::format("{}: {}", report.file.string(), headline(report)));
  // The tasks of a job write to one screen, and only their sum is worth reading.
  for (std::size_t index = 0; index < report.variants.size() && report.shard.count == 1; ++index) {
    if (report.variants.size() > 1) {
      console.print();
      console.print(Line(fmt::format("== {} ==", report.variants[index].name), styles::strong));
    }
    print_variant(report.variants[index], console);
    print_changes(report, index, console);
  }
  print_failures(report, console);
  const std::vector<std::string> sentences = caveats(report);
  if (!sentences.empty() && (report.shard.count == 1 || !report.failures.empty())) {
    console.print();
  }
  for (const std::string& sentence : sentences) {
    console.print(Line(sentence, styles::marked));
  }
}

}  // namespace elsewhen::cli
