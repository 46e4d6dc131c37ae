#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace elsewhen::cli {

/// The parameters of a terminal's "select graphic rendition" sequence.
struct Style {
  std::string_view code;
};

namespace styles {

inline constexpr Style plain{""};
inline constexpr Style strong{"1"};
inline constexpr Style faint{"2"};
inline constexpr Style bad{"31"};
inline constexpr Style good{"32"};
inline constexpr Style marked{"33"};
inline constexpr Style name{"36"};

}  // namespace styles

/// One line for a terminal. Whatever text goes in, only printable text comes out: see printable().
class Line {
public:
  Line() = default;
  Line(std::string_view text, Style style = styles::plain) { add(text, style); }
  Line(const std::string& text, Style style = styles::plain) { add(text, style); }
  Line(const char* text, Style style = styles::plain) { add(text, style); }

  Line& add(std::string_view text, Style style = styles::plain);
  Line& append(const Line& other);
  Line& indent(std::size_t columns) { return add(std::string(columns, ' ')); }

  Line& pad_to(std::size_t column) { return indent(column - std::min(column, width_)); }

  std::size_t width() const { return width_; }
  const std::string& text(bool in_colour) const { return in_colour ? coloured_ : plain_; }

private:
  std::string plain_;
  std::string coloured_;
  std::size_t width_ = 0;
};

/// With spaces before it, up to that width.
Line flush_right(const Line& line, std::size_t width);

using Row = std::vector<Line>;

Row heading_row(const std::vector<std::string>& titles, Style style = styles::faint);

/// Lines up the cells of rows in columns.
class Columns {
public:
  /// Widens the columns to hold the row. A very wide cell is left to push its own row out of line.
  void fit(const Row& row);
  std::size_t width(std::size_t column) const { return widths_.at(column); }
  /// Where one more column would start.
  std::size_t span() const;
  /// The row must have no more cells than the longest that was fitted.
  Line join(const Row& row) const;

private:
  std::vector<std::size_t> widths_;
};

/// The rows with their cells in columns. An empty row gives an empty line.
std::vector<Line> table_lines(const std::vector<Row>& rows, std::size_t indent);

}  // namespace elsewhen::cli
