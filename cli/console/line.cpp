#include "line.h"

#include <algorithm>

#include <fmt/core.h>

#include "characters.h"

namespace elsewhen::cli {
namespace {

constexpr std::size_t gutter = 2;

}  // namespace

Line& Line::add(std::string_view text, Style style) {
  const std::string safe = printable(text);
  plain_ += safe;
  coloured_ += style.code.empty() || safe.empty()
                   ? safe
                   : fmt::format("\x1b[{}m{}\x1b[0m", style.code, safe);
  width_ += display_width(safe);
  return *this;
}

Line& Line::append(const Line& other) {
  plain_ += other.plain_;
  coloured_ += other.coloured_;
  width_ += other.width_;
  return *this;
}

Line flush_right(const Line& line, std::size_t width) {
  return Line().indent(width - std::min(width, line.width())).append(line);
}

Row heading_row(const std::vector<std::string>& titles, Style style) {
  Row row;
  for (const std::string& title : titles) {
    row.emplace_back(title, style);
  }
  return row;
}

void Columns::fit(const Row& row) {
  constexpr std::size_t widest = 80;
  widths_.resize(std::max(widths_.size(), row.size()));
  for (std::size_t column = 0; column < row.size(); ++column) {
    if (row[column].width() <= widest) {
      widths_[column] = std::max(widths_[column], row[column].width());
    }
  }
}

std::size_t Columns::span() const {
  std::size_t columns = 0;
  for (const std::size_t width : widths_) {
    columns += width > 0 ? width + gutter : 0;
  }
  return columns;
}

Line Columns::join(const Row& row) const {
  Line line;
  std::size_t gap = 0;  // Written only when more follows, so that no line ends in spaces.
  for (std::size_t column = 0; column < row.size(); ++column) {
    const Line& cell = row[column];
    if (cell.width() > 0) {
      line.indent(gap).append(cell);
      gap = 0;
    }
    if (const std::size_t room = std::max(width(column), cell.width()); room > 0) {
      gap += room - cell.width() + gutter;
    }
  }
  return line;
}

std::vector<Line> table_lines(const std::vector<Row>& rows, std::size_t indent) {
  Columns columns;
  for (const Row& row : rows) {
    columns.fit(row);
  }
  std::vector<Line> lines;
  lines.reserve(rows.size());
  for (const Row& row : rows) {
    lines.push_back(row.empty() ? Line() : Line().indent(indent).append(columns.join(row)));
  }
  return lines;
}

}  // namespace elsewhen::cli
