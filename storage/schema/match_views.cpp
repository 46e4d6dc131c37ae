#include "match_views.h"

#include <string_view>

#include <fmt/core.h>

#include "elsewhen/branch.h"
#include "elsewhen/figures.h"
#include "elsewhen/records.h"
#include "elsewhen/review_store.h"
#include "elsewhen/value.h"

// The views use only what every build of SQLite has, and allows with trusted_schema off. In 3.40
// that rules out the JSON functions.
//
// Three things steer the planner. CROSS JOIN pins the order of tables. A unary plus keeps a column
// from being searched by. likely() makes a view's own bound give way to one in the reader's query.

namespace elsewhen::storage {
namespace {

/// Later than any turn or tick.
constexpr std::string_view never = "9e18";

/// A CASE that gives the name of each of an enumeration's numbers.
template <typename Enumeration>
std::string named(std::string_view code, Enumeration last, std::string_view (*name)(Enumeration)) {
  std::string sql = fmt::format("CASE {}", code);
  for (int number = 0; number <= static_cast<int>(last); ++number) {
    sql += fmt::format(" WHEN {} THEN '{}'", number, name(static_cast<Enumeration>(number)));
  }
  return sql + " END";
}

std::string type_of(std::string_view code) {
  return named(code, ValueType::map, type_name);
}

/// A stored value as people see it: an entity goes by its name.
std::string shown(std::string_view code, std::string_view value) {
  return fmt::format("CASE {0} WHEN {2} THEN (SELECT name FROM names WHERE id = {1}) ELSE {1} END",
                     code, value, static_cast<int>(ValueType::entity));
}

/// Each branch with its last turn.
std::string branch_tips() {
  return R"(
SELECT *, coalesce((SELECT max(turn) FROM move_rows WHERE branch = b.id), fork_turn) AS last_turn
FROM branch_rows b)";
}

/// Each turn that a branch sees, with its holder: the last branch on the way down from the root
/// that has begun by then. At the end of that turn the two see the same.
std::string turn_holders() {
  return R"(
SELECT b.name AS branch, t.turn, h.id AS holder, h.strand, h.parent, h.fork_hash
FROM branch_tips b
CROSS JOIN turn_numbers t ON t.turn <= b.last_turn
CROSS JOIN branch_rows h ON h.id = CASE WHEN b.fork_turn <= t.turn THEN b.id ELSE (
  SELECT min(coalesce(l.last_branch, b.id), (
    SELECT id FROM branch_rows WHERE strand = l.ancestor AND fork_turn <= t.turn
    ORDER BY fork_turn DESC, id DESC LIMIT 1))
  FROM lineage l CROSS JOIN branch_rows a ON a.id = l.ancestor AND a.fork_turn <= t.turn
  WHERE l.strand = b.strand ORDER BY l.ancestor DESC LIMIT 1) END)";
}

/// Each branch with each source of its records, itself included, and how far it sees that source.
std::string spans() {
  return fmt::format(R"(
SELECT b.name AS branch, a.id AS source, a.name AS recorded_on, a.fork_turn AS start_turn,
  CASE a.id WHEN b.id THEN {never} ELSE x.fork_turn END AS end_turn,
  x.fork_tick AS end_tick, x.fork_moves AS end_move, x.fork_hash AS end_hash
FROM branch_rows b
JOIN lineage l ON l.strand = b.strand
JOIN branch_rows a ON a.strand = l.ancestor AND +a.id <= coalesce(l.last_branch, b.id)
JOIN branch_rows x
  ON x.id = CASE a.id WHEN b.id THEN b.id WHEN l.last_branch THEN l.next_branch ELSE a.heir END)",
                     fmt::arg("never", never));
}

