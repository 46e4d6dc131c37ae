#include "elsewhen/balance_charts.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/utf8.h"

namespace elsewhen {
namespace {

using Shape = ChartMark::Shape;
using Ink = ChartMark::Ink;

constexpr double row_height = 24;
constexpr double axis_height = 26;
constexpr double plot_height = 170;
constexpr double plot_left = 60;
constexpr double plot_top = 10;
constexpr double plot_bottom = plot_top + plot_height;

/// From values to pixels.
struct Scale {
  double low = 0;
  double high = 1;
  double start = 0;
  double end = 1;

  double operator()(double value) const {
    const double share = high > low ? (std::clamp(value, low, high) - low) / (high - low) : 0.5;
    return start + (share * (end - start));
  }

  /// Round values, at least that many pixels and that much apart.
  std::vector<double> ticks(double pixels, double finest = 0) const {
    const double rough = std::max((high - low) * pixels / std::abs(end - start), finest);
    if (!std::isnormal(rough)) {
      return {low};
    }
    double step = std::pow(10, std::floor(std::log10(rough)));
    for (const double factor : {2.0, 2.5, 2.0}) {
      step *= step < rough ? factor : 1;
    }
    std::vector<double> values;
    constexpr int most = 50;
    const double first = std::ceil(low / step);
    for (int index = 0; index < most && (first + index) * step <= high + (step / 1e6); ++index) {
      values.push_back((first + index) * step);
    }
    return values;
  }
};

/// A row of a chart of intervals.
struct Interval {
  std::string label;
  std::optional<Estimate> estimate;
  std::vector<std::string> cells;
  bool stands_out = false;
};

struct Column {
  std::string heading;
  double width = 0;
};

std::string shortened(const std::string& text, std::size_t characters) {
  for (std::size_t index = 0; index < text.size(); ++index) {
    if (starts_character(text[index]) && characters-- == 0) {
      return text.substr(0, index) + "…";
    }
  }
  return text;
}

Interval interval_of(const Rate& rate, std::optional<double> fair_share) {
  return {rate.name,
          rate.estimate,
          {percent_text(rate.estimate.value), interval_text(rate.estimate, true),
           number_text(static_cast<double>(rate.trials))},
          fair_share && !rate.estimate.covers(*fair_share)};
}

class ChartLayout {
public:
  explicit ChartLayout(double width) : width_(std::max(width, narrowest_chart)) {}

  void draw_differences(const BalanceReport& report, std::size_t variant) {
    std::vector<Interval> rows;
    double reach = 0.05;
    for (const PairedDifference& each : report.differences) {
      if (each.variant != variant) {
        continue;
      }
      rows.push_back({subject_text(each),
                      each.is_rate() ? std::optional(each.change) : std::nullopt,
                      {change_text(each), each.is_within_noise() ? "within noise" : "beyond noise"},
                      !each.is_within_noise()});
      reach = each.is_rate() ? std::max({reach, -each.change.low, each.change.high}) : reach;
    }
    part_ = "Differences";
    draw_intervals(
        report.variants[variant].name + ", compared with " + report.variants.front().name,
        "Each match is paired with one of the same seed, sets and bots.", rows,
        {{"change (95% interval)", 210}, {"", 100}}, {-reach, reach}, 0);
  }

  void draw_variant(const VariantReport& variant, std::string part) {
    part_ = std::move(part);
    if (variant.played == 0) {
      return;
    }
    if (!variant.is_simulation) {
      draw_wins(variant);
    }
    if (!variant.is_simulation || variant.lengths.bins.size() > 1) {
      draw_lengths(variant.lengths);
    }
    for (const StatSpread& stat : variant.stats) {
      draw_stat(stat);
    }
    for (const bool pieces : {true, false}) {
      draw_uses(variant, pieces);
    }
  }

  std::vector<BalanceChart> take() { return std::move(charts_); }

private:
  void add(ChartMark mark) { charts_.back().marks.push_back(std::move(mark)); }

  void draw_row(const Interval& row, double y, const Scale& x, const std::vector<Column>& columns) {
    constexpr std::size_t longest_label = 22;
    add({Shape::text_from, Ink::text, {{0, y}}, shortened(row.label, longest_label)});
    if (const std::optional<Estimate>& estimate = row.estimate) {
      const Ink ink = row.stands_out ? Ink::alert : Ink::accent;
      add({Shape::line, ink, {{x(estimate->low), y}, {x(estimate->high), y}}});
      add({Shape::dot, ink, {{x(estimate->value), y}}, row.label + ": " + row.cells.front()});
    }
    double right = x.end;
    for (std::size_t index = 0; index < row.cells.size(); ++index) {
      right += columns[index].width;
      add({Shape::text_to, index == 0 ? Ink::text : Ink::faint, {{right, y}}, row.cells[index]});
    }
  }

