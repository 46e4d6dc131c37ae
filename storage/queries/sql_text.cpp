#include "elsewhen/sql_text.h"

#include <cmath>

#include <fmt/core.h>

#include "elsewhen/value_json.h"

namespace elsewhen {
namespace {

std::string csv_field(const SqlCell& cell) {
  std::string text = cell_as_text(cell);
  if (!std::holds_alternative<std::string>(cell)) {
    return text;
  }
  // Spreadsheets work out a field that starts like a formula, even in quotes or after spaces.
  const std::size_t first = text.find_first_not_of(' ');
  if (first != std::string::npos &&
      std::string_view("=+-@\t\r\n").find(text[first]) != std::string_view::npos) {
    text.insert(0, "'");
  }
  if (!text.empty() && text.find_first_of(",;\"\t\r\n") == std::string::npos) {
    return text;
  }
  std::string quoted = "\"";
  for (const char byte : text) {
    quoted.append(byte == '"' ? 2 : 1, byte);
  }
  return quoted + '"';
}

}  // namespace

std::string hexadecimal(const SqlBlob& blob) {
  std::string digits;
  for (const char byte : blob.bytes) {
    digits += fmt::format("{:02x}", static_cast<unsigned char>(byte));
  }
  return digits;
}

bool is_number(const SqlCell& cell) {
  return std::holds_alternative<std::int64_t>(cell) || std::holds_alternative<double>(cell);
}

std::string cell_as_text(const SqlCell& cell) {
  if (const auto* text = std::get_if<std::string>(&cell)) {
    return *text;
  }
  if (const auto* blob = std::get_if<SqlBlob>(&cell)) {
    return fmt::format("x'{}'", hexadecimal(*blob));
  }
  if (const auto* real = std::get_if<double>(&cell)) {
    if (std::isinf(*real)) {
      return *real > 0 ? "9e999" : "-9e999";  // As SQLite writes infinity.
    }
    return to_json(*real);
  }
  const auto* integer = std::get_if<std::int64_t>(&cell);
  return integer != nullptr ? std::to_string(*integer) : "";
}

std::string csv_record(const SqlRow& row) {
  std::string record;
  for (const SqlCell& cell : row) {
    record += (&cell == row.data() ? "" : ",") + csv_field(cell);
  }
  // Readers skip an empty line, so a lone null is written as empty text.
  return (record.empty() ? R"("")" : record) + "\r\n";
}

}  // namespace elsewhen
