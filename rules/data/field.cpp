#include "field.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/spelling.h"

#include "values/names.h"

namespace elsewhen {
namespace {

/// Where a word next stands as a key: before `=` in Lua, or before `:` in JSON.
std::size_t find_key(std::string_view text, std::string_view key, std::size_t from) {
  for (std::size_t at = text.find(key, from); at != std::string_view::npos;
       at = text.find(key, at + 1)) {
    const std::size_t next = text.find_first_not_of("\"'] \t", at + key.size());
    if ((at == 0 || !is_word_character(text[at - 1])) && next != std::string_view::npos &&
        (text[next] == '=' || text[next] == ':')) {
      return at;
    }
  }
  return std::string_view::npos;
}

}  // namespace

Field::Field(Value value, std::string title, const Locator& locate)
    : value_(std::move(value)), name_(std::move(title)), locate_(&locate) {}

Field Field::child(const Value& key, const Value& value) const {
  Field field = *this;
  field.value_ = value;
  field.key_ = key;
  if (key.is(ValueType::text)) {
    field.name_ += (name_.empty() ? "" : ".") + to_label(key);
    field.keys_.push_back(to_label(key));
  } else {
    field.name_ += fmt::format("[{}]", to_label(key));
  }
  return field;
}

Field Field::at(const Value& key) const {
  return child(key, value_.at(key));
}

std::vector<Field> Field::entries() const {
  std::vector<Field> fields;
  // Lua cannot tell an empty map from an empty list.
  if (!is_given() || value_ == Value::list({})) {
    return fields;
  }
  if (!value_.is(ValueType::map)) {
    refuse("a table with names as its keys");
  }
  for (const auto& [key, value] : value_.as_map()) {
    fields.push_back(child(key, value));
  }
  return fields;
}

std::vector<Field> Field::items() const {
  if (!value_.is(ValueType::list)) {
    return is_given() ? std::vector{*this} : std::vector<Field>{};
  }
  std::vector<Field> fields;
  for (const Value& item : value_.as_list()) {
    fields.push_back(child(std::ssize(fields) + 1, item));
  }
  return fields;
}

void Field::allow(const std::vector<std::string>& keys) const {
  for (const Field& field : entries()) {
    if (const std::string key = to_label(field.key()); std::ranges::count(keys, key) == 0) {
      field.fail(fmt::format("there is no field '{}'{}{}", key, name_.empty() ? "" : " in ", name_),
                 unknown_name("field", key, keys).advice());
    }
  }
}

std::string Field::text() const {
  if (is_given() && !value_.is(ValueType::text)) {
    refuse("text");
  }
  return is_given() ? to_label(value_) : "";
}

bool Field::truth() const {
  if (is_given() && !value_.is(ValueType::boolean)) {
    refuse("true or false");
  }
  return value_.is_true();
}

std::int64_t Field::integer() const {
  if (!value_.is(ValueType::integer)) {
    refuse("a whole number");
  }
  return value_.as_integer();
}

std::size_t Field::one_of(const std::string& what, const std::vector<std::string>& words) const {
  const std::string word = text();
  return checking([&] { return index_among(what, word, words); });
}

void Field::refuse(std::string_view wanted) const {
  const bool is_table = value_.is(ValueType::list) || value_.is(ValueType::map);
  fail(fmt::format("{} must be {}, not {}", name_.empty() ? "it" : name_, wanted,
                   is_table ? fmt::format("a {}", type_name(value_.type())) : to_string(value_)),
       "");
}

void Field::blame(const Error& error) const {
  fail(fmt::format("in {}, {}", name_, error.cause()), error.advice());
}

void Field::fail(std::string_view cause, std::string advice) const {
  throw Error(ErrorKind::bad_input, cause,
              {.where = *locate_ ? (*locate_)(keys_) : "", .advice = std::move(advice)});
}

std::size_t line_of_keys(std::string_view text, std::size_t first_line,
                         std::span<const std::string> keys) {
  std::size_t position = 0;
  for (std::size_t line = 1; line < first_line && position < text.size(); ++line) {
    position = std::min(text.find('\n', position), text.size() - 1) + 1;
  }
  for (const std::string& key : keys) {
    const std::size_t found = find_key(text, key, position);
    if (found == std::string_view::npos) {
      break;
    }
    position = found + key.size();
  }
  return 1 + static_cast<std::size_t>(std::ranges::count(text.substr(0, position), '\n'));
}

}  // namespace elsewhen