/// The effect and the move add no column. They give the planner a way from an effect to its turn,
/// and from a slot to one probe in each turn.
std::string named_changes() {
  return fmt::format(R"(
SELECT c.branch AS source, c.turn, c.tick, s.entity, s.key,
  {old} AS old,
  {new} AS new,
  c.effect,
  {old_type} AS old_type,
  {new_type} AS new_type
FROM change_rows c
JOIN slots s ON s.id = c.slot
JOIN effect_rows e ON e.id = c.effect
JOIN move_rows m ON m.id = +e.move AND m.branch = c.branch AND m.turn = c.turn)",
                     fmt::arg("old", shown("c.types >> 3", "c.old")),
                     fmt::arg("new", shown("c.types & 7", "c.new")),
                     fmt::arg("old_type", type_of("c.types >> 3")),
                     fmt::arg("new_type", type_of("c.types & 7")));
}

std::string named_moves() {
  return fmt::format(R"(
SELECT id AS move, branch AS source, turn, number,
  {kind} AS kind,
  (SELECT name FROM names WHERE id = m.player) AS player, notation,
  {choice} AS choice,
  {choice_type} AS choice_type,
  hash
FROM move_rows m)",
                     fmt::arg("kind", named("kind", MoveKind::edit, kind_name)),
                     fmt::arg("choice", shown("m.choice_type", "m.choice")),
                     fmt::arg("choice_type", type_of("choice_type")));
}

/// The last turn of a window that is not after `limit`. Not every SQLite has log2(), so the number
/// of octal digits narrows the highest bit down to three, which are tried in turn.
std::string last_turn_in(std::string_view window, std::string_view limit) {
  return fmt::format(R"(CASE WHEN {0}.mask = 1 THEN {0}.turn
    WHEN {0}.mask >> ({1} - {0}.turn) & 1 THEN {1}
    ELSE (SELECT max(k.turn) FROM turn_numbers k
      WHERE k.turn BETWEEN {0}.turn AND min({1},
          {0}.turn + 3 * length(printf('%o', {0}.mask & ~(-2 << ({1} - {0}.turn)))) - 1)
        AND {0}.mask >> (k.turn - {0}.turn) & 1) END)",
                     window, limit);
}

/// Each entity that is alive at the end of a turn. Of the branches on the way down to the holder,
/// the last one in which it is ever born or dies has the say. `x` is the child at whose fork the
/// view of a cohort's branch ends.
std::string living_entities() {
  return fmt::format(R"(
SELECT t.*, e.entity
FROM turn_holders t
CROSS JOIN lineage l ON l.strand = t.strand
CROSS JOIN cohorts g ON g.strand = l.ancestor AND g.branch <= coalesce(l.last_branch, t.holder)
LEFT JOIN branch_rows x ON x.id = CASE g.branch WHEN t.holder THEN NULL
  WHEN l.last_branch THEN l.next_branch ELSE (SELECT heir FROM branch_rows WHERE id = g.branch) END
CROSS JOIN lives e ON e.strand = +g.strand AND e.branch = +g.branch AND e.lifespan = g.lifespan
  AND e.born_turn BETWEEN {turn} - (1 << g.lifespan) AND {turn}
WHERE (+e.born_turn < {turn} OR e.born_tick <= {tick})
  AND (e.died_turn IS NULL OR (+e.died_turn, e.died_tick) > ({turn}, {tick}))
  AND (e.branch = t.holder OR NOT EXISTS (
    SELECT 1 FROM lineage k CROSS JOIN lives later
      ON later.strand = k.ancestor AND later.entity = e.entity
      AND later.branch BETWEEN e.branch + 1 AND coalesce(k.last_branch, t.holder)
    WHERE k.strand = t.strand AND k.ancestor >= e.strand)))",
                     fmt::arg("turn", "coalesce(x.fork_turn, t.turn)"),
                     fmt::arg("tick", fmt::format("coalesce(x.fork_tick, {})", never)));
}

