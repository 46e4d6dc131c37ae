#include "json_file.h"

#include <fmt/core.h>

#include "elsewhen/value_json.h"

namespace elsewhen {
namespace {

Value parse(std::string_view name, std::string_view text) {
  if (text.find_first_not_of(" \t\n") == std::string_view::npos) {
    throw Error(ErrorKind::bad_input, "the file is empty",
                {std::string(name), "Mend the file, or delete it."});
  }
  try {
    return from_json(text);
  } catch (const Error& error) {
    constexpr std::string_view mark = "at line ";
    const std::string& cause = error.cause();
    std::string where(name);
    if (const std::size_t found = cause.find(mark); found != std::string::npos) {
      const std::size_t digits = found + mark.size();
      where += ":" + cause.substr(digits, cause.find(',', digits) - digits);
    }
    throw Error(ErrorKind::bad_input, cause, {where, "Mend the file, or delete it."});
  }
}

}  // namespace

JsonFile::JsonFile(std::string_view name, std::string_view text)
    : locate_([name, text](std::span<const std::string> keys) {
        return fmt::format("{}:{}", name, line_of_keys(text, 1, keys));
      }),
      root_(parse(name, text), "", locate_) {}

std::string spaced_json(const Value& value) {
  std::string text;
  bool is_quoted = false;
  bool is_escaped = false;
  for (const char character : to_json(value)) {
    text += character;
    if (!is_quoted && (character == ',' || character == ':')) {
      text += ' ';
    }
    is_quoted = is_quoted != (character == '"' && !is_escaped);
    is_escaped = character == '\\' && !is_escaped;
  }
  return text;
}

std::string json_member(const Text& key, std::string_view json) {
  return fmt::format("{}: {}", to_json(key), json);
}

std::string json_object(const std::vector<std::string>& members, std::size_t depth) {
  const std::string indent(2 * depth, ' ');
  std::string text = "{";
  for (const std::string& member : members) {
    text += fmt::format("\n{}  {}{}", indent, member, &member == &members.back() ? "" : ",");
  }
  return members.empty() ? "{}" : fmt::format("{}\n{}}}", text, indent);
}

}  // namespace elsewhen
