#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "elsewhen/salvage.h"

#include "file_kind.h"
#include "match_views.h"

/// The tables of a match file, as `docs/file-format.md` describes them.

namespace elsewhen::storage {
namespace {

/// "Elsw", in the file's header.
constexpr std::int64_t match_id = 0x456C7377;

/// What happened, and the names and rules that it refers to. Rows are only ever added.
constexpr auto record_tables = std::to_array<Definition>({
    {"move_rows", R"((
  id INTEGER PRIMARY KEY,
  branch INTEGER NOT NULL,
  turn INTEGER NOT NULL CHECK (turn >= 0),
  number INTEGER NOT NULL CHECK (number >= 1),
  kind INTEGER NOT NULL CHECK (kind BETWEEN 0 AND 3),
  player INTEGER, -- in names
  notation TEXT,
  choice_type INTEGER NOT NULL CHECK (choice_type BETWEEN 0 AND 7),
  choice,
  first_effect INTEGER NOT NULL, -- in effect_rows
  effects INTEGER NOT NULL CHECK (effects >= 0),
  last_effect INTEGER NOT NULL, -- counted within the turn
  last_tick INTEGER NOT NULL,
  hash INTEGER NOT NULL,
  turn_over INTEGER NOT NULL CHECK (turn_over IN (0, 1))
))"},
    {"effect_rows", R"((
  id INTEGER PRIMARY KEY,
  move INTEGER NOT NULL,
  cause INTEGER NOT NULL,
  subject INTEGER NOT NULL, -- in names
  parent INTEGER
))"},
    {"change_rows", R"((
  branch INTEGER NOT NULL,
  turn INTEGER NOT NULL,
  slot INTEGER NOT NULL,
  tick INTEGER NOT NULL,
  effect INTEGER NOT NULL,
  types INTEGER NOT NULL, -- 8 * the old type + the new type
  old,
  new,
  PRIMARY KEY (branch, turn, slot, tick)
) WITHOUT ROWID)"},
    {"slots", "(id INTEGER PRIMARY KEY, entity TEXT NOT NULL, key TEXT NOT NULL)"},
    {"names", "(id INTEGER PRIMARY KEY, name TEXT NOT NULL)"},
    {"causes", R"((
  id INTEGER PRIMARY KEY,
  rule TEXT NOT NULL,
  card TEXT NOT NULL,
  source TEXT NOT NULL,
  event TEXT NOT NULL
))"},
    {"rule_rows", R"((
  version TEXT PRIMARY KEY,
  name TEXT NOT NULL,
  entry TEXT NOT NULL
) WITHOUT ROWID)"},
    {"rule_parts", R"((
  version TEXT NOT NULL,
  number INTEGER NOT NULL,
  name TEXT NOT NULL,
  content INTEGER, -- in contents, or NULL for a card written in C++
  PRIMARY KEY (version, number)
) WITHOUT ROWID)"},
    {"contents", "(id INTEGER PRIMARY KEY, hash INTEGER NOT NULL, content NOT NULL)"},
});

/// What people may edit, at least in part.
constexpr auto editable_tables = std::to_array<Definition>({
    {"branch_rows", R"((
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL CHECK (name <> ''),
  colour TEXT NOT NULL,
  hidden INTEGER NOT NULL CHECK (hidden IN (0, 1)),
  made_by INTEGER NOT NULL CHECK (made_by BETWEEN 0 AND 4),
  parent INTEGER CHECK (parent < id), -- NULL for a root, whose fork columns are 0
  fork_turn INTEGER NOT NULL,
  fork_tick INTEGER NOT NULL,
  fork_moves INTEGER NOT NULL,
  fork_effects INTEGER NOT NULL,
  fork_hash INTEGER NOT NULL,
  fork_turn_over INTEGER NOT NULL,
  strand INTEGER NOT NULL,
  heir INTEGER -- the first child, which continues the strand
))"},
    {"note_rows", R"((
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  branch INTEGER NOT NULL,
  turn INTEGER NOT NULL,
  tick INTEGER NOT NULL,
  kind TEXT NOT NULL,
  key TEXT NOT NULL,
  text TEXT NOT NULL
))"},
});

