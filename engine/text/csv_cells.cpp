#include "elsewhen/csv_cells.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>
#include <utility>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/core.h>

#include "elsewhen/error.h"
#include "elsewhen/parse_number.h"
#include "elsewhen/spelling.h"

namespace elsewhen {
namespace {

constexpr std::size_t none = std::string_view::npos;
constexpr std::string_view digits = "0123456789";
constexpr std::size_t group = 3;

/// As spreadsheets write them in English, German, French, Spanish, Italian, Portuguese and Dutch.
constexpr std::array<std::string_view, 7> trues{"TRUE", "WAHR",       "VRAI", "VERDADERO",
                                                "VERO", "VERDADEIRO", "WAAR"};
constexpr std::array<std::string_view, 5> falses{"FALSE", "FALSCH", "FAUX", "FALSO", "ONWAAR"};

/// A cell that may be a number, taken apart.
struct Numeral {
  bool is_negative = false;
  std::string figures;  ///< Digits, points and commas. Any other mark between thousands is `'`.
  std::string exponent;
  bool is_percent = false;
};

std::optional<Numeral> numeral_in(std::string_view cell) {
  Numeral numeral;
  for (const std::string_view sign : {"+", "-", "\u2212"}) {
    if (cell.starts_with(sign)) {
      numeral.is_negative = sign != "+";
      cell.remove_prefix(sign.size());
      break;
    }
  }
  if (cell.ends_with('%')) {
    numeral.is_percent = true;
    cell = without_padding(cell.substr(0, cell.size() - 1));
  }
  if (const std::size_t letter = cell.find_first_of("eE"); letter != none) {
    numeral.exponent = cell.substr(letter);
    cell = cell.substr(0, letter);
  }
  numeral.figures = cell;
  for (const std::string_view mark : {" ", "\u00A0", "\u202F", "\u2019"}) {
    if (cell.find(mark) != none) {
      boost::replace_all(numeral.figures, mark, "'");
    }
  }
  if (numeral.figures.find_first_not_of("0123456789.,'") != none ||
      numeral.figures.find_first_of(digits) == none) {
    return std::nullopt;
  }
  return numeral;
}

/// Whether it is digits in groups of three with one kind of mark between them.
bool is_grouped(std::string_view figures) {
  const std::size_t first = figures.find_first_not_of(digits);
  if (first == 0 || first > group || figures.front() == '0' ||
      (figures.size() - first) % (group + 1) != 0) {
    return false;
  }
  for (std::size_t at = first; at < figures.size(); at += group + 1) {
    if (figures[at] != figures[first] ||
        figures.substr(at + 1, group).find_first_not_of(digits) != none) {
      return false;
    }
  }
  return true;
}

/// The digits, with a point for the decimal mark at `mark`. None if the rest is no whole number.
std::optional<std::string> plain_figures(std::string_view figures, std::size_t mark) {
  std::string whole(figures.substr(0, mark));
  const std::string_view fraction = mark == none ? "" : figures.substr(mark + 1);
  if (fraction.find_first_not_of(digits) != none ||
      (whole.find_first_not_of(digits) != none && !is_grouped(whole)) ||
      (mark != none && whole.find(figures[mark]) != none)) {
    return std::nullopt;
  }
  std::erase_if(whole, [](char figure) { return digits.find(figure) == none; });
  return fraction.find_first_not_of('0') == none ? "0" + whole
                                                 : fmt::format("0{}.{}", whole, fraction);
}

Value value_of(const Numeral& numeral, const std::string& figures) {
  std::string text = (numeral.is_negative ? "-" : "") + figures + numeral.exponent;
  text += numeral.is_percent ? "e-2" : "";
  if (const auto whole = parse_number<std::int64_t>(text)) {
    return *whole;
  }
  const std::optional<double> real = parse_number<double>(text);
  if (!real) {
    return nil;
  }
  constexpr double largest_exact = 0x1p53;
  const bool is_whole = std::trunc(*real) == *real && std::abs(*real) <= largest_exact;
  return is_whole ? Value(static_cast<std::int64_t>(*real)) : Value(*real);
}

}  // namespace

CellReader::CellReader(const Csv& csv) : separator_(csv.separator) {
  std::set<char> marks;
  for (const CsvRow& row : csv.rows) {
    for (const std::string& cell : row.cells) {
      const std::string figures = numeral_in(cell).value_or(Numeral()).figures;
      const std::size_t last = figures.find_last_of(".,");
      if (last != none && !is_grouped(figures) && plain_figures(figures, last)) {
        marks.insert(figures[last]);
      }
    }
  }
  if (marks.size() == 1) {
    decimal_mark_ = *marks.begin();
  }
}

bool CellReader::is_decimal(char mark, std::string_view cell) const {
  // Between commas, a cell such as "1,2" is as likely a pair as a number, and so proves nothing.
  if (separator_ == ',' && (mark == '.' || decimal_mark_ != ',')) {
    return mark == '.';
  }
  if (separator_ != ',' && decimal_mark_) {
    return mark == *decimal_mark_;
  }
  if (mark == (separator_ == ';' ? ',' : '.')) {
    return true;
  }
  std::string thousands(cell);
  std::erase(thousands, mark);
  throw Error(ErrorKind::bad_input, fmt::format("'{}' may be a fraction or {}", cell, thousands),
              {.advice = fmt::format("Write {}0 or {}.", cell, thousands)});
}

Value CellReader::number(std::string_view cell) const {
  const std::optional<Numeral> numeral = numeral_in(cell);
  if (!numeral) {
    return nil;
  }
  const std::string& figures = numeral->figures;
  std::size_t mark = figures.find_last_of(".,");
  if (mark != none && is_grouped(figures) &&
      (figures.find(figures[mark]) != mark || !is_decimal(figures[mark], cell))) {
    mark = none;
  }
  const std::optional<std::string> plain = plain_figures(figures, mark);
  return plain ? value_of(*numeral, *plain) : nil;
}

Value CellReader::boolean(std::string_view cell) {
  const std::string word = lower_case(cell);
  const auto is_word = [&](std::string_view other) { return lower_case(other) == word; };
  if (word == "yes" || word == "1" || word == "1.0" || std::ranges::any_of(trues, is_word)) {
    return true;
  }
  if (word == "no" || word == "0" || word == "0.0" || std::ranges::any_of(falses, is_word)) {
    return false;
  }
  return nil;
}

Value CellReader::guess(std::string_view cell) const {
  if (cell.empty()) {
    return nil;
  }
  const std::string word = lower_case(cell);
  if (word == "true" || word == "false" || std::ranges::count(trues, cell) > 0 ||
      std::ranges::count(falses, cell) > 0) {
    return boolean(cell);
  }
  const bool is_code = cell.size() > 1 && cell[0] == '0' && digits.find(cell[1]) != none;
  const bool is_pair = separator_ == ',' && cell.find(',') != none && cell.find('.') == none &&
                       !is_grouped(cell.substr(cell.starts_with('-') ? 1 : 0));
  const Value found = is_code || is_pair ? nil : number(cell);
  return found.is_nil() ? Value(cell) : found;
}

}  // namespace elsewhen
