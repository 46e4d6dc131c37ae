#include <array>

#include "file_kind.h"

/// The tables and views of a library, as `docs/profiles.md` describes them.

namespace elsewhen::storage {
namespace {

/// "Elsl", in the file's header.
constexpr std::int64_t library_id = 0x456C736C;

constexpr auto library_tables = std::to_array<Definition>({
    {"match_rows", R"((
  id INTEGER PRIMARY KEY AUTOINCREMENT, identity TEXT NOT NULL UNIQUE, game TEXT NOT NULL,
  file TEXT NOT NULL, branch TEXT NOT NULL, played_at TEXT NOT NULL, result TEXT NOT NULL,
  turns INTEGER NOT NULL, rated INTEGER NOT NULL, hosted INTEGER NOT NULL))"},
    {"seat_rows", R"((
  match INTEGER NOT NULL, seat INTEGER NOT NULL, player TEXT NOT NULL, name TEXT,
  bot INTEGER NOT NULL, team TEXT, rank INTEGER NOT NULL, score REAL NOT NULL,
  outcome TEXT NOT NULL CHECK (outcome IN ('win', 'draw', 'loss')),
  fixed_rating REAL, rating_before REAL, rating_after REAL,
  PRIMARY KEY (match, seat)) WITHOUT ROWID)"},
    {"figure_rows", R"((
  match INTEGER NOT NULL, seat INTEGER NOT NULL, figure TEXT NOT NULL, value REAL NOT NULL,
  PRIMARY KEY (match, seat, figure)) WITHOUT ROWID)"},
    {"goal_rows", R"((
  game TEXT NOT NULL, number INTEGER NOT NULL, achievement TEXT NOT NULL,
  description TEXT NOT NULL, figure TEXT NOT NULL, at_least REAL NOT NULL,
  in_one_match INTEGER NOT NULL,
  PRIMARY KEY (game, number)) WITHOUT ROWID)"},
});

std::vector<View> library_views() {
  return {
      {"matches", R"(
SELECT id AS match, game, played_at, result, turns, rated, hosted, file, branch,
  (SELECT group_concat(coalesce(name, player), ', ') FROM seat_rows WHERE match = id) AS players
FROM match_rows)"},
      {"results", R"(
SELECT s.match, m.game, m.played_at, m.rated, s.seat, s.player, s.name, s.bot, s.team, s.rank,
  s.score, s.outcome, s.rating_before, s.rating_after, s.fixed_rating
FROM match_rows m JOIN seat_rows s ON s.match = m.id)"},
      {"profiles", R"(
SELECT game, name, max(bot) AS bot, max(rating) AS rating, count(DISTINCT match) AS matches,
  sum(outcome = 'win') AS wins, sum(outcome = 'draw') AS draws, sum(outcome = 'loss') AS losses,
  max(played_at) AS last_played, count(fixed_rating) > 0 AS rating_is_fixed
FROM (
  SELECT *, first_value(rating_after) OVER (
    PARTITION BY game, name ORDER BY rated DESC, played_at DESC, match DESC) AS rating
  FROM results WHERE name IS NOT NULL)
GROUP BY game, name)"},
      {"leaderboard", R"(
SELECT game, rank() OVER (PARTITION BY game ORDER BY rating DESC) AS place, name, bot, rating,
  matches, wins, draws, losses
FROM profiles WHERE rating IS NOT NULL AND NOT rating_is_fixed ORDER BY game, place, name)"},
      {"match_figures", R"(
SELECT r.match, r.game, r.played_at, r.seat, r.name, f.figure, f.value
FROM results r JOIN figure_rows f USING (match, seat))"},
      {"figures", R"(
SELECT game, name, figure, sum(value) AS total, max(value) AS best
FROM match_figures WHERE name IS NOT NULL GROUP BY game, name, figure)"},
      {"tallies", R"(
SELECT *, sum(value) OVER (PARTITION BY game, name, figure ORDER BY played_at, match) AS so_far
FROM (
  SELECT match, game, played_at, name, figure, value FROM match_figures
  UNION ALL
  SELECT match, game, played_at, name, c.figure, max(c.figure = 'matches' OR outcome = 'win')
  FROM results r, (SELECT 'wins' AS figure UNION SELECT 'matches') c
  WHERE NOT EXISTS (SELECT 1 FROM figure_rows f WHERE f.match = r.match AND f.figure = c.figure)
  GROUP BY match, name, c.figure))",
       false},
      {"achievements", R"(
SELECT g.game, p.name, g.achievement, g.description, g.figure, g.at_least, g.in_one_match,
  coalesce(max(iif(g.in_one_match, t.value, t.so_far)), 0) * 1.0 AS progress,
  min(iif(iif(g.in_one_match, t.value, t.so_far) >= g.at_least, t.played_at, NULL)) AS earned_at
FROM goal_rows g
JOIN (SELECT DISTINCT game, name FROM results WHERE name IS NOT NULL) p ON p.game = g.game
LEFT JOIN tallies t ON t.game = g.game AND t.name = p.name AND t.figure = g.figure
GROUP BY g.game, p.name, g.number)"},
  };
}

FileKind describe_library_files() {
  FileKind kind{.noun = "library", .application_id = library_id};
  kind.add_tables(library_tables);
  kind.add_views(library_views());
  return kind;
}

}  // namespace

const FileKind& library_files() {
  static const FileKind kind = describe_library_files();
  return kind;
}

}  // namespace elsewhen::storage