/// What reviews have found. Another review of a move replaces its rows.
constexpr auto review_tables = std::to_array<Definition>({
    {"review_rows", "(move INTEGER PRIMARY KEY, effort TEXT NOT NULL)"},
    {"chance_rows", R"((
  move INTEGER NOT NULL,
  seat INTEGER NOT NULL,
  player TEXT NOT NULL,
  chance REAL NOT NULL CHECK (chance BETWEEN 0 AND 1),
  proven INTEGER NOT NULL CHECK (proven IN (0, 1)),
  PRIMARY KEY (move, seat)
) WITHOUT ROWID)"},
    {"judgement_rows", R"((
  move INTEGER PRIMARY KEY,
  grade INTEGER NOT NULL CHECK (grade BETWEEN 0 AND 4),
  chance REAL NOT NULL CHECK (chance BETWEEN 0 AND 1),
  best TEXT NOT NULL,
  best_chance REAL NOT NULL CHECK (best_chance BETWEEN 0 AND 1),
  proven INTEGER NOT NULL CHECK (proven IN (0, 1)),
  better_line INTEGER -- in branch_rows
))"},
});

/// What follows from the records, and makes them quick to read.
constexpr auto derived_tables = std::to_array<Definition>({
    {"turn_numbers", "(turn INTEGER PRIMARY KEY)"},
    {"lineage", R"((
  strand INTEGER NOT NULL,
  ancestor INTEGER NOT NULL, -- a strand above it, or itself
  last_branch INTEGER, -- where the way down leaves the ancestor
  next_branch INTEGER, -- and the child that it leaves by
  PRIMARY KEY (strand, ancestor)
) WITHOUT ROWID)"},
    {"latest_windows", R"((
  strand INTEGER NOT NULL,
  slot INTEGER NOT NULL,
  branch INTEGER NOT NULL,
  turn INTEGER NOT NULL,
  mask INTEGER NOT NULL, -- bit n is set if the slot changed in turn + n
  PRIMARY KEY (strand, slot, branch)
) WITHOUT ROWID)"},
    {"earlier_windows", R"((
  branch INTEGER NOT NULL,
  slot INTEGER NOT NULL,
  turn INTEGER NOT NULL,
  mask INTEGER NOT NULL,
  PRIMARY KEY (branch, slot, turn)
) WITHOUT ROWID)"},
    {"lives", R"((
  strand INTEGER NOT NULL,
  entity TEXT NOT NULL,
  branch INTEGER NOT NULL,
  lifespan INTEGER NOT NULL, -- it lasts fewer than 2 to the power of this many turns
  born_turn INTEGER NOT NULL,
  born_tick INTEGER NOT NULL,
  died_turn INTEGER,
  died_tick INTEGER,
  PRIMARY KEY (strand, entity, branch, lifespan, born_turn, born_tick)
) WITHOUT ROWID)"},
    {"cohorts", R"((
  strand INTEGER NOT NULL,
  branch INTEGER NOT NULL,
  lifespan INTEGER NOT NULL,
  PRIMARY KEY (strand, branch, lifespan)
) WITHOUT ROWID)"},
});

constexpr auto unique_indexes = std::to_array<Definition>({
    {"moves_by_turn", "move_rows (branch, turn, number)"},
    {"slots_by_name", "slots (entity, key)"},
    {"names_by_name", "names (name)"},
    {"causes_by_name", "causes (rule, card, source, event)"},
    {"branches_by_name", "branch_rows (name)"},
});

constexpr auto plain_indexes = std::to_array<Definition>({
    {"contents_by_hash", "contents (hash)"},
    {"branches_by_fork", "branch_rows (parent, fork_turn, fork_tick)"},
    {"branches_by_strand", "branch_rows (strand, fork_turn)"},
    {"notes_by_moment", "note_rows (branch, turn, tick)"},
    {"lives_by_birth", "lives (branch, lifespan, born_turn, died_turn, died_tick)"},
});

