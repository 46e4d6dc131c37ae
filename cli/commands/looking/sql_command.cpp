#include <algorithm>
#include <utility>

#include "elsewhen/platform/signals.h"
#include "elsewhen/sql_query.h"
#include "elsewhen/sql_text.h"
#include "elsewhen/utf8.h"

#include "commands/commands.h"

namespace elsewhen::cli {
namespace {

Json cell_json(const SqlCell& cell) {
  if (const auto* integer = std::get_if<std::int64_t>(&cell)) {
    return *integer;
  }
  if (const auto* real = std::get_if<double>(&cell)) {
    return Json::real(*real);
  }
  if (const auto* text = std::get_if<std::string>(&cell)) {
    return *text;
  }
  if (const auto* blob = std::get_if<SqlBlob>(&cell)) {
    return Json::object({{"$blob", hexadecimal(*blob)}});
  }
  return {};
}

/// A table is for reading. CSV and JSON give each cell whole.
SqlCell abridged(const SqlCell& cell) {
  constexpr std::size_t longest = 1'000'000;
  if (const auto* text = std::get_if<std::string>(&cell);
      text != nullptr && text->size() > longest) {
    return text->substr(0, longest) + "…";
  }
  if (const auto* blob = std::get_if<SqlBlob>(&cell);
      blob != nullptr && blob->bytes.size() > longest) {
    return cell_as_text(SqlBlob{blob->bytes.substr(0, longest)}) + "…";
  }
  return cell;
}

/// Sets its columns by the first rows, and from then on prints each as it comes.
class RowPrinter {
public:
  RowPrinter(Console& console, const std::vector<std::string>& names)
      : console_(&console), heading_(heading_row(names, styles::strong)) {
    columns_.fit(heading_);
  }

  void add(const SqlRow& row) {
    constexpr std::size_t sample = 1000;
    constexpr std::size_t most_width = 10'000'000;
    if (has_begun_) {
      print(row);
      return;
    }
    const Row cells = cells_of(row);
    columns_.fit(cells);
    held_.push_back(row);
    for (const Line& cell : cells) {
      held_width_ += cell.width();
    }
    if (held_.size() == sample || held_width_ > most_width) {
      flush();
    }
  }

  void flush() {
    if (std::exchange(has_begun_, true)) {
      return;
    }
    Row rules;
    for (std::size_t column = 0; column < heading_.size(); ++column) {
      rules.emplace_back(std::string(columns_.width(column), '-'), styles::faint);
    }
    console_->print(columns_.join(heading_));
    console_->print(columns_.join(rules));
    for (const SqlRow& row : std::exchange(held_, {})) {
      print(row);
    }
  }

private:
  static Row cells_of(const SqlRow& row) {
    Row cells;
    for (const SqlCell& cell : row) {
      cells.push_back(std::holds_alternative<std::monostate>(cell) ? Line("NULL", styles::faint)
                                                                   : Line(cell_as_text(cell)));
    }
    return cells;
  }

  void print(const SqlRow& row) {
    Row cells = cells_of(row);
    columns_.fit(cells);
    for (std::size_t column = 0; column < row.size(); ++column) {
      if (is_number(row[column])) {
        cells[column] = flush_right(cells[column], columns_.width(column));
      }
    }
    console_->print(columns_.join(cells));
  }

  Console* console_;
  Row heading_;
  Columns columns_;
  std::vector<SqlRow> held_;
  std::size_t held_width_ = 0;
  bool has_begun_ = false;
};

Exit sql(const Arguments& arguments, Console& console) {
  if (console.wants_json()) {
    arguments.refuse({"--csv"}, "with --json");
  }
  SqlQuery query(arguments.text("FILE"), arguments.text("QUERY"));
  const std::vector<std::string>& names = query.columns();
  const auto should_stop = [&console, stop = console.stop_request()] {
    console.keep_waiting("querying");
    return stop();
  };

  bool whole = true;
  if (console.wants_json()) {
    console.begin_list({{"columns", Json::array(names)}}, "rows");
    whole = query.run([&](const SqlRow& row) { console.add_item(Json::array(row, cell_json)); },
                      should_stop);
    console.end_list({{"stopped", !whole}});
  } else if (arguments.has("--csv")) {
    console.write(csv_record({names.begin(), names.end()}));
    whole = query.run([&](const SqlRow& row) { console.write(csv_record(row)); }, should_stop);
  } else {
    RowPrinter printer(console, names);
    whole = query.run(
        [&](const SqlRow& row) {
          SqlRow shown(row.size());
          std::ranges::transform(row, shown.begin(), abridged);
          printer.add(shown);
        },
        should_stop);
    printer.flush();
  }
  if (!whole && platform::was_interrupted()) {
    console.tell("Stopped before the last row.");
    return Exit::stopped;
  }
  return Exit::done;
}

}  // namespace

Command sql_command() {
  return {
      .name = "sql",
      .summary = "run a read-only SQL query",
      .forms = {"FILE QUERY [--csv]"},
      .details =
          "The views are branches, turns, state, history, changes, effects, moves, line,\n"
          "results, figures, notes, chances, reviews and rule_versions. They work in the stock\n"
          "sqlite3 shell too.",
      .operands = {{"FILE"}, {"QUERY"}},
      .flags = {{"--csv", "", "print CSV with a header, instead of a table"}},
      .examples = {R"(match.db "SELECT branch, last_turn, result FROM branches")",
                   R"(walk.db "SELECT * FROM state WHERE branch = 'main' AND turn = 9" --csv)"},
      .perform = sql};
}

}  // namespace elsewhen::cli
