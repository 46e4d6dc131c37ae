#include <array>

#include "file_kind.h"

/// The tables and views of a results file, as `docs/balance.md` describes them. Each table is in
/// the order of its key, so a file reads the same in whatever order its matches were played.

namespace elsewhen::storage {
namespace {

/// "Elsb", in the file's header.
constexpr std::int64_t results_id = 0x456C7362;

constexpr auto results_tables = std::to_array<Definition>({
    {"study", "(name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID"},
    {"position", "(moment TEXT NOT NULL, fingerprint TEXT NOT NULL, match_file BLOB NOT NULL)"},
    {"rule_rows",
     "(version TEXT PRIMARY KEY, name TEXT NOT NULL, entry TEXT NOT NULL) WITHOUT ROWID"},
    {"rule_parts", R"((
  version TEXT NOT NULL,
  number INTEGER NOT NULL,
  name TEXT NOT NULL,
  content INTEGER,
  PRIMARY KEY (version, number)
) WITHOUT ROWID)"},
    {"contents", "(id INTEGER PRIMARY KEY, hash INTEGER NOT NULL, content NOT NULL)"},
    {"variant_rows", R"((
  id INTEGER PRIMARY KEY, -- from 0
  name TEXT NOT NULL,
  game TEXT NOT NULL,
  rules_version TEXT NOT NULL,
  options TEXT NOT NULL, -- JSON, as are the rest
  seats TEXT NOT NULL,
  sets TEXT NOT NULL,
  dealt_to TEXT NOT NULL,
  run_arguments TEXT NOT NULL
))"},
    {"stat_rows", "(id INTEGER PRIMARY KEY, name TEXT NOT NULL)"},
    {"match_rows", R"((
  match INTEGER PRIMARY KEY,
  variant INTEGER NOT NULL,
  pair INTEGER NOT NULL,
  round INTEGER NOT NULL,
  seed INTEGER NOT NULL,
  ending INTEGER NOT NULL, -- win, draw, loss, ended, cut_off or failed, from 0
  winner TEXT NOT NULL,
  turns INTEGER NOT NULL,
  decisions INTEGER NOT NULL,
  hash INTEGER NOT NULL,
  error TEXT NOT NULL,
  winning_seat INTEGER
))"},
    {"seat_rows", R"((
  match INTEGER NOT NULL,
  seat INTEGER NOT NULL,
  bot TEXT NOT NULL,
  set_name TEXT NOT NULL,
  rank INTEGER,
  score REAL,
  won INTEGER NOT NULL,
  forfeited INTEGER NOT NULL,
  player TEXT NOT NULL,
  PRIMARY KEY (match, seat)
) WITHOUT ROWID)"},
    {"use_rows", R"((
  match INTEGER NOT NULL,
  seat INTEGER NOT NULL, -- 0 for nobody's
  is_piece INTEGER NOT NULL,
  name TEXT NOT NULL,
  times INTEGER NOT NULL,
  PRIMARY KEY (match, seat, is_piece, name)
) WITHOUT ROWID)"},
    {"sample_rows", R"((
  match INTEGER NOT NULL,
  turn INTEGER NOT NULL,
  stat INTEGER NOT NULL,
  value NOT NULL,
  PRIMARY KEY (match, turn, stat)
) WITHOUT ROWID)"},
    {"move_rows", R"((
  match INTEGER NOT NULL,
  number INTEGER NOT NULL,
  turn INTEGER NOT NULL,
  seat INTEGER NOT NULL,
  notation TEXT NOT NULL,
  PRIMARY KEY (match, number)
) WITHOUT ROWID)"},
});

std::vector<View> results_views() {
  return {
      {"matches", R"(
SELECT m.match, m.seed, m.winning_seat, m.turns,
  CASE m.ending WHEN 0 THEN 'win' WHEN 1 THEN 'draw' WHEN 2 THEN 'loss' WHEN 3 THEN 'ended'
    ELSE 'cut_off' END AS outcome,
  nullif(m.winner, '') AS winner, m.decisions, v.name AS variant, m.round, m.pair,
  printf('%016x', m.hash) AS hash
FROM match_rows m CROSS JOIN variant_rows v ON v.id = m.variant WHERE m.ending <> 5)"},
      {"failures", R"(
SELECT m.match, m.seed, m.turns AS turn, m.error, v.name AS variant, m.round, m.pair
FROM match_rows m CROSS JOIN variant_rows v ON v.id = m.variant WHERE m.ending = 5)"},
      {"seats", R"(
SELECT s.match, s.seat, s.player, s.bot, nullif(s.set_name, '') AS set_name, s.won, s.rank,
  s.score, s.forfeited
FROM seat_rows s JOIN match_rows m USING (match) WHERE m.ending <> 5)"},
      {"uses", R"(
SELECT u.match, nullif(u.seat, 0) AS seat, iif(u.is_piece, 'piece', 'card') AS kind, u.name,
  u.times, s.won
FROM use_rows u LEFT JOIN seat_rows s USING (match, seat))"},
      {"stats", R"(
SELECT s.match, s.turn, n.name AS stat, s.value
FROM sample_rows s CROSS JOIN stat_rows n ON n.id = s.stat)"},
      {"moves", R"(
SELECT m.match, m.number, m.turn, m.seat, s.player, m.notation
FROM move_rows m LEFT JOIN seat_rows s USING (match, seat))"},
      {"variants", R"(
SELECT name AS variant, game, rules_version, options FROM variant_rows)"},
  };
}

FileKind describe_results_files() {
  FileKind kind{.noun = "results file", .application_id = results_id};
  kind.add_tables(results_tables);
  kind.add_views(results_views());
  return kind;
}

}  // namespace

const FileKind& results_files() {
  static const FileKind kind = describe_results_files();
  return kind;
}

}  // namespace elsewhen::storage