/// Made-up sizes, so that the planner's choices are the same for every file. It settles on the
/// cheapest first tables of a long join, so the changes must look cheaper to scan than the moves
/// and effects: from those, each effect would cost a search of its whole turn.
constexpr const char* planner_statistics = R"(
ANALYZE sqlite_schema;
DELETE FROM sqlite_stat1;
INSERT INTO sqlite_stat1 VALUES
  ('branch_rows', 'branches_by_name', '32000 1'),
  ('branch_rows', 'branches_by_fork', '32000 2 2 1'),
  ('branch_rows', 'branches_by_strand', '32000 2 1'),
  ('move_rows', 'moves_by_turn', '2000000000 8000000 64 1'),
  ('effect_rows', NULL, '1000000000'),
  ('change_rows', 'change_rows', '32000000 2000000 2000 1 1'),
  ('slots', 'slots_by_name', '2000000000 4 1'),
  ('names', 'names_by_name', '1000000 1'),
  ('causes', 'causes_by_name', '100 4 1 1 1'),
  ('note_rows', 'notes_by_moment', '1000 10 2 1'),
  ('turn_numbers', NULL, '1000'),
  ('lineage', 'lineage', '64000 1 1'),
  ('latest_windows', 'latest_windows', '1000000 20000 2 1'),
  ('earlier_windows', 'earlier_windows', '10000000 100000 16 1'),
  ('lives', 'lives', '10000000 200000 2 1 1 1 1'),
  ('lives', 'lives_by_birth', '10000000 100000 10000 10 2 1'),
  ('cohorts', 'cohorts', '1000 20 10 1');
ANALYZE sqlite_schema;
)";

SchemaObject refusal(std::string_view table, std::string_view verb, std::string_view event) {
  const std::string name = fmt::format("{}_refuse_{}", table, verb);
  return {"trigger", name,
          fmt::format("CREATE TRIGGER {} BEFORE {} ON {}\n"
                      "BEGIN SELECT RAISE(ABORT, 'recorded history cannot be altered'); END",
                      name, event, table)};
}

void add_indexes(FileKind& kind, std::string_view verb, std::span<const Definition> indexes) {
  for (const auto& [name, body] : indexes) {
    kind.objects.push_back(
        {"index", std::string(name), fmt::format("{} {} ON {}", verb, name, body)});
  }
}

/// They stop other programs from altering what was recorded.
void add_triggers(FileKind& kind) {
  for (const auto tables : {std::span<const Definition>(record_tables), {derived_tables}}) {
    for (const Definition& table : tables) {
      kind.objects.push_back(refusal(table.name, "update", "UPDATE"));
      kind.objects.push_back(refusal(table.name, "delete", "DELETE"));
    }
  }
  kind.objects.push_back(refusal("branch_rows", "update",
                                 "UPDATE OF id, rowid, oid, _rowid_, made_by, parent, fork_turn, "
                                 "fork_tick, fork_moves, fork_effects, fork_hash, fork_turn_over, "
                                 "strand, heir"));
  kind.objects.push_back(refusal("branch_rows", "delete", "DELETE"));
}

/// The SQL that makes the objects of those names.
std::string script_for(const FileKind& kind, std::initializer_list<std::string_view> names) {
  std::string script;
  for (const SchemaObject& object : kind.objects) {
    if (std::ranges::count(names, object.name) > 0) {
      script += object.sql + ";";
    }
  }
  return script;
}

FileKind describe_match_files() {
  FileKind kind{.noun = "match file",
                .application_id = match_id,
                .remedy = recovery_advice,
                .last_script = planner_statistics};
  kind.add_tables(record_tables);
  kind.add_tables(editable_tables);
  kind.add_tables(review_tables);
  kind.add_tables(derived_tables);
  add_indexes(kind, "CREATE UNIQUE INDEX", unique_indexes);
  add_indexes(kind, "CREATE INDEX", plain_indexes);
  add_triggers(kind);
  kind.add_views(match_views());
  kind.migrations = {
      script_for(kind, {"review_rows", "chance_rows", "judgement_rows", "chances", "reviews"}),
      "DROP VIEW history; DROP VIEW spans;" + script_for(kind, {"spans", "history"}),
  };
  return kind;
}

}  // namespace

const FileKind& match_files() {
  static const FileKind kind = describe_match_files();
  return kind;
}

}  // namespace elsewhen::storage
