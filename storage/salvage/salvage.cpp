#include "elsewhen/salvage.h"

#include <algorithm>

#include "elsewhen/utf8.h"

#include "row_rescue.h"
#include "schema/file_kind.h"
#include "tables/note_table.h"
#include "tables/record_reader.h"
#include "tables/review_table.h"
#include "tables/rule_table.h"

namespace elsewhen {
namespace {

using storage::BadRow;

/// A damaged name must not shut out a sound one that it now equals, nor a bad label its branch.
constexpr const char* before_the_rescue = R"(
DROP INDEX branches_by_name;
DROP INDEX names_by_name;
DROP INDEX slots_by_name;
DROP INDEX causes_by_name;
PRAGMA ignore_check_constraints = ON;
BEGIN)";

/// A move can be made again without the names in it, and a set-up from its second to fourth
/// changes, which hold its inputs.
constexpr const char* fill_gaps = R"(
INSERT OR IGNORE INTO names SELECT player, '' FROM move_rows WHERE typeof(player) = 'integer'
  UNION SELECT choice, '' FROM move_rows WHERE choice_type = 5 AND typeof(choice) = 'integer';
INSERT OR IGNORE INTO move_rows
  SELECT -s.branch, s.branch, 0, 1, 0, NULL, NULL, 7,
    printf('{"options":%s,"rules":"%s","seed":%d}', o.new, r.new, s.new), 0, 1, 1, 0, 0, 1
  FROM branch_rows b
  JOIN change_rows s ON (s.branch, s.turn, s.tick) = (b.id, 0, 2)
  JOIN change_rows o ON (o.branch, o.turn, o.tick) = (b.id, 0, 3)
  JOIN change_rows r ON (r.branch, r.turn, r.tick) = (b.id, 0, 4)
  WHERE b.parent IS NULL)";

/// A set-up shows that its branch is a root, even if the branch's own row is lost.
constexpr const char* after_the_rescue = R"(
INSERT OR REPLACE INTO branch_rows
  SELECT m.branch, coalesce(b.name, ''), coalesce(b.colour, ''), coalesce(b.hidden, 0),
    coalesce(b.made_by, 0), NULL, 0, 0, 0, 0, 0, 0, 0, NULL
  FROM move_rows m LEFT JOIN branch_rows b ON b.id = m.branch
  WHERE typeof(m.branch) = 'integer' AND m.turn = 0 AND m.number = 1 AND m.kind = 0;
UPDATE branch_rows SET name = CAST(name AS TEXT), colour = CAST(colour AS TEXT),
  hidden = hidden IS 1, made_by = CASE WHEN made_by IN (1, 2, 3, 4) THEN made_by ELSE 0 END,
  strand = 0, heir = NULL;
DELETE FROM note_rows WHERE typeof(turn) <> 'integer' OR typeof(tick) <> 'integer'
  OR turn NOT BETWEEN 0 AND 1e18 OR tick NOT BETWEEN 0 AND 1e18
  OR typeof(kind) <> 'text' OR typeof(key) <> 'text' OR typeof(text) <> 'text';
DELETE FROM chance_rows WHERE chance NOT BETWEEN 0 AND 1;
DELETE FROM judgement_rows WHERE chance NOT BETWEEN 0 AND 1 OR best_chance NOT BETWEEN 0 AND 1)";

std::filesystem::path existing_file(const std::filesystem::path& file) {
  std::error_code failure;
  std::filesystem::path location = std::filesystem::canonical(file, failure);
  if (failure || !std::filesystem::is_regular_file(location, failure)) {
    throw Error(ErrorKind::bad_input, "there is no such file", {.where = file.string()});
  }
  return location;
}

}  // namespace

Error with_remedy(const Error& error) {
  if (error.kind() != ErrorKind::damaged || !error.advice().empty()) {
    return error;
  }
  return {error.kind(), error.cause(), {error.where(), std::string(recovery_advice), error.kept()}};
}

struct Salvage::Parts {
  explicit Parts(const std::filesystem::path& file) : database(file.string()) {}

  std::size_t count(std::string_view sql) {
    return static_cast<std::size_t>(database.number(sql).value_or(0));
  }

  /// The longest start of a turn that is sound, found by halving.
  storage::Piece sound_part(const storage::BranchRow& branch, Turn turn,
                            storage::RecordReader::Depth depth) {
    storage::Piece sound;
    auto unsound = static_cast<std::size_t>(
        database
            .number("SELECT count(*) + 1 FROM move_rows WHERE branch = ? AND turn = ?", branch.id,
                    turn)
            .value_or(1));
    while (sound.moves.size() + 1 < unsound) {
      const std::size_t middle = (sound.moves.size() + unsound) / 2;
      try {
        sound = reader.piece(branch, turn, depth, middle);
      } catch (const BadRow&) {
        unsound = middle;
      }
    }
    return sound;
  }

