#include "row_rescue.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "page_scan.h"
#include "sqlite/file_paths.h"

namespace elsewhen::storage {
namespace {

/// Changes come last, as only those that have an effect are taken.
constexpr auto essential_tables = std::to_array<std::string_view>(
    {"branch_rows", "rule_rows", "rule_parts", "contents", "note_rows", "names", "slots", "causes",
     "move_rows", "effect_rows", "change_rows"});
/// These are not searched for: a review can be made again, and the oldest format has none.
constexpr auto review_tables =
    std::to_array<std::string_view>({"review_rows", "chance_rows", "judgement_rows"});

/// A change with a damaged key would otherwise spoil a sound turn, and so would a row of the index
/// `lives_by_birth`, which is as wide. The first changes of all can stand in for a lost set-up.
constexpr std::string_view belongs_to_its_turn = R"(
SELECT ?8 WHERE (typeof(?7) = 'text') = (?6 >> 3 IN (4, 6, 7))
  AND (?2 = 0 AND ?4 <= 4 AND ?6 < 8
    OR EXISTS (SELECT 1 FROM effect_rows e CROSS JOIN move_rows m ON m.id = e.move
      WHERE e.id = ?5 AND m.branch = ?1 AND m.turn = ?2)))";

struct Column {
  std::string type;
  bool may_be_null = false;

  bool can_hold(const SqlCell& cell) const {
    if (std::holds_alternative<std::monostate>(cell)) {
      return may_be_null;
    }
    // A page holds a whole real as an integer.
    return type.empty() || (std::holds_alternative<std::string>(cell) && type == "TEXT") ||
           (std::holds_alternative<std::int64_t>(cell) && type != "TEXT") ||
           (std::holds_alternative<double>(cell) && type == "REAL");
  }
};

/// A view or a virtual table in its place could run for ever.
bool is_plain_table(Database& source, std::string_view name) {
  return source.number("SELECT rootpage FROM sqlite_schema WHERE type = 'table' AND name = ?", name)
             .value_or(0) > 0;
}

/// One of the target's tables.
class Table {
public:
  Table(Database& target, std::string_view name)
      : target_(&target),
        name_(name),
        has_rowid_(target.number("SELECT wr FROM pragma_table_list(?)", name) == 0) {
    std::vector<std::string> names;
    std::vector<std::string> parameters;
    for (Query row = target.query("SELECT name, type, \"notnull\" FROM pragma_table_info(?)", name);
         row.next();) {
      names.push_back(row.text(0));
      columns_.push_back({row.text(1), !row.flag(2)});
      parameters.emplace_back("?");
    }
    select_ = fmt::format("SELECT {} FROM {} NOT INDEXED", fmt::join(names, ","), name);
    insert_ = fmt::format("INSERT OR IGNORE INTO {} VALUES ({})", name, fmt::join(parameters, ","));
  }

  std::string_view name() const { return name_; }

  /// Stops at the first damage, and then returns false.
  bool copy_from(Database& source) const {
    std::optional<Query> row;
    while (true) {
      try {
        if (!row) {
          if (!is_plain_table(source, name_)) {
            return false;
          }
          row.emplace(source.prepare(select_));
        }
        if (!row->next()) {
          return true;
        }
      } catch (const SQLite::Exception&) {
        return false;
      }
      if (!has_rowid_ || row->is_integer(0)) {
        add(*row);
      }
    }
  }

  /// In a page, the column that stands for the rowid is NULL.
  bool could_own(const LooseRow& row) const {
    const auto is_held = [](const Column& column, const SqlCell& cell) {
      return column.can_hold(cell);
    };
    return row.rowid.has_value() == has_rowid_ &&
           std::ranges::equal(columns_, row.cells, is_held) &&
           (!has_rowid_ || std::holds_alternative<std::monostate>(row.cells.front()));
  }