/// `a` is the last branch on the way down that ever changes the slot, and the view of it ends at
/// the fork of `x`. `c` is its last change up to there, whose new value counts, or else its first
/// change of all, whose old value does.
std::string state() {
  const std::string turn = "coalesce(x.fork_turn, t.turn)";
  const std::string last_tick = fmt::format(
      "CASE WHEN n.turn < {0} THEN {1} WHEN n.turn = {0} "
      "THEN coalesce(x.fork_tick, {1}) ELSE 0 END",
      turn, never);
  const std::string seen = fmt::format("c.tick <= {}", last_tick);
  const std::string type = fmt::format("CASE WHEN {} THEN c.types & 7 ELSE c.types >> 3 END", seen);
  return fmt::format(
      R"(
SELECT t.branch, t.turn, t.entity, s.key,
  CASE WHEN {seen}
    THEN {new}
    ELSE {old} END AS value,
  {type_name} AS type
FROM living_entities t
CROSS JOIN slots s ON s.entity = t.entity
LEFT JOIN branch_rows x ON x.id = CASE WHEN t.parent IS NOT NULL THEN (
  SELECT (
    SELECT CASE v.branch WHEN t.holder THEN NULL WHEN l.last_branch THEN l.next_branch
      ELSE (SELECT heir FROM branch_rows WHERE id = v.branch) END
    FROM latest_windows v
    WHERE v.strand = l.ancestor AND v.slot = s.id AND v.branch <= coalesce(l.last_branch, t.holder)
    ORDER BY v.branch DESC LIMIT 1)
  FROM lineage l CROSS JOIN latest_windows w
    ON w.strand = l.ancestor AND w.slot = s.id AND w.branch <= coalesce(l.last_branch, t.holder)
  WHERE l.strand = t.strand ORDER BY l.ancestor DESC LIMIT 1) END
CROSS JOIN branch_rows a ON a.id = coalesce(x.parent, t.holder)
CROSS JOIN latest_windows w ON w.strand = a.strand AND w.slot = s.id AND w.branch = a.id
CROSS JOIN turn_numbers n ON n.turn = CASE WHEN w.turn <= {turn} THEN {in_latest}
  ELSE coalesce(
    (SELECT {in_earlier}
     FROM earlier_windows o WHERE o.branch = a.id AND o.slot = s.id AND o.turn <= {turn}
     ORDER BY o.turn DESC LIMIT 1),
    (SELECT min(turn) FROM earlier_windows WHERE branch = a.id AND slot = s.id),
    w.turn) END
CROSS JOIN change_rows c ON c.branch = a.id AND c.turn = n.turn AND c.slot = s.id
  AND c.tick = coalesce(
    (SELECT max(tick) FROM change_rows WHERE branch = a.id AND turn = n.turn AND slot = s.id
       AND tick <= {last_tick}),
    (SELECT min(tick) FROM change_rows WHERE branch = a.id AND turn = n.turn AND slot = s.id))
WHERE {type} <> 0)",
      fmt::arg("seen", seen), fmt::arg("new", shown("c.types & 7", "c.new")),
      fmt::arg("old", shown("c.types >> 3", "c.old")), fmt::arg("type_name", type_of(type)),
      fmt::arg("turn", turn), fmt::arg("in_latest", last_turn_in("w", turn)),
      fmt::arg("in_earlier", last_turn_in("o", turn)), fmt::arg("last_tick", last_tick),
      fmt::arg("type", type));
}

/// A stat at the tip of the branch `b`.
std::string at_tip(std::string_view entity, std::string_view key) {
  return fmt::format(
      "(SELECT value FROM state\n"
      "   WHERE branch = b.name AND turn = b.last_turn AND entity = {} AND key = '{}')",
      entity, key);
}

std::string branches() {
  return fmt::format(R"(
SELECT b.name AS branch, (SELECT name FROM branch_rows WHERE id = b.parent) AS parent,
  CASE WHEN b.parent IS NOT NULL THEN b.fork_turn END AS fork_turn,
  CASE WHEN b.parent IS NOT NULL THEN b.fork_tick END AS fork_tick,
  b.last_turn,
  {} AS result,
  {} AS made_by,
  {} AS seed,
  {} AS options,
  {} AS rules_version,
  nullif(b.colour, '') AS colour, b.hidden
FROM branch_tips b)",
                     at_tip("'world'", "_result"), named("b.made_by", MadeBy::review, made_by_name),
                     at_tip("'world'", "_seed"), at_tip("'world'", "_options"),
                     at_tip("'world'", "_rules"));
}

