#include "data_files.h"

#include <algorithm>
#include <filesystem>
#include <map>

#include <fmt/core.h>

#include "elsewhen/spelling.h"

#include "data/json_file.h"
#include "data/sheet.h"

namespace elsewhen {
namespace {

/// Tables in the registry, by row: its `file:line`, and the titles of its columns by key.
constexpr const char* places_key = "elsewhen.row_places";
constexpr const char* titles_key = "elsewhen.row_titles";

constexpr std::int64_t cost_of_a_cell = 8;

/// The one spelling under which the match keeps the file.
std::string path_inside(const std::string& given) {
  const std::filesystem::path path = std::filesystem::path(given).lexically_normal();
  // A hidden name is refused along with `..`, as a match with one could not be unpacked.
  if (given.empty() || path.is_absolute() ||
      ("/" + path.string()).find("/.") != std::string::npos ||
      given.find_first_of(std::string_view("\\:\0", 3)) != std::string::npos) {
    throw Error(ErrorKind::bad_input,
                fmt::format("'{}' is not a plain path inside the game's folder", given),
                {.advice = "Write it from that folder, as in \"data/roster.csv\"."});
  }
  return path.generic_string();
}

Column column_from(const std::string& key, const Value& declared) {
  Column column{.key = key, .type = Column::Type::word, .is_optional = false};
  if (declared.is(ValueType::list)) {
    for (const Value& word : declared.as_list()) {
      column.words.push_back(to_label(word));
    }
  } else if (declared.is(ValueType::map)) {
    column.is_optional = declared.at("optional").is_true();
    for (const auto& [position, word] : declared.as_map()) {
      if (position.is(ValueType::integer)) {
        column.words.push_back(to_label(word));
      } else if (position != Value("optional")) {
        throw unknown_name("field", to_label(position), {"optional"});
      }
    }
  }
  if (!column.words.empty()) {
    return column;
  }
  std::string name = to_label(declared);
  column.is_optional = name.ends_with('?');
  name.resize(name.size() - (column.is_optional ? 1 : 0));
  const std::map<std::string, Column::Type> types{{"boolean", Column::Type::boolean},
                                                  {"integer", Column::Type::integer},
                                                  {"list", Column::Type::list},
                                                  {"number", Column::Type::number},
                                                  {"text", Column::Type::text}};
  if (!types.contains(name)) {
    throw Error(ErrorKind::bad_input,
                fmt::format("the column '{}' cannot have the type '{}'", key, to_label(declared)),
                {.advice = "Give it text, integer, number, boolean, list, or a list of words."});
  }
  column.type = types.at(name);
  return column;
}

std::vector<Column> columns_from(Binding& binding, const Value& declared) {
  std::vector<Column> columns;
  if (declared.is(ValueType::map)) {
    for (const auto& [key, type] : declared.as_map()) {
      columns.push_back(column_from(to_label(key), type));
    }
  } else if (!declared.is_nil() && declared != Value::list({})) {
    binding.refuse(2, "the columns", "a table of types by column, or \"grid\"");
  }
  return columns;
}

/// Notes the value on top of the stack, which it pops, for the table below it.
void note_for_row(lua_State* lua, const char* registry_key) {
  luaL_getsubtable(lua, LUA_REGISTRYINDEX, registry_key);
  lua_pushvalue(lua, -3);
  lua_pushvalue(lua, -3);
  lua_rawset(lua, -3);
  lua_pop(lua, 2);
}

/// With plain tables for lists and maps, each of which remembers its place.
void push_plain(Binding& binding, const Value& value, const Value& place) {
  lua_State* lua = binding.lua();
  Sandbox::charge(lua, cost_of_a_cell);
  if (!value.is(ValueType::list) && !value.is(ValueType::map)) {
    binding.push(value);
    return;
  }
  luaL_checkstack(lua, LUA_MINSTACK, nullptr);
  lua_newtable(lua);
  if (value.is(ValueType::list)) {
    lua_Integer position = 0;
    for (const Value& item : value.as_list()) {
      push_plain(binding, item, place);
      lua_rawseti(lua, -2, ++position);
    }
  } else {
    for (const auto& [key, item] : value.as_map()) {
      binding.push(key);
      push_plain(binding, item, place);
      lua_rawset(lua, -3);
    }
  }
  binding.push(place);
  note_for_row(lua, places_key);
}

void push_sheet(Binding& binding, const std::string& path, const Sheet& sheet) {
  lua_State* lua = binding.lua();
  lua_newtable(lua);
  const int titles = lua_gettop(lua);
  for (const auto& [key, title] : sheet.headings) {
    binding.push(key);
    binding.push(title);
    lua_rawset(lua, titles);
  }
  lua_newtable(lua);
  lua_Integer position = 0;
  for (const auto& [line, cells] : sheet.rows) {
    const Value place = fmt::format("{}:{}", path, line);
    lua_newtable(lua);
    for (std::size_t index = 0; index < cells.size(); ++index) {
      binding.push(sheet.headings[index].key);
      push_plain(binding, cells[index], place);
      lua_rawset(lua, -3);
    }
    binding.push(place);
    note_for_row(lua, places_key);
    lua_pushvalue(lua, titles);
    note_for_row(lua, titles_key);
    lua_rawseti(lua, -2, ++position);
  }
}

/// Pushes what has been noted for the row at index 1, and returns its type.
int push_note(lua_State* lua, const char* registry_key) {
  luaL_getsubtable(lua, LUA_REGISTRYINDEX, registry_key);
  lua_pushvalue(lua, 1);
  return lua_rawget(lua, -2);
}

std::string read_data_file(const FileReader& read, const std::string& path) {
  std::optional<std::string> text = read(path);
  if (!text) {
    throw Error(ErrorKind::bad_input, fmt::format("the game's folder has no file '{}'", path));
  }
  constexpr std::size_t most_mebibytes = 8;
  if (text->size() > most_mebibytes << 20U) {
    throw Error(ErrorKind::bad_input,
                fmt::format("a data file may have at most {} MiB", most_mebibytes),
                {path, "Every match keeps a copy of it."});
  }
  if (text->find('\0') != std::string::npos) {
    throw Error(ErrorKind::bad_input, "this is not a text file",
                {path, "If it is a workbook, save its sheet as CSV."});
  }
  return std::move(*text);
}

}  // namespace

void push_data(Binding& binding, const FileReader& read) {
  lua_State* lua = binding.lua();
  const std::string path = path_inside(binding.text_at(1, "the file's path").str());
  const std::string extension = lower_case(std::filesystem::path(path).extension().string());
  if (extension != ".csv" && extension != ".tsv" && extension != ".json") {
    throw Error(ErrorKind::bad_input, fmt::format("'{}' is not a .csv, .tsv or .json file", path),
                {.advice = "If it is a workbook, save its sheet as CSV."});
  }
  const Value columns = binding.value_at(2);
  const std::string text = read_data_file(read, path);
  Sandbox::charge(lua, std::ssize(text) * cost_of_a_cell);
  if (extension == ".json") {
    if (!columns.is_nil()) {
      throw Error(ErrorKind::bad_input, "a JSON file has no columns");
    }
    push_plain(binding, JsonFile(path, text).root().value(), path);
  } else if (columns == Value("grid")) {
    const Sheet grid = read_grid(path, text);
    push_sheet(binding, path, grid);
    lua_pushinteger(lua, std::ssize(grid.headings));
    lua_setfield(lua, -2, "width");
    lua_pushinteger(lua, std::ssize(grid.rows));
    lua_setfield(lua, -2, "height");
  } else {
    push_sheet(binding, path, read_sheet(path, text, columns_from(binding, columns)));
  }
}

int where_is_row(lua_State* lua) {
  lua_settop(lua, std::max(lua_gettop(lua), 1));
  if (push_note(lua, places_key) == LUA_TNIL) {
    Binding::of(lua).refuse(1, "the row", "one that game.data returned");
  }
  return 1;
}

int reject_row(lua_State* lua) {
  Binding& binding = Binding::of(lua);
  lua_settop(lua, 3);
  std::string cause = binding.text_at(2, "the reason").str();
  if (!lua_isnil(lua, 3)) {
    std::string title = fmt::format("'{}'", to_label(binding.value_at(3)));
    if (push_note(lua, titles_key) == LUA_TTABLE) {
      lua_pushvalue(lua, 3);
      if (lua_rawget(lua, -2) == LUA_TSTRING) {
        title = lua_tostring(lua, -1);
      }
    }
    cause = fmt::format("in the column {}, {}", title, cause);
  }
  where_is_row(lua);
  throw Error(ErrorKind::bad_input, cause, {.where = lua_tostring(lua, -1)});
}

}  // namespace elsewhen