  storage::Database database;
  storage::Dictionary dictionary{database};
  storage::BranchTable branches{database};
  storage::RecordReader reader{database, dictionary, branches};
  bool has_gaps = false;
  std::size_t known_notes = 0;
};

Salvage::Salvage(const std::filesystem::path& file) : parts_(std::make_unique<Parts>(file)) {
  const std::filesystem::path location = existing_file(file);
  storage::Database& database = parts_->database;
  database.guarded([&] {
    database.open("", SQLite::OPEN_READWRITE);  // A temporary file.
    storage::create_schema(database, storage::match_files());
    database.connection().exec(before_the_rescue);
    const bool is_complete = storage::rescue_rows(location, database);
    parts_->known_notes = parts_->count("SELECT count(*) FROM note_rows");
    if (!is_complete) {
      database.connection().exec(fill_gaps);
    }
    database.connection().exec(after_the_rescue);
    parts_->has_gaps =
        !is_complete ||
        database.number("SELECT 1 FROM effect_rows WHERE move NOT IN (SELECT id FROM move_rows)");
    if (parts_->count("SELECT count(*) FROM move_rows") == 0) {
      throw Error(ErrorKind::bad_input, "no move of a match can be found in it",
                  {.where = database.label()});
    }
  });
}

Salvage::~Salvage() = default;

bool Salvage::has_gaps() const {
  return parts_->has_gaps;
}

std::vector<Branch> Salvage::branches() const {
  return parts_->database.guarded([this] {
    std::vector<Branch> all;
    for (const BranchId id : parts_->branches.ids()) {
      try {
        const storage::BranchRow row = parts_->branches.row(id);
        const auto last = parts_->database.number(
            "SELECT max(turn) FROM move_rows WHERE branch = ? AND typeof(turn) = 'integer'", id);
        const Turn turn = std::max(Turn(last.value_or(0)), row.start().turn);
        all.push_back({id, row.label, row.made_by, row.fork, {.turn = turn}});
      } catch (const Error& error) {
        if (error.kind() != ErrorKind::damaged) {
          throw;
        }
      }
    }
    return all;
  });
}

std::size_t Salvage::known_branches() const {
  return parts_->database.guarded([this] {
    return parts_->count(
        "SELECT count(*) FROM (SELECT id FROM branch_rows UNION SELECT branch FROM move_rows)");
  });
}

std::string Salvage::read_turn(BranchId branch, TurnRecord& record, Detail detail) const {
  using Depth = storage::RecordReader::Depth;
  const Depth depth = detail == Detail::moves ? Depth::moves : Depth::changes;
  return parts_->database.guarded([&] {
    const storage::BranchRow row = parts_->branches.row(branch);
    std::string flaw;
    storage::Piece own;
    try {
      own = parts_->reader.piece(row, record.turn, depth);
    } catch (const BadRow& bad) {
      flaw = bad.what();
      own = parts_->sound_part(row, record.turn, depth);
    }
    own.move_into(record);
    return flaw;
  });
}

Salvage::Rules Salvage::rules() const {
  storage::Database& database = parts_->database;
  return database.guarded([&] {
    Rules rules;
    for (storage::Query row = database.query("SELECT version, name FROM rule_rows"); row.next();) {
      try {
        if (std::optional<RuleSource> source = storage::read_rules(database, row.text(0))) {
          rules.sound.push_back(std::move(*source));
        }
      } catch (const BadRow&) {
        rules.damaged_games.push_back(row.bytes(1));
      }
    }
    return rules;
  });
}

std::vector<Note> Salvage::notes(BranchId branch) const {
  std::vector<Note> notes =
      parts_->database.guarded([&] { return storage::read_notes(parts_->database, branch); });
  std::erase_if(notes, [](const Note& note) {
    return !is_utf8(note.kind) || !is_utf8(note.key) || !is_utf8(note.text);
  });
  return notes;
}

std::size_t Salvage::known_notes() const {
  return parts_->known_notes;
}

std::vector<MoveReview> Salvage::reviews() const {
  return parts_->database.guarded([this] {
    try {
      return storage::read_reviews(parts_->database);
    } catch (const BadRow&) {
      return std::vector<MoveReview>();
    }
  });
}

}  // namespace elsewhen