std::string results() {
  return fmt::format(R"(
SELECT b.name AS branch, p.entity AS player,
  {} AS team,
  p.value AS rank,
  {} AS score
FROM branch_tips b
CROSS JOIN state p ON p.branch = b.name AND p.turn = b.last_turn AND p.key = '_rank'
WHERE {} = 1)",
                     at_tip("p.entity", "team"), at_tip("p.entity", "_score"),
                     at_tip("'world'", "_over"));
}

/// The text under a key of a JSON map of texts. Once the escaped backslashes and quotes have been
/// swapped for control characters, which JSON never holds raw, every quote is a delimiter.
std::string text_under(std::string_view map, std::string_view key) {
  const std::string json =
      fmt::format(R"(replace(replace({}, '\\', char(1)), '\"', char(2)))", map);
  const std::string lead = fmt::format(
      R"('"' || replace(replace({}, '\', char(1)), '"', char(2)) || CASE WHEN {} GLOB '{{"$map"*' )"
      R"(THEN '","' ELSE '":"' END)",
      key, map);
  const std::string rest =
      fmt::format("substr({0}, nullif(instr({0}, {1}), 0) + length({1}))", json, lead);
  std::string text = fmt::format(R"(substr({0}, 1, instr({0}, '"') - 1))", rest);
  for (const char* swap : {R"('\n', char(10))", R"('\r', char(13))", R"('\t', char(9))",
                           R"(char(2), '"')", R"(char(1), '\')"}) {
    text = fmt::format("replace({}, {})", text, swap);
  }
  return text;
}

/// It starts from the slots, so that a branch costs a probe for each figure and not for each
/// entity.
std::string figures() {
  const std::string name = fmt::format("substr(f.key, {})", figure_prefix.size() + 1);
  return fmt::format(R"(
SELECT b.name AS branch, nullif(f.entity, 'world') AS player, {name} AS figure, p.value,
  (SELECT {description}
   FROM state d
   WHERE d.branch = b.name AND d.turn = b.last_turn AND d.entity = 'world' AND d.key = '{texts}')
    AS description
FROM slots f
CROSS JOIN branch_tips b
CROSS JOIN state p
  ON p.branch = b.name AND p.turn = b.last_turn AND p.entity = +f.entity AND p.key = +f.key
WHERE f.key GLOB '{prefix}*')",
                     fmt::arg("name", name), fmt::arg("description", text_under("d.value", name)),
                     fmt::arg("texts", figures_key.view()), fmt::arg("prefix", figure_prefix));
}

constexpr const char* turns = R"(
SELECT t.branch, t.turn, printf('%016x', coalesce(
  (SELECT hash FROM move_rows WHERE branch = t.holder AND turn = t.turn
   ORDER BY number DESC LIMIT 1),
  t.fork_hash)) AS hash
FROM turn_holders t)";

/// The turn numbers add no column. They give the planner a way from a slot to one probe in each
/// turn that the branch sees, where it would otherwise skip through the turns of the whole file.
constexpr const char* history = R"(
SELECT p.branch, c.turn, c.tick, c.entity, c.key, c.old, c.new, c.effect, p.recorded_on,
  c.old_type, c.new_type
FROM spans p
JOIN turn_numbers n ON likely(n.turn >= p.start_turn) AND likely(n.turn <= p.end_turn)
JOIN named_changes c ON c.source = p.source AND c.turn = n.turn
WHERE +c.turn < p.end_turn OR c.tick <= p.end_tick)";

constexpr const char* changes = R"(
SELECT b.name AS branch, c.turn, c.tick, c.entity, c.key, c.old, c.new, c.effect,
  c.old_type, c.new_type
FROM branch_rows b
JOIN named_changes c ON c.source = b.id)";

