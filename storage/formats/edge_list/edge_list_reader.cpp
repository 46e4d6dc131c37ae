#include <algorithm>
#include <map>
#include <set>
#include <span>
#include <unordered_map>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/csv_cells.h"
#include "elsewhen/read_map.h"
#include "elsewhen/spelling.h"
#include "elsewhen/text_file.h"
#include "elsewhen/value_json.h"

#include "edge_list_header.h"
#include "edge_list_rows.h"
#include "map/map_attributes.h"
#include "map/map_limits.h"
#include "map/map_problems.h"

namespace elsewhen {
namespace {

/// Titles and headers are looked for only in so many rows.
constexpr std::size_t most_titles = 12;

/// A spreadsheet may have empty columns before or within its table.
void drop_empty_columns(const std::string& name, std::vector<CsvRow>& rows) {
  std::set<std::size_t> used;
  for (const CsvRow& row : rows) {
    const bool is_in_table = row.filled() > 1;
    for (std::size_t column = 0; is_in_table && column < row.cells.size(); ++column) {
      if (!row.cells[column].empty()) {
        used.insert(column);
      }
    }
    if (used.size() > most_attributes + 2) {
      throw broken_map(name, row.line, too_many_attributes(),
                       "An edge list has one edge on each line.");
    }
  }
  for (CsvRow& row : rows) {
    if (row.filled() > 1) {
      CsvRow kept{row.line, {}};
      for (auto column = used.begin(); column != used.end() && *column < row.cells.size();
           ++column) {
        kept.cells.push_back(std::move(row.cells[*column]));
      }
      row = std::move(kept);
    }
  }
}

std::size_t usual_width(Rows rows) {
  std::map<std::size_t, std::size_t> rows_by_width;
  std::size_t usual = 0;
  for (const CsvRow& row : rows) {
    if (const std::size_t count = ++rows_by_width[width_of(row)]; count >= rows_by_width[usual]) {
      usual = width_of(row);
    }
  }
  return usual;
}

/// The attributes that networkx writes, as in `{'weight': 3, 'open': True}`. Nil for anything else.
Value dictionary_in(std::string_view cell) {
  if (!cell.starts_with('{') || !cell.ends_with('}')) {
    return nil;
  }
  std::string json;
  char quote = 0;
  for (const char letter : cell) {
    if (quote == 0 ? letter == '\'' || letter == '"' : letter == quote && !json.ends_with('\\')) {
      quote = quote == 0 ? letter : '\0';
      json += '"';
    } else if (quote != 0) {
      json += letter == '"' && quote != '"' ? "\\\"" : std::string(1, letter);
    } else {
      json += lower_case({&letter, 1});
      if (json.ends_with("none")) {
        json.replace(json.size() - 3, 3, "ull");
      }
    }
  }
  try {
    const Value dictionary = from_json(json);
    return dictionary.is(ValueType::map) ? dictionary : nil;
  } catch (const Error&) {
    return nil;
  }
}

class EdgeListReader {
public:
  EdgeListReader(const std::string& name, EdgeListRows rows)
      : map_{.name = name}, rows_(std::move(rows)), cells_(rows_.csv) {
    drop_empty_columns(name, rows_.csv.rows);
    // Some systems store `é` as `e` and an accent, and one list may have been typed on several.
    for (CsvRow& row : rows_.csv.rows) {
      std::ranges::transform(row.cells, row.cells.begin(), composed);
    }
    edges_ = rows_.csv.rows;
    usual_ = usual_width(edges_);
  }

  MapFile read() && {
    refuse_other_tables();
    if (!find_header()) {
      skip_titles();
      find_header_in_comments();
    }
    if (edges_.empty()) {
      throw broken_map(map_.name, header_ ? header_->line : 1, "there are no edges in it",
                       "Write one on each line, as two names.");
    }
    for (const CsvRow& row : edges_) {
      if (!header_ || row.cells != header_->cells) {  // Files that were joined repeat it.
        add_edge(row);
      }
    }
    if (!header_) {
      question_first_row();
    } else if (!ends_named_in(*header_)) {
      question_columns(*header_);
    }
    question_text_among_numbers();
    return std::move(map_);
  }

private:
  /// What a column has held so far.
  struct Content {
    std::size_t numbers = 0;
    std::size_t texts = 0;
    const CsvRow* first_text = nullptr;

