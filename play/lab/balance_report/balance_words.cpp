#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "elsewhen/balance_report.h"

/// A report in words.

namespace elsewhen {
namespace {

std::string count_text(std::int64_t count) {
  return number_text(static_cast<double>(count));
}

std::string matches_text(std::int64_t count) {
  return count_text(count) + (count == 1 ? " match" : " matches");
}

std::string signed_text(double number, bool is_rate) {
  const std::string text = is_rate ? fmt::format("{:.1f}", number * 100) : number_text(number);
  return number > 0 ? "+" + text : text;
}

void add_caveats(const VariantReport& variant, const std::string& lead, std::int64_t turns,
                 std::vector<std::string>& sentences) {
  if (const std::int64_t count = variant.cut_off.hits; count > 0) {
    sentences.push_back(
        fmt::format("{}{} had no result after {} turns and {} cut off: neither won nor drawn.",
                    lead, matches_text(count), count_text(turns), count == 1 ? "was" : "were"));
  }
  for (const Rate& bot : variant.forfeits) {
    sentences.push_back(fmt::format("{}{} forfeited {} of its {} seats.", lead, bot.name,
                                    count_text(bot.hits), count_text(bot.trials)));
  }
  for (const StatSpread& stat : variant.stats) {
    if (stat.turns.empty()) {
      sentences.push_back(
          fmt::format("{}'{}' was never a number, so it has no spread.", lead, stat.name));
    } else if (stat.name.find('.') == std::string::npos &&
               std::ranges::all_of(stat.turns,
                                   [](const auto& at) { return at.spread.most == 0; })) {
      sentences.push_back(
          fmt::format("{}There never was anything of the type '{}'. For a stat, "
                      "keep ENTITY.KEY or TYPE.KEY.",
                      lead, stat.name));
    }
  }
}

}  // namespace

std::string percent_text(double rate) {
  return fmt::format("{:.1f}%", rate * 100);
}

std::string number_text(double number) {
  const double size = std::abs(number);
  if (size == 0) {
    return "0";
  }
  if (size < 999.95 || size >= 1e15) {
    return fmt::format("{:.4g}", number);
  }
  return fmt::format("{}{}", number < 0 ? "-" : "", fmt::group_digits(std::llrint(size)));
}

std::string times_text(const Usage& use) {
  return use.times < 100 ? fmt::format("{:.2f}", use.times) : number_text(std::round(use.times));
}

std::string interval_text(const Estimate& estimate, bool is_rate) {
  if (is_rate) {
    return fmt::format("{:.1f} to {}", estimate.low * 100, percent_text(estimate.high));
  }
  return std::isfinite(estimate.low)
             ? fmt::format("{} to {}", number_text(estimate.low), number_text(estimate.high))
             : "too few to tell";
}

std::string headline(const BalanceReport& report) {
  std::string text = fmt::format("{} of {}", matches_text(report.stored), report.game);
  if (!report.start.empty()) {
    text += " from " + report.start;
  }
  if (report.variants.size() > 1) {
    text += fmt::format(" in {} variants", report.variants.size());
  }
  if (report.variants.front().is_simulation) {
    text += fmt::format(", of up to {} turns", count_text(report.turns));
  } else if (!report.players.empty()) {
    text += fmt::format(", played by {}", fmt::join(report.players, ", "));
  }
  return fmt::format("{}, with seed {}.", text, report.seed);
}

std::vector<std::string> caveats(const BalanceReport& report) {
  std::vector<std::string> sentences;
  if (report.shard.count > 1) {
    sentences.push_back(fmt::format("This is only shard {}/{}: merge it with the others.",
                                    report.shard.number, report.shard.count));
  }
  if (report.stored < report.due) {
    sentences.push_back(fmt::format("The run is unfinished: it has {} of {}.",
                                    count_text(report.stored), matches_text(report.due)));
  }
  if (!report.failures.empty()) {
    sentences.push_back(fmt::format("{} failed, and the figures are those of the others.",
                                    matches_text(std::ssize(report.failures))));
  }
  for (const VariantReport& variant : report.variants) {
    add_caveats(variant, report.variants.size() > 1 ? variant.name + ": " : "", report.turns,
                sentences);
  }
  return sentences;
}

std::string subject_text(const PairedDifference& difference) {
  if (difference.name.empty()) {
    return std::string(difference.kind);
  }
  return difference.is_rate() ? fmt::format("{} {} wins", difference.kind, difference.name)
                              : "last " + difference.name;
}

std::string change_text(const PairedDifference& difference) {
  const bool is_rate = difference.is_rate();
  const auto& [value, low, high] = difference.change;
  const std::string interval = std::isfinite(low)
                                   ? signed_text(low, is_rate) + " to " + signed_text(high, is_rate)
                                   : "too few to tell";
  return fmt::format("{}{} ({})", signed_text(value, is_rate), is_rate ? " points" : "", interval);
}

}  // namespace elsewhen