  void draw_intervals(std::string title, std::string note, const std::vector<Interval>& rows,
                      const std::vector<Column>& columns, Scale x, std::optional<double> mark) {
    if (rows.empty()) {
      return;
    }
    const double bottom = row_height * static_cast<double>(rows.size() + 1);
    charts_.push_back({part_, std::move(title), std::move(note), bottom + 4});
    x.start = std::min(width_ / 4, 180.0);
    x.end = width_ - 1;
    for (const Column& column : columns) {
      x.end -= column.width;
    }
    double right = x.end;
    for (const Column& column : columns) {
      right += column.width;
      add({Shape::text_to, Ink::faint, {{right, row_height / 2}}, column.heading});
    }
    if (std::ranges::any_of(rows, [](const Interval& row) { return row.estimate.has_value(); })) {
      for (const double tick : x.ticks(48)) {
        add({Shape::line, Ink::grid, {{x(tick), row_height}, {x(tick), bottom}}});
        add({Shape::text_at,
             Ink::faint,
             {{x(tick), row_height / 2}},
             number_text(tick * 100) + "%"});
      }
      if (mark) {
        add({Shape::line, Ink::faint, {{x(*mark), row_height}, {x(*mark), bottom}}});
      }
    }
    for (std::size_t index = 0; index < rows.size(); ++index) {
      draw_row(rows[index], row_height * (static_cast<double>(index) + 1.5), x, columns);
    }
  }

  void draw_rates(std::string title, std::string note, const std::vector<Rate>& rates,
                  std::optional<double> fair_share) {
    std::vector<Interval> rows;
    rows.reserve(rates.size());
    for (const Rate& rate : rates) {
      rows.push_back(interval_of(rate, fair_share));
    }
    draw_intervals(std::move(title), std::move(note), rows,
                   {{"rate", 72}, {"95% interval", 120}, {"out of", 76}}, {}, fair_share);
  }

  void draw_wins(const VariantReport& variant) {
    draw_rates(
        "Wins by seat",
        fmt::format("The stronger line is an even share of the wins, {}. A rate whose interval "
                    "misses it is marked in another colour.",
                    percent_text(variant.fair_share)),
        variant.seats, variant.fair_share);
    draw_rates("Wins by set", "", variant.sets, variant.fair_share);
    draw_rates("Set against set", "How often the first wins.", variant.matchups,
               variant.fair_share);
    if (variant.bots.size() > 1) {
      draw_rates("Wins by bot", "For each seat that it took.", variant.bots, variant.fair_share);
    }
    std::vector<Rate> others{variant.draws};
    std::ranges::copy_if(std::vector{variant.losses, variant.cut_off}, std::back_inserter(others),
                         [](const Rate& rate) { return rate.hits > 0; });
    draw_rates("Without a winner", "", others, std::nullopt);
  }

  void draw_uses(const VariantReport& variant, bool pieces) {
    std::vector<Interval> rows;
    for (const Usage& use : variant.uses) {
      if (use.is_piece != pieces) {
        continue;
      }
      Interval& row = rows.emplace_back(interval_of(use.wins, variant.fair_share));
      row.cells.back() = percent_text(use.share);
      row.cells.push_back(times_text(use));
      if (use.wins.trials == 0) {
        row = {row.label, std::nullopt, {"", "", row.cells[2], row.cells[3]}};
      }
    }
    const bool wins = !variant.is_simulation;
    draw_intervals(
        pieces ? "Pieces" : "Cards",
        wins ? "How often a player who used it won, the matches with it, and its uses in a match."
             : "The matches in which it changed something, and how often in a match.",
        rows,
        {{wins ? "wins" : "", 68},
         {wins ? "95% interval" : "", 112},
         {"used in", 64},
         {"times", 64}},
        {}, variant.fair_share);
  }

  void draw_axes(const Scale& x, const Scale& y, double finest) {
    for (const double tick : y.ticks(30, finest)) {
      add({Shape::line, Ink::grid, {{plot_left, y(tick)}, {x.end, y(tick)}}});
      add({Shape::text_to, Ink::faint, {{plot_left - 8, y(tick)}}, number_text(tick)});
    }
    for (const double tick : x.ticks(56, 1)) {
      add({Shape::text_at,
           Ink::faint,
           {{x(tick), plot_bottom + (axis_height / 2)}},
           number_text(tick)});
    }
  }