    void add_text(const CsvRow& row) {
      if (texts++ == 0) {
        first_text = &row;
      }
    }
  };

  void refuse_other_tables() const {
    if (edges_.size() < 2 || width_of(edges_.front()) < 2) {
      return;
    }
    const CsvRow& top = edges_.front();
    const std::span<const std::string> headings = std::span(top.cells).subspan(1);
    const bool is_matrix =
        headings.size() > 2 &&
        std::ranges::equal(headings, edges_.subspan(1), {}, {},
                           [](const CsvRow& row) -> const std::string& { return row.cells[0]; });
    const bool lists_nodes = lower_case(top.cells[0]) == "id" &&
                             lower_case(top.cells[1]) == "label" && !ends_named_in(top);
    if (is_matrix || lists_nodes) {
      throw broken_map(map_.name, top.line,
                       is_matrix ? "this is a matrix, and no list of edges"
                                 : "this is a table of nodes, and no list of edges",
                       "Export the edges, or the whole graph as GraphML.");
    }
  }

  /// Titles may stand above it, and one of them may look like a header too.
  bool find_header() {
    const Rows all = edges_;
    for (std::size_t index = 0; index < std::min(all.size(), most_titles); ++index) {
      const CsvRow& row = all[index];
      const Rows below = all.subspan(index + 1);
      const bool is_named = ends_named_in(row).has_value();
      const bool fits = rows_.csv.separator == ' ' ? width_of(row) == usual_ && !is_sentence(row)
                                                   : width_of(row) >= usual_;
      if (const auto ends = fits || is_named ? as_header(row, below) : std::nullopt) {
        header_ = row;
        ends_ = *ends;
        edges_ = below;
        if (is_named) {
          break;
        }
      } else if (width_of(row) == usual_ && row.filled() > 1 &&
                 (header_ || shares_a_name(row, below) || looks_like_number(row.cells[0]))) {
        break;
      }
    }
    return header_.has_value();
  }

  void skip_titles() {
    for (std::size_t count = 0; count < most_titles && edges_.size() > 1; ++count) {
      const CsvRow& row = edges_.front();
      const Rows below = edges_.subspan(1);
      if (row.filled() > 1) {
        const bool is_unlike = (width_of(row) != usual_ && !looks_like_number(row.cells.back())) ||
                               (rows_.csv.separator == ' ' && is_sentence(row)) ||
                               (!is_uniform(row) && std::ranges::all_of(below, is_uniform));
        if (!is_unlike || shares_a_name(row, below)) {
          return;
        }
      }
      warn(row, "this line is taken for a title, and not for an edge");
      edges_ = below;
    }
  }

  void find_header_in_comments() {
    for (const CsvRow& comment : rows_.comments) {
      const std::optional<EndColumns> ends = ends_named_in(comment);
      if (ends && !edges_.empty() && comment.line < edges_.front().line &&
          width_of(comment) == usual_) {
        header_ = comment;
        ends_ = *ends;
      }
    }
  }

  /// A header in unknown words cannot be told from an edge that touches no other.
  void question_first_row() {
    const CsvRow& first = edges_.front();
    if (shares_a_name(first, edges_.subspan(1)) ||
        std::ranges::any_of(first.cells, looks_like_number)) {
      return;
    }
    const bool is_prose = rows_.csv.separator == ' ' && first.cells.size() > 3;
    if (is_prose && map_.nodes.size() == 2 * map_.edges.size()) {
      throw broken_map(map_.name, first.line, "this is no map that Elsewhen can read",
                       "An edge list has two names on each line.");
    }
    if (edges_.size() > 3 && map_.nodes.size() <= map_.edges.size() + 2) {
      warn(first, fmt::format("'{}' and '{}' are read as places that join no others. If the line "
                              "is a header, call its columns source and target",
                              first.cells[0], first.cells[1]));
    }
  }

  void question_columns(const CsvRow& header) {
    const auto holds_numbers = [this](std::size_t column) {
      return std::ranges::all_of(
          edges_, [column](const CsvRow& row) { return looks_like_number(cell_of(row, column)); });
    };
    if (holds_numbers(0) != holds_numbers(1)) {
      warn(header, fmt::format("'{}' and '{}' are taken for the ends of the edges. If they are "
                               "not, call those columns source and target",
                               header.cells[0], header.cells[1]));
    }
  }

