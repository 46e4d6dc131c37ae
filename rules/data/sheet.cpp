#include "sheet.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <span>
#include <utility>

#include <fmt/format.h>

#include "elsewhen/csv.h"
#include "elsewhen/csv_cells.h"
#include "elsewhen/error.h"
#include "elsewhen/spelling.h"

namespace elsewhen {
namespace {

using Rows = std::span<const CsvRow>;

std::string place_of(std::string_view name, const CsvRow& row) {
  return fmt::format("{}:{}", name, row.line);
}

/// `Max  Health` gives `max_health`.
std::string key_of(std::string_view header) {
  const std::string words = lower_case(header);
  constexpr std::string_view no_break_space = "\u00A0";
  std::string key;
  for (std::string_view rest = words; !rest.empty();) {
    const bool is_no_break = rest.starts_with(no_break_space);
    if (!is_no_break && std::string_view(" \t\n-_").find(rest.front()) == std::string_view::npos) {
      key += rest.front();
    } else if (!key.ends_with('_')) {
      key += '_';
    }
    rest.remove_prefix(is_no_break ? no_break_space.size() : 1);
  }
  return key;
}

/// What headers are matched by, so that `MaxHealth` serves for `max_health` too.
std::string letters_of(std::string_view header) {
  std::string letters = key_of(header);
  std::erase(letters, '_');
  return letters;
}

std::vector<std::string> letters_of(const CsvRow& row) {
  std::vector<std::string> letters;
  letters.reserve(row.cells.size());
  for (const std::string& cell : row.cells) {
    letters.push_back(letters_of(cell));
  }
  return letters;
}

/// The first row that is wide enough not to be a title.
std::size_t guess_header(Rows rows) {
  std::size_t widest = 0;
  for (const CsvRow& row : rows) {
    widest = std::max(widest, row.filled());
  }
  std::size_t index = 0;
  const auto is_title = [&] {
    const std::size_t filled = rows[index].filled();
    const bool stands_apart = index + 2 < rows.size() && rows[index + 1].filled() == 0 &&
                              rows[index + 2].filled() > filled;
    return 2 * filled <= widest || stands_apart;
  };
  while (is_title()) {
    ++index;
  }
  return index;
}

/// The first of the rows that name the most columns.
std::size_t find_header(Rows rows, const std::vector<Column>& columns) {
  std::size_t best = guess_header(rows);
  std::ptrdiff_t most = 0;
  for (std::size_t index = 0; index < rows.size() && most < std::ssize(columns); ++index) {
    const std::vector<std::string> headers = letters_of(rows[index]);
    const std::ptrdiff_t named = std::ranges::count_if(columns, [&](const Column& column) {
      return std::ranges::count(headers, letters_of(column.key)) > 0;
    });
    if (named > most) {
      most = named;
      best = index;
    }
  }
  return best;
}

Value list_in(std::string_view cell) {
  Value::List items;
  while (!cell.empty()) {
    const std::size_t end = std::min(cell.find_first_of(",;\n"), cell.size());
    if (const std::string_view item = without_padding(cell.substr(0, end)); !item.empty()) {
      items.emplace_back(item);
    }
    cell.remove_prefix(std::min(end + 1, cell.size()));
  }
  return Value::list(std::move(items));
}

Value typed(const CellReader& reader, const Column& column, std::string_view cell) {
  const auto require = [cell](Value value, std::string_view wanted) {
    if (value.is_nil()) {
      throw Error(ErrorKind::bad_input, fmt::format("'{}' is not {}", cell, wanted));
    }
    return value;
  };
  if (cell.empty()) {
    if (!column.is_optional) {
      throw Error(ErrorKind::bad_input, "the cell is empty, but needs a value");
    }
    return nil;
  }
  switch (column.type) {
    case Column::Type::text:
      return cell;
    case Column::Type::integer: {
      const Value number = reader.number(cell);
      return require(number.is(ValueType::integer) ? number : nil, "a whole number");
    }
    case Column::Type::number:
      return require(reader.number(cell), "a number");
    case Column::Type::boolean:
      return require(CellReader::boolean(cell), "true or false");
    case Column::Type::list:
      return list_in(cell);
    case Column::Type::word: {
      const auto word = std::ranges::find(column.words, lower_case(cell), lower_case);
      return word != column.words.end() ? Value(*word)
                                        : require(nil, "one of " + listing(column.words));
    }
    case Column::Type::guessed:
      break;
  }
  return reader.guess(cell);
}

/// A column that the sheet has.
struct SheetColumn {
  Column column;
  std::size_t index;
  std::string title;
};

std::vector<SheetColumn> find_columns(std::string_view name, const CsvRow& header,
                                      std::vector<Column> columns) {
  const bool takes_all = columns.empty();
  std::map<std::string, Column> wanted;
  for (Column& column : columns) {
    const std::string letters = letters_of(column.key);
    wanted.emplace(letters, std::move(column));
  }
  std::vector<SheetColumn> found;
  std::map<std::string, std::size_t> seen;
  std::vector<std::string> headers;
  for (std::size_t index = 0; index < header.cells.size(); ++index) {
    const std::string& cell = header.cells[index];
    if (cell.empty()) {
      continue;
    }
    headers.push_back(fmt::format("'{}'", cell));
    const std::string letters = takes_all ? key_of(cell) : letters_of(cell);
    if (!takes_all && !wanted.contains(letters)) {
      continue;
    }
    if (const auto [first, is_new] = seen.emplace(letters, index); !is_new) {
      throw Error(ErrorKind::bad_input,
                  fmt::format("the columns {} and {} are both called '{}'",
                              column_letters(first->second), column_letters(index), cell),
                  {place_of(name, header), "Rename one of them."});
    }
    found.push_back({takes_all ? Column{.key = letters} : wanted.at(letters), index,
                     fmt::format("'{}' ({})", cell, column_letters(index))});
  }
  for (const auto& [letters, column] : wanted) {
    if (!column.is_optional && !seen.contains(letters)) {
      throw Error(ErrorKind::bad_input, fmt::format("the column '{}' is missing", column.key),
                  {place_of(name, header), fmt::format("The header has {}.", listing(headers))});
    }
  }
  return found;
}

Sheet::Row read_row(std::string_view name, const CellReader& reader, const CsvRow& row,
                    std::span<const SheetColumn> columns) {
  Sheet::Row values{row.line, {}};
  for (const auto& [column, index, title] : columns) {
    try {
      const bool has_cell = index < row.cells.size();
      Value value = typed(reader, column, has_cell ? row.cells[index] : std::string_view());
      if (has_cell) {
        values.cells.push_back(std::move(value));
      }
    } catch (const Error& error) {
      throw Error(ErrorKind::bad_input, fmt::format("in the column {}, {}", title, error.cause()),
                  {place_of(name, row), error.advice()});
    }
  }
  return values;
}

std::size_t used_width(const CsvRow& row) {
  std::size_t width = row.cells.size();
  while (width > 0 && row.cells[width - 1].empty()) {
    --width;
  }
  return width;
}

/// A spreadsheet pads its header to the widest row, so a longer one was split by mistake.
void check_width(std::string_view name, const CsvRow& row, const CsvRow& header) {
  if (const std::size_t width = used_width(row); width > header.cells.size()) {
    throw Error(ErrorKind::bad_input,
                fmt::format("'{}' stands in the column {}, which has no header",
                            row.cells[width - 1], column_letters(width - 1)),
                {place_of(name, row), "Put quotes around a cell that holds the separator."});
  }
}

/// Whether the row is called "Total", and holds the sum of a column of the rows above it.
bool is_total(const CsvRow& row, const CellReader& reader, std::span<const SheetColumn> columns,
              const Sheet& above) {
  const auto is_label = [](const std::string& cell) {
    const std::string word = lower_case(cell.substr(0, cell.find(':')));
    return word == "total" || word == "totals" || word == "sum" || word == "grand total";
  };
  const auto number_of = [](const Value& cell) { return cell.is_number() ? cell.as_real() : 0; };
  if (above.rows.size() < 2 || std::ranges::none_of(row.cells, is_label)) {
    return false;
  }
  for (std::size_t column = 0; column < columns.size(); ++column) {
    double sum = 0;
    for (const Sheet::Row& each : above.rows) {
      sum += column < each.cells.size() ? number_of(each.cells[column]) : 0;
    }
    const std::size_t index = columns[column].index;
    try {
      constexpr double rounding = 1e-9;
      if (index < row.cells.size() &&
          std::abs(number_of(reader.number(row.cells[index])) - sum) < rounding * std::abs(sum)) {
        return true;
      }
    } catch (const Error&) {
      return false;  // Reading it as a row will name the place.
    }
  }
  return false;
}

/// Short rows count in full, as each is checked against every column.
void check_size(std::string_view name, std::size_t rows, std::size_t columns) {
  constexpr std::size_t most_cells = 16'000'000;
  if (rows * columns > most_cells) {
    throw Error(
        ErrorKind::bad_input,
        fmt::format("{} rows of {} columns are more than the {} cells that a sheet may have", rows,
                    columns, most_cells),
        {.where = std::string(name)});
  }
}

}  // namespace

Sheet read_sheet(std::string_view name, std::string_view text, std::vector<Column> columns) {
  const Csv csv = read_csv(name, text);
  if (csv.rows.empty()) {
    throw Error(ErrorKind::bad_input, "the file is empty",
                {std::string(name), "Give it a header row at least."});
  }
  const std::size_t top = find_header(csv.rows, columns);
  const CsvRow& header = csv.rows[top];
  const std::vector<SheetColumn> found = find_columns(name, header, std::move(columns));
  check_size(name, csv.rows.size(), found.size());
  Sheet sheet;
  for (const SheetColumn& each : found) {
    sheet.headings.push_back({each.column.key, each.title});
  }
  const CellReader reader(csv);
  for (const CsvRow& row : Rows(csv.rows).subspan(top + 1)) {
    const auto is_read = [&row](const SheetColumn& each) {
      return each.index < row.cells.size() && !row.cells[each.index].empty();
    };
    check_width(name, row, header);
    // A header comes again where two files have been joined.
    const bool is_header = row.cells == header.cells && header.filled() > 1;
    const bool is_footer = &row == &csv.rows.back() && is_total(row, reader, found, sheet);
    if (!is_header && !is_footer && std::ranges::any_of(found, is_read)) {
      sheet.rows.push_back(read_row(name, reader, row, found));
    }
  }
  return sheet;
}

Sheet read_grid(std::string_view name, std::string_view text) {
  const Csv csv = read_csv(name, text);
  Sheet sheet;
  std::vector<SheetColumn> columns;
  for (const CsvRow& row : csv.rows) {
    const std::size_t width = used_width(row);
    for (std::size_t index = columns.size(); index < width; ++index) {
      columns.push_back({{}, index, column_letters(index)});
      sheet.headings.push_back({std::ssize(columns), column_letters(index)});
    }
  }
  check_size(name, csv.rows.size(), columns.size());
  const CellReader reader(csv);
  for (const CsvRow& row : csv.rows) {
    sheet.rows.push_back(read_row(name, reader, row, columns));
  }
  return sheet;
}

}  // namespace elsewhen