  void draw_lengths(const Lengths& lengths) {
    const double below = plot_bottom + axis_height + 6;
    charts_.push_back(
        {part_, "Length in turns",
         fmt::format("The mean is {} ({}), and the median {}. Nine matches in ten last {} to {}. "
                     "The dots are the shortest and the longest.",
                     number_text(lengths.mean.value), interval_text(lengths.mean, false),
                     number_text(lengths.spread.median), number_text(lengths.spread.p5),
                     number_text(lengths.spread.p95)),
         below + 30});
    const auto edge = [](std::int64_t turn) { return static_cast<double>(turn) - 0.5; };
    const Scale x{edge(lengths.bins.front().from), edge(lengths.bins.back().to + 1), plot_left,
                  width_ - 16};
    const auto tallest = std::ranges::max(lengths.bins, {}, &Lengths::Bin::matches).matches;
    const Scale y{0, static_cast<double>(tallest), plot_bottom, plot_top};
    draw_axes(x, y, 1);
    for (const Lengths::Bin& bin : lengths.bins) {
      if (bin.matches == 0) {
        continue;
      }
      const double left = x(edge(bin.from)) + 1;
      const double right = x(edge(bin.to + 1)) - 1;
      const double top = std::min(y(static_cast<double>(bin.matches)), plot_bottom - 3);
      add({Shape::area,
           Ink::tint,
           {{left, plot_bottom}, {left, top}, {right, top}, {right, plot_bottom}},
           fmt::format("{} of {}{} turns, such as match {}",
                       number_text(static_cast<double>(bin.matches)), bin.from,
                       bin.to > bin.from ? fmt::format(" to {}", bin.to) : "", bin.example),
           bin.example});
    }
    for (const std::vector<Outlier>* outliers : {&lengths.shortest, &lengths.longest}) {
      double down = below;
      for (const Outlier& outlier : *outliers) {
        add({Shape::dot,
             Ink::alert,
             {{x(outlier.value), down}},
             fmt::format("Match {}: {} turns", outlier.match, number_text(outlier.value)),
             outlier.match});
        down += 10;
      }
    }
  }

  void draw_stat(const StatSpread& stat) {
    using AtTurn = StatSpread::AtTurn;
    if (stat.turns.empty()) {
      return;
    }
    charts_.push_back(
        {part_, stat.name + " by turn",
         fmt::format("The line is the median, the bands hold half and nine tenths of the matches, "
                     "and the dots are extremes. The last value is {} on average ({}).",
                     number_text(stat.last.value), interval_text(stat.last, false)),
         plot_bottom + axis_height});
    const AtTurn lowest =
        std::ranges::min(stat.turns, {}, [](const AtTurn& at) { return at.spread.least; });
    const AtTurn highest =
        std::ranges::max(stat.turns, {}, [](const AtTurn& at) { return at.spread.most; });
    const Scale x{static_cast<double>(stat.turns.front().turn),
                  static_cast<double>(stat.turns.back().turn), plot_left, width_ - 16};
    const Scale y{lowest.spread.least, highest.spread.most, plot_bottom, plot_top};
    draw_axes(x, y, 0);

    // There is no use in more points than pixels.
    const std::size_t stride = (stat.turns.size() / static_cast<std::size_t>(width_)) + 1;
    const auto course = [&](double Quantiles::*part) {
      std::vector<ChartPoint> points;
      for (std::size_t index = 0; index < stat.turns.size() + stride - 1; index += stride) {
        const AtTurn& at = stat.turns[std::min(index, stat.turns.size() - 1)];
        points.push_back({x(static_cast<double>(at.turn)), y(at.spread.*part)});
      }
      return points;
    };
    const auto band = [&](Ink ink, double Quantiles::*from, double Quantiles::*to) {
      std::vector<ChartPoint> outline = course(from);
      std::ranges::reverse_copy(course(to), std::back_inserter(outline));
      add({Shape::area, ink, std::move(outline)});
    };
    band(Ink::wash, &Quantiles::p5, &Quantiles::p95);
    band(Ink::tint, &Quantiles::p25, &Quantiles::p75);
    add({Shape::line, Ink::accent, course(&Quantiles::median)});
    const auto dot = [&](const AtTurn& at, double value, std::int64_t match) {
      if (at.spread.least < at.spread.most) {
        add({Shape::dot,
             Ink::alert,
             {{x(static_cast<double>(at.turn)), y(value)}},
             fmt::format("Match {}: {} is {} in turn {}", match, stat.name, number_text(value),
                         at.turn),
             match});
      }
    };
    const AtTurn& last = stat.turns.back();
    dot(last, last.spread.least, last.lowest);
    dot(last, last.spread.most, last.highest);
    if (lowest.spread.least < last.spread.least) {
      dot(lowest, lowest.spread.least, lowest.lowest);
    }
    if (highest.spread.most > last.spread.most) {
      dot(highest, highest.spread.most, highest.highest);
    }
  }

  double width_;
  std::string part_;
  std::vector<BalanceChart> charts_;
};

}  // namespace

std::vector<BalanceChart> charts_of(const BalanceReport& report, double width) {
  ChartLayout layout(width);
  for (std::size_t variant = 1; variant < report.variants.size(); ++variant) {
    layout.draw_differences(report, variant);
  }
  for (const VariantReport& variant : report.variants) {
    layout.draw_variant(variant, report.variants.size() > 1 ? variant.name : "");
  }
  return layout.take();
}

}  // namespace elsewhen