  void warn(const CsvRow& row, std::string_view cause) {
    map_.warnings.push_back(fmt::format("{}:{}: {}", map_.name, row.line, cause));
  }

  std::size_t node_in(const CsvRow& row, std::size_t column) {
    const std::string name(cell_of(row, column));
    if (name.empty()) {
      const std::string_view other = cell_of(row, column == ends_.from ? ends_.to : ends_.from);
      throw broken_map(
          map_.name, row.line,
          other.empty() ? "an edge needs two ends, and this line has none"
                        : fmt::format("an edge needs two ends, and this line has only '{}'", other),
          "Add the other, or start the line with # to leave it out.");
    }
    const auto [entry, is_new] = indexes_.emplace(name, map_.nodes.size());
    if (is_new) {
      filler_.add(MapFile::Node{name});
      if (const auto [first, is_unlike] = spellings_.emplace(folded(name), name);
          !is_unlike && name.size() > 2 && !std::exchange(has_questioned_case_, true)) {
        warn(row, fmt::format("'{}' and '{}' are read as two places", first->second, name));
      }
    }
    return entry->second;
  }

  void add_cell(const CsvRow& row, std::size_t column, std::vector<Stat>& stats) {
    if (const Value dictionary = dictionary_in(row.cells[column]);
        !dictionary.is_nil() && !header_) {
      for (const auto& [key, value] : dictionary.as_map()) {
        set_stat(stats, to_label(key), value);
        if (stats.size() > most_attributes) {
          throw broken_map(map_.name, row.line, too_many_attributes());
        }
      }
      return;
    }
    Value value;
    try {
      value = cells_.guess(row.cells[column]);
    } catch (const Error& error) {
      throw broken_map(map_.name, row.line, error.cause(), error.advice());
    }
    Key key = header_ ? cell_of(*header_, column) : "";
    if (!header_ && column == 2 && looks_like_number(row.cells[column])) {
      key = "weight";
    } else if (key.empty() || !stat_in(stats, key).is_nil()) {
      key = fmt::format("column_{}", column + 1);
    }
    set_stat(stats, key, value);
    if (value.is(ValueType::text)) {
      contents_[column].add_text(row);
    } else if (value.is_number()) {
      ++contents_[column].numbers;
    }
  }

  /// Such as `n/a` or `3 km`, on which the game's sums would fail much later.
  void question_text_among_numbers() {
    for (const auto& [column, content] : contents_) {
      if (content.texts > 0 && content.numbers > content.texts) {
        warn(*content.first_text,
             fmt::format("'{:.40}' is read as text, though most of its column are numbers",
                         content.first_text->cells[column]));
      }
    }
  }

  void add_edge(const CsvRow& row) {
    if (header_ && width_of(row) > std::max(header_->cells.size(), usual_)) {
      throw broken_map(map_.name, row.line,
                       fmt::format("this line has {} cells, and the header only {}", width_of(row),
                                   header_->cells.size()),
                       "Put quotes around a name that holds the separator.");
    }
    MapFile::Edge edge{.from = node_in(row, ends_.from), .to = node_in(row, ends_.to)};
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
      if (column != ends_.from && column != ends_.to) {
        add_cell(row, column, edge.stats);
      }
    }
    filler_.add(std::move(edge));
  }

  MapFile map_;
  MapFiller filler_{map_};
  EdgeListRows rows_;
  CellReader cells_;
  Rows edges_;
  std::size_t usual_ = 0;  ///< The width of most rows.
  std::optional<CsvRow> header_;
  EndColumns ends_;
  std::unordered_map<std::string, std::size_t> indexes_;
  std::unordered_map<std::string, std::string> spellings_;  ///< By their folded form.
  std::map<std::size_t, Content> contents_;
  bool has_questioned_case_ = false;
};

}  // namespace

MapFile read_edge_list(const std::string& name, std::string_view bytes) {
  return EdgeListReader(name, split_edge_list(name, decode_text(bytes))).read();
}

}  // namespace elsewhen
