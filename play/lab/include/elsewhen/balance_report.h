#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "elsewhen/estimate.h"
#include "elsewhen/results_file.h"

/// What the matches of a results file come to. Those that failed count in no figure.

namespace elsewhen {

/// How often something happened.
struct Rate {
  std::string name{};
  std::int64_t hits = 0;
  std::int64_t trials = 0;
  Estimate estimate{};
};

/// A match that stands out.
struct Outlier {
  std::int64_t match = 0;
  double value = 0;
};

struct Quantiles {
  double least = 0;
  double p5 = 0;
  double p25 = 0;
  double median = 0;
  double p75 = 0;
  double p95 = 0;
  double most = 0;
};

/// Of the number of turns.
struct Lengths {
  struct Bin {
    std::int64_t from = 0;
    std::int64_t to = 0;  ///< The last that it holds.
    std::int64_t matches = 0;
    std::int64_t example = 0;  ///< A match in it, or 0.
  };

  Estimate mean{};
  Quantiles spread{};
  std::vector<Bin> bins{};
  /// The few most extreme, and those first.
  std::vector<Outlier> shortest{};
  std::vector<Outlier> longest{};
};

/// Of a type of piece, or an action card.
struct Usage {
  bool is_piece = false;
  double times = 0;  ///< In the mean match.
  double share = 0;  ///< Of the matches in which it was used.
  Rate wins{};       ///< Of the players who used it. It has the name.
};

/// How one of the stats that were kept varies between matches, turn by turn.
struct StatSpread {
  struct AtTurn {
    std::int64_t turn = 0;
    std::int64_t matches = 0;
    double mean = 0;
    Quantiles spread{};
    std::int64_t lowest = 0;  ///< The matches at either end.
    std::int64_t highest = 0;
  };

  std::string name;
  std::vector<AtTurn> turns{};  ///< Empty if it never was a number.
  Estimate last{};              ///< The mean of its last value in each match.
};

struct VariantReport {
  std::string name;
  bool is_simulation = false;
  std::int64_t played = 0;
  double fair_share = 0;  ///< The win rate of all seats together.
  std::vector<Rate> seats{};
  std::vector<Rate> sets{};
  std::vector<Rate> matchups{};  ///< With two seats: how often one set beats another.
  std::vector<Rate> bots{};
  std::vector<Rate> forfeits{};  ///< Of the bots that did forfeit.
  Rate draws{};
  Rate losses{};  ///< Matches that all players lost.
  Rate cut_off{};
  Lengths lengths{};
  std::vector<Usage> uses{};  ///< Pieces first, and the most used first.
  std::vector<StatSpread> stats{};
};

/// How a variant differs from the first, over the pairs of matches that both have.
struct PairedDifference {
  std::size_t variant = 0;
  std::string_view kind;  ///< "seat", "set", "bot", "draws", "turns" or "stat".
  std::string name{};
  double before = 0;
  double after = 0;
  Estimate change{};

  bool is_rate() const { return kind != "turns" && kind != "stat"; }
  bool is_within_noise() const { return change.covers(0); }
};

struct FailedMatch {
  std::int64_t match = 0;
  std::int64_t seed = 0;
  std::string error;
  std::string command;  ///< It reproduces the failure.
};

struct BalanceReport {
  std::filesystem::path file;
  std::string game;
  std::string start{};  ///< The moment that the matches start from. Empty for the set-up.
  std::int64_t seed = 0;
  std::int64_t turns = 0;
  std::vector<std::string> players{};
  Shard shard{};
  std::int64_t stored = 0;  ///< Failed matches too.
  std::int64_t due = 0;
  std::vector<VariantReport> variants{};
  std::vector<PairedDifference> differences{};
  std::vector<FailedMatch> failures{};
};

/// It reads every match, as of one commit. The study need not be finished.
BalanceReport report_on(const ResultsFile& results);

/// A row for each match, failed ones too.
std::string results_as_csv(const ResultsFile& results);
/// One page, which needs no other file and runs no script.
std::string report_as_html(const BalanceReport& report);
/// Whether a file begins as one of those two does.
bool is_balance_export(std::string_view bytes);

// The words that the terminal, the page and the IDE share.

/// "58.5%".
std::string percent_text(double rate);
/// With about four digits, and commas between thousands.
std::string number_text(double number);
/// "7.58", or "1,200".
std::string times_text(const Usage& use);
/// "57.1 to 59.9%", or "20.9 to 21.7".
std::string interval_text(const Estimate& estimate, bool is_rate);
/// "2,000 matches of chess, played by random, with seed 1."
std::string headline(const BalanceReport& report);
/// Sentences on what a reader must not miss: unfinished, failed, cut off or forfeited matches.
std::vector<std::string> caveats(const BalanceReport& report);
/// "set fire wins", "draws".
std::string subject_text(const PairedDifference& difference);
/// "+2.1 points (+0.3 to +3.9)".
std::string change_text(const PairedDifference& difference);

}  // namespace elsewhen
