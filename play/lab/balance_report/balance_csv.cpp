#include <algorithm>

#include <fmt/core.h>

#include "elsewhen/balance_report.h"
#include "elsewhen/sql_text.h"

namespace elsewhen {
namespace {

template <typename Number>
SqlCell cell_of(const std::optional<Number>& number) {
  return number ? SqlCell(*number) : SqlCell();
}

SqlCell cell_of(const std::string& text) {
  return text.empty() ? SqlCell() : SqlCell(text);
}

SqlRow row_of(const Study& study, const MatchResult& match, std::size_t seats) {
  SqlRow row{match.number,
             match.seed,
             cell_of(match.winning_seat()),
             match.turns,
             std::string(ending_name(match.ending)),
             cell_of(match.winner),
             match.decisions,
             study.variants[match.variant].name,
             match.round,
             match.pair};
  const std::size_t first_stat = row.size() + (3 * seats);
  for (const MatchResult::Seat& seat : match.seats) {
    row.insert(row.end(), {seat.bot, cell_of(seat.set), cell_of(seat.score)});
  }
  row.resize(first_stat + study.stats.size());
  for (const MatchResult::Sample& sample : match.samples) {
    row[first_stat + sample.stat] = sample.value;
  }
  row.push_back(cell_of(match.error));
  return row;
}

}  // namespace

std::string results_as_csv(const ResultsFile& results) {
  const Study& study = results.study();
  std::size_t seats = 0;
  for (const Variant& variant : study.variants) {
    seats = std::max(seats, variant.seats.size());
  }
  SqlRow header{"match",  "seed",      "winning_seat", "turns", "outcome",
                "winner", "decisions", "variant",      "round", "pair"};
  for (std::size_t seat = 1; seat <= seats; ++seat) {
    for (const char* column : {"bot", "set", "score"}) {
      header.emplace_back(fmt::format("{}_{}", column, seat));
    }
  }
  header.insert(header.end(), study.stats.begin(), study.stats.end());
  header.emplace_back("error");
  std::string csv = csv_record(header);
  results.read_all(
      [&](const MatchResult& match) { csv += csv_record(row_of(study, match, seats)); });
  return csv;
}

}  // namespace elsewhen
