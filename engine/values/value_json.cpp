#include "elsewhen/value_json.h"

#include <algorithm>
#include <limits>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "elsewhen/c_locale.h"
#include "elsewhen/error.h"
#include "elsewhen/text_file.h"

namespace elsewhen {
namespace {

using Json = nlohmann::json;

void write(std::string& out, const Value& value);

void write_text(std::string& out, std::string_view text) {
  const bool plain = std::ranges::none_of(text, [](char character) {
    return character == '"' || character == '\\' || static_cast<unsigned char>(character) < ' ';
  });
  if (plain) {
    out.append("\"").append(text).append("\"");
  } else {
    const InCLocale locale;
    out += Json(text).dump();
  }
}

void write_real(std::string& out, double number) {
  const std::string shortest = fmt::format("{}", number);
  out += shortest;
  if (shortest.find_first_of(".e") == std::string::npos) {
    out += ".0";
  }
}

void write_list(std::string& out, const Value::List& items) {
  out += '[';
  for (const Value& item : items) {
    out += &item == items.data() ? "" : ",";
    write(out, item);
  }
  out += ']';
}

void write_map(std::string& out, const Value::Map& entries) {
  const bool object = std::ranges::all_of(entries, [](const auto& entry) {
    return entry.first.is(ValueType::text) && !entry.first.view().starts_with('$');
  });
  out += object ? "{" : R"({"$map":[)";
  for (const auto& entry : entries) {
    out += &entry == entries.data() ? "" : ",";
    out += object ? "" : "[";
    write(out, entry.first);
    out += object ? ':' : ',';
    write(out, entry.second);
    out += object ? "" : "]";
  }
  out += object ? "}" : "]}";
}

void write(std::string& out, const Value& value) {
  switch (value.type()) {
    case ValueType::nil:
      out += "null";
      break;
    case ValueType::boolean:
      out += value.as_boolean() ? "true" : "false";
      break;
    case ValueType::integer:
      out += std::to_string(value.as_integer());
      break;
    case ValueType::real:
      write_real(out, value.as_real());
      break;
    case ValueType::text:
      write_text(out, value.view());
      break;
    case ValueType::entity:
      out += R"({"$entity":)";
      write_text(out, value.view());
      out += '}';
      break;
    case ValueType::list:
      write_list(out, value.as_list());
      break;
    case ValueType::map:
      write_map(out, value.as_map());
      break;
  }
}

[[noreturn]] void refuse_depth() {
  throw Error(ErrorKind::bad_request,
              fmt::format("the JSON is nested too deeply: the limit is {}", Value::max_depth));
}

/// Before the parser, which would build all of it first.
void check_brackets(std::string_view json) {
  // Each level of a `$map` takes three, and an entity one more.
  constexpr auto deepest = static_cast<std::ptrdiff_t>(3 * Value::max_depth) + 1;
  std::ptrdiff_t depth = 0;
  bool is_quoted = false;
  for (std::size_t at = 0; at < json.size(); ++at) {
    const char byte = json[at];
    if (is_quoted || byte == '"') {
      is_quoted = is_quoted != (byte == '"');
      at += byte == '\\' ? 1 : 0;
    } else if (byte == ']' || byte == '}') {
      --depth;
    } else if ((byte == '[' || byte == '{') && ++depth > deepest) {
      refuse_depth();
    }
  }
}

Value read(const Json& json, std::size_t depth);

Value read_object(const Json& json, std::size_t depth) {
  Value::Map entries;
  if (json.size() == 1 && json.contains("$entity")) {
    return EntityId(json.front().get<std::string>());
  }
  if (json.size() == 1 && json.contains("$map")) {
    for (const Json& pair : json.front()) {
      entries.emplace_back(read(pair.at(0), depth + 1), read(pair.at(1), depth + 1));
    }
  } else {
    for (const auto& [key, item] : json.items()) {
      entries.emplace_back(key, read(item, depth + 1));
    }
  }
  return Value::map(std::move(entries));
}

Value read(const Json& json, std::size_t depth) {
  if (depth > Value::max_depth) {
    refuse_depth();
  }
  if (json.is_object()) {
    return read_object(json, depth);
  }
  if (json.is_array()) {
    Value::List items;
    for (const Json& item : json) {
      items.push_back(read(item, depth + 1));
    }
    return Value::list(std::move(items));
  }
  if (json.is_number_unsigned() &&
      json.get<std::uint64_t>() > std::uint64_t{std::numeric_limits<std::int64_t>::max()}) {
    throw Error(ErrorKind::bad_request, json.dump() + " does not fit in a 64-bit integer");
  }
  if (json.is_number()) {
    return json.is_number_float() ? Value(json.get<double>()) : Value(json.get<std::int64_t>());
  }
  if (json.is_string()) {
    return json.get_ref<const std::string&>();
  }
  return json.is_boolean() ? Value(json.get<bool>()) : nil;
}

}  // namespace

std::string to_json(const Value& value) {
  std::string out;
  write(out, value);
  return out;
}

Value from_json(std::string_view json) {
  check_brackets(json);
  const InCLocale locale;
  try {
    return read(Json::parse(json), 0);
  } catch (const Json::exception& failure) {
    const std::string_view message = failure.what();
    // It quotes the token that it was in, which may be long or end within a character.
    throw Error(
        ErrorKind::bad_request,
        fmt::format("bad JSON: {:.300}", decode_text(message.substr(message.find("] ") + 2))));
  }
}

}  // namespace elsewhen