constexpr const char* effects = R"(
SELECT e.id AS effect, m.id AS move, b.name AS branch, m.turn, e.parent,
  (SELECT nullif(rule, '') FROM causes WHERE id = e.cause) AS rule,
  (SELECT nullif(card, '') FROM causes WHERE id = e.cause) AS card,
  (SELECT nullif(name, '') FROM names WHERE id = e.subject) AS subject,
  (SELECT nullif(source, '') FROM causes WHERE id = e.cause) AS source,
  (SELECT nullif(event, '') FROM causes WHERE id = e.cause) AS event
FROM branch_rows b
JOIN move_rows m ON m.branch = b.id
JOIN effect_rows e
  ON m.id = +e.move AND e.id BETWEEN m.first_effect AND m.first_effect + m.effects - 1)";

constexpr const char* moves = R"(
SELECT m.move, b.name AS branch, m.turn, m.number, m.kind, m.player, m.notation, m.choice,
  m.choice_type, printf('%016x', m.hash) AS hash
FROM branch_rows b
JOIN named_moves m ON m.source = b.id)";

constexpr const char* line = R"(
SELECT m.move, p.branch, m.turn, m.number, m.kind, m.player, m.notation, m.choice, m.choice_type,
  printf('%016x', CASE WHEN m.turn = p.end_turn AND m.number = p.end_move
    THEN p.end_hash ELSE m.hash END) AS hash,
  p.recorded_on
FROM spans p
JOIN named_moves m ON m.source = p.source
WHERE likely(m.turn <= p.end_turn) AND (+m.turn < p.end_turn OR m.number <= p.end_move))";

constexpr const char* notes = R"(
SELECT n.id AS note, b.name AS branch, n.turn, n.tick, n.kind, nullif(n.key, '') AS key, n.text
FROM note_rows n
JOIN branch_rows b ON b.id = n.branch)";

constexpr const char* chances = R"(
SELECT l.move, l.branch, l.turn, l.number, c.seat, c.player, c.chance, c.proven, l.recorded_on
FROM line l
CROSS JOIN chance_rows c ON c.move = l.move)";

std::string reviews() {
  return fmt::format(R"(
SELECT l.move, l.branch, l.turn, l.number, l.player, l.notation,
  {} AS grade,
  j.chance, j.best, j.best_chance, j.best_chance - j.chance AS loss, j.proven,
  (SELECT name FROM branch_rows WHERE id = j.better_line) AS better_line,
  (SELECT effort FROM review_rows WHERE move = l.move) AS effort, l.recorded_on
FROM line l
CROSS JOIN judgement_rows j ON j.move = l.move)",
                     named("j.grade", Grade::blunder, grade_name));
}

constexpr const char* rule_versions = R"(
SELECT r.version, r.name AS game, nullif(r.entry, '') AS entry,
  CASE WHEN p.content IS NOT NULL THEN p.name END AS path,
  (SELECT content FROM contents WHERE id = p.content) AS content,
  CASE WHEN p.content IS NULL THEN p.name END AS native_card
FROM rule_rows r
LEFT JOIN rule_parts p ON p.version = r.version)";

}  // namespace

std::vector<View> match_views() {
  return {
      {.name = "branch_tips", .select = branch_tips(), .is_public = false},
      {.name = "turn_holders", .select = turn_holders(), .is_public = false},
      {.name = "living_entities", .select = living_entities(), .is_public = false},
      {.name = "spans", .select = spans(), .is_public = false},
      {.name = "named_changes", .select = named_changes(), .is_public = false},
      {.name = "named_moves", .select = named_moves(), .is_public = false},
      {.name = "state", .select = state()},
      {.name = "branches", .select = branches()},
      {.name = "turns", .select = turns},
      {.name = "history", .select = history},
      {.name = "changes", .select = changes},
      {.name = "effects", .select = effects},
      {.name = "moves", .select = moves},
      {.name = "line", .select = line},
      {.name = "results", .select = results()},
      {.name = "figures", .select = figures()},
      {.name = "notes", .select = notes},
      {.name = "chances", .select = chances},
      {.name = "reviews", .select = reviews()},
      {.name = "rule_versions", .select = rule_versions},
  };
}

}  // namespace elsewhen::storage