  void add(const LooseRow& row) const {
    add_bound_by([&row](Query& query) { bind(query, row); });
  }

private:
  static void bind(Query& insert, const LooseRow& row) {
    if (row.rowid) {
      insert.add(*row.rowid);
    }
    for (const SqlCell& cell : std::span(row.cells).subspan(row.rowid ? 1 : 0)) {
      insert.add_cell(cell);
    }
  }

  void add(const Query& row) const {
    add_bound_by([&](Query& query) {
      for (int column = 0; column < std::ssize(columns_); ++column) {
        query.add_column(row, column);
      }
    });
  }

  template <typename Binder>
  void add_bound_by(const Binder& bind_cells) const {
    const auto run = [&](std::string_view sql) {
      Query query = target_->prepare(sql);
      bind_cells(query);
      return query.next();
    };
    if (name_ != "change_rows" || run(belongs_to_its_turn)) {
      run(insert_);
    }
  }

  Database* target_;
  std::string_view name_;
  bool has_rowid_;
  std::vector<Column> columns_;
  std::string select_;
  std::string insert_;
};

/// Neither way writes to the file, and the second leaves nothing beside it.
void open_untouched(Database& source, const std::filesystem::path& file) {
  if (size_of(beside(file, "-wal")) > 0) {
    source.open(file.string(), SQLite::OPEN_READONLY);
  } else {
    source.open(immutable_uri(file), SQLite::OPEN_READONLY | SQLite::OPEN_URI);
  }
}

bool has_pages_in_order(Database& source) {
  try {
    Query verdict = source.query("PRAGMA quick_check(1)");
    return verdict.next() && verdict.bytes(0) == "ok";
  } catch (const SQLite::Exception&) {
    return false;
  }
}

/// Of rows with one key the first is kept, so the pages are searched once for each of these.
enum class Pass : std::uint8_t {
  sure_rows,
  /// What may be no row, and a name that could be a review's effort, which has the same shape.
  doubtful_rows,
  changes,  ///< They wait for their effects.
};

Pass pass_for(const Table& table, const LooseRow& row) {
  if (table.name() == "change_rows") {
    return Pass::changes;
  }
  if (table.name() == "names") {
    const auto& name = std::get<std::string>(row.cells.back());
    if (name == "usual" || name.find('=') != std::string::npos) {
      return Pass::doubtful_rows;
    }
  }
  return row.is_leftover ? Pass::doubtful_rows : Pass::sure_rows;
}

void search_pages(const std::filesystem::path& file, const std::vector<Table>& tables) {
  for (const Pass pass : {Pass::sure_rows, Pass::doubtful_rows, Pass::changes}) {
    scan_pages(file, [&](const LooseRow& row) {
      const auto owner =
          std::ranges::find_if(tables, [&](const Table& table) { return table.could_own(row); });
      if (owner != tables.end() && pass_for(*owner, row) == pass) {
        owner->add(row);
      }
    });
  }
}

}  // namespace

bool rescue_rows(const std::filesystem::path& file, Database& target) {
  Database source(target.label());
  open_untouched(source, file);
  bool is_complete = has_pages_in_order(source);
  std::vector<Table> searched;
  // SQLite goes first, as only it can tell a live row from a deleted one.
  for (const std::string_view name : essential_tables) {
    Table table(target, name);
    const bool was_read = table.copy_from(source);
    is_complete = is_complete && was_read;
    // Play will check the other rows, but nothing could tell that a note had been removed.
    if (!was_read || name != "note_rows") {
      searched.push_back(std::move(table));
    }
  }
  for (const std::string_view name : review_tables) {
    Table(target, name).copy_from(source);
  }
  source.close();
  // SQLite passes over all of a log that follows a damaged frame, without a word.
  if (!is_complete || size_of(beside(file, "-wal")) > 0) {
    search_pages(file, searched);
  }
  return is_complete;
}

}  // namespace elsewhen::storage
