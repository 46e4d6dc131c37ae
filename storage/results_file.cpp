#include "elsewhen/results_file.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/text_file.h"
#include "elsewhen/value_json.h"

#include "opening/open_file.h"
#include "tables/rule_table.h"

namespace elsewhen {
namespace {

using storage::BadRow;
using storage::Database;
using storage::OpenFile;
using storage::Query;
using storage::stored;

/// Bytes that are not UTF-8, as a path may have, are taken for Latin-1.
std::string json_of(const std::vector<std::string>& texts) {
  Value::List list;
  for (const std::string& text : texts) {
    list.emplace_back(as_utf8(text));
  }
  return to_json(Value::list(std::move(list)));
}

std::vector<std::string> texts_in(const std::string& json) {
  std::vector<std::string> texts;
  const Value list = from_json(json);
  std::ranges::transform(list.as_list(), std::back_inserter(texts), to_label);
  return texts;
}

void write_study(Database& database, const Study& study) {
  const std::vector<std::pair<std::string_view, std::string>> settings{
      {"matches", std::to_string(study.matches)},
      {"seed", std::to_string(study.seed)},
      {"turns", std::to_string(study.turns)},
      {"players", json_of(study.players)},
      {"scripts", to_json(study.scripts)},
      {"keeps_moves", to_json(study.keeps_moves)},
      {"max_instructions", std::to_string(study.budgets.instructions)},
      {"max_memory", std::to_string(study.budgets.memory)},
      {"max_depth", std::to_string(study.budgets.depth)},
      {"max_step_size", std::to_string(study.budgets.step_size)},
      {"max_world_size", std::to_string(study.budgets.world_size)},
      {"max_seconds", std::to_string(study.budgets.seconds)},
      {"shard", std::to_string(study.shard.number)},
      {"shards", std::to_string(study.shard.count)}};
  for (const auto& [name, json] : settings) {
    database.run("INSERT INTO study VALUES (?, ?)", name, json);
  }
  std::int64_t id = 0;
  for (const Variant& variant : study.variants) {
    const std::string version = variant.rules.version();
    if (!storage::has_rules(database, version)) {
      storage::add_rules(database, variant.rules);
    }
    database.run("INSERT INTO variant_rows VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", id++, variant.name,
                 variant.rules.name, version, to_json(variant.options), json_of(variant.seats),
                 json_of(variant.sets), json_of(variant.dealt_to), json_of(variant.run_arguments));
  }
  id = 0;
  for (const std::string& stat : study.stats) {
    database.run("INSERT INTO stat_rows VALUES (?, ?)", id++, stat);
  }
  if (const auto& position = study.position) {
    Query insert = database.query("INSERT INTO position VALUES (?, ?, ?)", position->moment,
                                  position->fingerprint);
    insert.add_blob(position->match_file);
    insert.next();
  }
}

Variant read_variant(Database& database, const Query& row) {
  std::optional<RuleSource> rules = storage::read_rules(database, row.text(3));
  if (!rules) {
    throw BadRow("the rules of a variant are missing");
  }
  rules->name = row.text(2);
  return {.name = row.text(1),
          .rules = std::move(*rules),
          .options = from_json(row.text(4)),
          .seats = texts_in(row.text(5)),
          .sets = texts_in(row.text(6)),
          .dealt_to = texts_in(row.text(7)),
          .run_arguments = texts_in(row.text(8))};
}

Study read_study(Database& database) {
  const auto json = [&database](std::string_view name) {
    Query row = database.query("SELECT value FROM study WHERE name = ?", name);
    if (!row.next()) {
      throw BadRow(fmt::format("the study lacks its setting '{}'", name));
    }
    return row.text(0);
  };
  const auto positive = [&json](std::string_view name) {
    const std::int64_t number = from_json(json(name)).as_integer();
    if (number < 1) {
      throw BadRow(fmt::format("the study's setting '{}' cannot be {}", name, number));
    }
    return number;
  };
  Study study{.matches = positive("matches"),
              .seed = from_json(json("seed")).as_integer(),
              .turns = positive("turns"),
              .players = texts_in(json("players")),
              .scripts = to_label(from_json(json("scripts"))),
              .keeps_moves = from_json(json("keeps_moves")).as_boolean(),
              .budgets = {.instructions = positive("max_instructions"),
                          .memory = static_cast<std::size_t>(positive("max_memory")),
                          .depth = static_cast<std::size_t>(positive("max_depth")),
                          .step_size = static_cast<std::size_t>(positive("max_step_size"))},
              .shard = {positive("shard"), positive("shards")}};
  // Older studies lack these two.
  if (database.query("SELECT 1 FROM study WHERE name = 'max_seconds'").next()) {
    study.budgets.world_size = static_cast<std::size_t>(positive("max_world_size"));
    study.budgets.seconds = positive("max_seconds");
  }
  for (Query row = database.query("SELECT * FROM variant_rows ORDER BY id"); row.next();) {
    study.variants.push_back(read_variant(database, row));
  }
  for (Query row = database.query("SELECT name FROM stat_rows ORDER BY id"); row.next();) {
    study.stats.push_back(row.text(0));
  }
  if (Query row = database.query("SELECT * FROM position"); row.next()) {
    study.position = {row.text(0), row.text(1), row.bytes(2)};
  }
  if (study.variants.empty() || study.shard.number > study.shard.count) {
    throw BadRow("the study's settings make no sense");
  }
  return study;
}

void write_match(Database& database, const Study& study, const MatchResult& result) {
  database.run("INSERT INTO match_rows VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", result.number,
               stored(result.variant), result.pair, result.round, result.seed, result.ending,
               result.winner, result.turns, result.decisions,
               static_cast<std::int64_t>(result.hash), result.error, result.winning_seat());
  for (std::size_t index = 0; index < result.seats.size(); ++index) {
    const MatchResult::Seat& seat = result.seats[index];
    database.run("INSERT INTO seat_rows VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", result.number,
                 stored(index + 1), seat.bot, seat.set, seat.rank, seat.score, seat.won,
                 seat.forfeited, study.variants.at(result.variant).seats.at(index));
  }
  for (const MatchResult::Use& use : result.uses) {
    database.run("INSERT INTO use_rows VALUES (?, ?, ?, ?, ?)", result.number, use.seat,
                 use.is_piece, use.name, use.times);
  }
  Query insert = database.prepare("INSERT INTO sample_rows VALUES (?, ?, ?, ?)");
  for (const auto& [stat, turn, value] : result.samples) {
    insert.with(result.number, turn, stored(stat)).add_cell(value);
    insert.next();
  }
  std::int64_t number = 0;
  for (const MatchResult::Move& move : result.moves) {
    database.run("INSERT INTO move_rows VALUES (?, ?, ?, ?, ?)", result.number, ++number, move.turn,
                 move.seat, move.notation);
  }
}

std::vector<MatchResult::Sample> read_samples(Database& database, const Study& study,
                                              std::int64_t match) {
  std::vector<MatchResult::Sample> samples;
  Query row = database.query(
      "SELECT stat, turn, value, typeof(value) = 'real' FROM sample_rows WHERE match = ? "
      "ORDER BY turn, stat",
      match);
  while (row.next()) {
    const auto stat = static_cast<std::size_t>(row.natural(0, std::ssize(study.stats) - 1));
    if (row.is_integer(2)) {
      samples.push_back({stat, row.natural(1), row.integer(2)});
    } else if (row.flag(3)) {
      samples.push_back({stat, row.natural(1), row.real(2)});
    } else {
      samples.push_back({stat, row.natural(1), row.text(2)});
    }
  }
  return samples;
}

/// From a row of `match_rows`.
MatchResult read_match(Database& database, const Study& study, const Query& head) {
  MatchResult result{
      .number = head.natural(0),
      .variant = static_cast<std::size_t>(head.natural(1, std::ssize(study.variants) - 1)),
      .pair = head.natural(2),
      .round = head.natural(3),
      .seed = head.integer(4),
      .ending = head.enumerator(5, Ending::failed),
      .winner = head.text(6),
      .turns = head.natural(7),
      .decisions = head.natural(8),
      .hash = static_cast<Hash>(head.integer(9)),
      .error = head.text(10)};
  const auto rows = [&](std::string_view sql) { return database.query(sql, result.number); };
  for (Query row = rows("SELECT * FROM seat_rows WHERE match = ? ORDER BY seat"); row.next();) {
    result.seats.push_back({.bot = row.text(2),
                            .set = row.text(3),
                            .rank = row.integer_or_none(4),
                            .score = row.real_or_none(5),
                            .won = row.flag(6),
                            .forfeited = row.flag(7)});
  }
  const std::int64_t seats = std::ssize(result.seats);
  if (seats != std::ssize(study.variants[result.variant].seats)) {
    throw BadRow(fmt::format("match {} has the wrong number of seats", result.number));
  }
  for (Query row = rows("SELECT * FROM use_rows WHERE match = ? ORDER BY seat, is_piece, name");
       row.next();) {
    result.uses.push_back({row.natural(1, seats), row.flag(2), row.text(3), row.natural(4)});
  }
  result.samples = read_samples(database, study, result.number);
  for (Query row = rows("SELECT * FROM move_rows WHERE match = ? ORDER BY number"); row.next();) {
    result.moves.push_back({row.natural(2), row.natural(3, seats), row.text(4)});
  }
  return result;
}

}  // namespace

ResultsFile::ResultsFile(const std::filesystem::path& path, Study study, bool replace)
    : path_(path),
      file_(std::make_unique<OpenFile>(path, OpenFile::New{replace}, storage::results_files())),
      study_(std::move(study)) {
  writing(*file_, [this](Database& database) { write_study(database, study_); });
}

ResultsFile::ResultsFile(const std::filesystem::path& path, Access access)
    : path_(path), file_(std::make_unique<OpenFile>(path, access, storage::results_files())) {
  study_ = reading(*file_, [](Database& database) {
    try {
      return read_study(database);
    } catch (const Error& error) {
      throw BadRow("the study's settings cannot be read: " + error.cause());
    }
  });
}

ResultsFile::ResultsFile(ResultsFile&& other) noexcept = default;
ResultsFile& ResultsFile::operator=(ResultsFile&& other) noexcept = default;
ResultsFile::~ResultsFile() = default;

std::vector<std::int64_t> ResultsFile::numbers() const {
  return reading(*file_, [](Database& database) {
    std::vector<std::int64_t> numbers;
    for (Query row = database.query("SELECT match FROM match_rows ORDER BY match"); row.next();) {
      numbers.push_back(row.natural(0));
    }
    return numbers;
  });
}

void ResultsFile::read_all(const std::function<void(const MatchResult&)>& read) const {
  reading(*file_, [&](Database& database) {
    for (Query row = database.query("SELECT * FROM match_rows ORDER BY match"); row.next();) {
      read(read_match(database, study_, row));
    }
  });
}

std::optional<MatchResult> ResultsFile::find(std::int64_t number) const {
  return reading(*file_, [&](Database& database) {
    Query row = database.query("SELECT * FROM match_rows WHERE match = ?", number);
    return row.next() ? std::optional(read_match(database, study_, row)) : std::nullopt;
  });
}

void ResultsFile::add(const MatchResult& result) {
  writing(*file_, [&](Database& database) { write_match(database, study_, result); });
}

void ResultsFile::set_matches(std::int64_t matches) {
  writing(*file_, [matches](Database& database) {
    database.run("UPDATE study SET value = ? WHERE name = 'matches'", std::to_string(matches));
  });
  study_.matches = matches;
}

void ResultsFile::commit() {
  if (file_->is_writing()) {
    writing(*file_, [this](Database& /*database*/) { file_->commit(); });
  }
}

bool is_results_file(const std::filesystem::path& path) {
  return &storage::kind_of(path) == &storage::results_files();
}

}  // namespace elsewhen
