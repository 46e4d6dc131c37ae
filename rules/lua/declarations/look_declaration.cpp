#include "look_declaration.h"

#include <charconv>
#include <utility>

#include <fmt/format.h>

#include "elsewhen/look_sheet.h"

#include "data/field.h"
#include "lua/binding/script_lines.h"
#include "script_function.h"

namespace elsewhen {

LookDeclaration::LookDeclaration(std::shared_ptr<Binding> binding, Rulebook& rulebook,
                                 const FileReader& read)
    : binding_(std::move(binding)), lua_(binding_->lua()), rulebook_(&rulebook), read_(&read) {}

void LookDeclaration::declare() {
  if (!line_.empty()) {
    throw Error(ErrorKind::bad_request, "the look has been declared already, at " + line_);
  }
  line_ = calling_line(lua_);
  if (!lua_istable(lua_, 1)) {
    binding_->refuse(1, "the look", "a table");
  }
  if (binding_->push_field(1, "symbol") == LUA_TFUNCTION) {
    rulebook_->add(as_hook("look.symbol", ScriptFunction(binding_, -1, "symbol")));
  }
  std::vector<std::string> keys;
  look_ = part_at(1, keys);
}

Value LookDeclaration::part_at(int index, std::vector<std::string>& keys) {
  constexpr std::size_t deepest_field = 6;
  const auto refuse = [&](const std::string& cause) {
    throw Error(ErrorKind::bad_input,
                fmt::format("in game.look.{}, {}", fmt::join(keys, "."), cause),
                {locate(keys), "A look is plain data, but for `symbol`."});
  };
  if (lua_isfunction(lua_, index) && keys == std::vector<std::string>{"symbol"}) {
    return nil;
  }
  if (lua_isfunction(lua_, index)) {
    refuse("there is a function");
  }
  if (!lua_istable(lua_, index) || lua_rawlen(lua_, index) > 0 || keys.size() == deepest_field) {
    return binding_->value_at(index);
  }
  luaL_checkstack(lua_, LUA_MINSTACK, nullptr);
  Value::Map fields;
  Sandbox::push_contents(lua_, index);
  for (lua_pushnil(lua_); lua_next(lua_, -2) != 0; lua_pop(lua_, 1)) {
    Sandbox::charge(lua_, LUA_MINSTACK);
    Value key = binding_->value_at(-2);
    keys.push_back(to_label(key));
    fields.emplace_back(std::move(key), part_at(lua_gettop(lua_), keys));
    keys.pop_back();
  }
  lua_pop(lua_, 1);
  return fields.empty() ? Value::list({}) : Value::map(std::move(fields));
}

std::string LookDeclaration::locate(std::span<const std::string> keys) const {
  const std::size_t colon = line_.rfind(':');
  const std::string path = line_.substr(0, colon);
  const std::optional<std::string> text = (*read_)(path);
  std::size_t line = 0;
  const std::string_view digits = std::string_view(line_).substr(colon + 1);
  if (!text || std::from_chars(digits.begin(), digits.end(), line).ec != std::errc()) {
    return line_;
  }
  return fmt::format("{}:{}", path, line_of_keys(*text, line, keys));
}

void LookDeclaration::settle() const {
  if (!line_.empty()) {
    read_look(look_, rulebook_, [this](std::span<const std::string> keys) { return locate(keys); });
    rulebook_->look(look_);
  }
}

}  // namespace elsewhen
