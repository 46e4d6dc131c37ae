#include "script_function.h"

#include <fmt/core.h>

#include "lua/binding/script_lines.h"
#include "lua/debugger/probe.h"

namespace elsewhen {

ScriptFunction::ScriptFunction(std::shared_ptr<Binding> binding, int index, std::string_view what,
                               Arguments arguments)
    : binding_(std::move(binding)), arguments_(arguments), title_(what) {
  lua_State* lua = binding_->lua();
  if (!lua_isfunction(lua, index)) {
    binding_->refuse(index, what, "a function");
  }
  lua_pushvalue(lua, index);
  lua_pushvalue(lua, -1);
  lua_Debug definition{};
  lua_getinfo(lua, ">S", &definition);
  if (definition.linedefined >= 0) {
    source_ = fmt::format("{}:{}", script_path(definition), definition.linedefined);
  }
  key_ = binding_->sandbox().keep();
}

void ScriptFunction::entitle(std::string_view role, std::string_view name) {
  title_ = fmt::format("{} '{}'", role, name);
}

void ScriptFunction::start(const EntityId& subject, const Scene* scene, const Value& detail,
                           int results) const {
  binding_->sandbox().prepare_call(key_);
  int count = 1;
  if (arguments_ == Arguments::subject_world_detail) {
    binding_->push(subject);
    ++count;
  }
  if (arguments_ != Arguments::detail) {
    binding_->push_world();
    ++count;
  }
  binding_->push_detail(detail);
  for (const Stat& argument : scene != nullptr ? scene->arguments() : std::span<const Stat>()) {
    if (lua_checkstack(binding_->lua(), LUA_MINSTACK) == 0) {
      throw Error(ErrorKind::card_failed, "stack overflow");
    }
    binding_->push(argument.value);
    ++count;
  }
  if (Probe* probe = Probe::of(*binding_)) {
    const Probe::NamedCall named(*probe, title_, subject);
    binding_->sandbox().make_call(count, results);
  } else {
    binding_->sandbox().make_call(count, results);
  }
}

Card as_hook(const Text& name, const ScriptFunction& function) {
  return {.name = name,
          .kind = CardKind::hook,
          .source = function.source(),
          .run = calling(function, 1, top_value)};
}

}  // namespace elsewhen
