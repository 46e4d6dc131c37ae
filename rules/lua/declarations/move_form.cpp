#include "move_form.h"

#include <utility>

#include <fmt/core.h>

#include "script_function.h"
#include "state/at_most.h"
#include "values/names.h"

namespace elsewhen {
namespace {

Reading top_reading(Binding& binding) {
  Reading reading;
  if (lua_toboolean(binding.lua(), -2) != 0) {
    reading.choices = binding.list_at(-2, "what parse returns");
  }
  if (!lua_isnil(binding.lua(), -1)) {
    reading.objection = binding.text_at(-1, "the reason that parse gives").str();
  }
  return reading;
}

std::string top_notation(Binding& binding) {
  const Value notation = binding.value_at(-1);
  std::string text = notation.is_nil() ? "" : to_label(notation);
  if (text.empty()) {
    binding.refuse(-1, "a notation", "text that is not empty");
  }
  constexpr std::size_t longest = 4'096;
  if (text.size() > longest) {
    throw Error(ErrorKind::bad_request,
                fmt::format("a notation may be at most {} bytes long", longest));
  }
  return text;
}

std::vector<Value> top_choices(Binding& binding) {
  return binding.list_at(-1, "what choices returns");
}

std::optional<std::vector<Value>> top_choices_or_none(Binding& binding) {
  return lua_isnil(binding.lua(), -1) ? std::nullopt : std::optional(top_choices(binding));
}

/// The fields of one table of a declaration.
class Fields {
public:
  Fields(std::shared_ptr<Binding> binding, int index)
      : binding_(std::move(binding)), index_(lua_absindex(binding_->lua(), index)) {
    luaL_checkstack(binding_->lua(), LUA_MINSTACK, nullptr);
  }

  /// Leaves the field on the stack.
  int push(const char* name) const { return binding_->push_field(index_, name); }

  Value value(const char* name) const {
    push(name);
    return binding_->value_at(-1);
  }

  std::string text(const char* name) const {
    return push(name) == LUA_TNIL ? "" : binding_->text_at(-1, name).str();
  }

  template <typename Read>
  auto function(const char* name, Read read, int results = 1) const {
    CardFunction<std::invoke_result_t<Read, Binding&>> function;
    if (push(name) != LUA_TNIL) {
      ScriptFunction script(binding_, -1, name);
      // The move's name is the first argument of its declaration.
      script.entitle(std::string(name) + " of", binding_->text_at(1, "the move's name").view());
      function = calling(std::move(script), results, read);
    }
    return function;
  }

  /// As function(), but the field may hold the answer itself.
  template <typename Read>
  auto function_or_answer(const char* name, Read read) const {
    if (const int type = push(name); type == LUA_TNIL || type == LUA_TFUNCTION) {
      return function(name, read);
    }
    return decltype(function(name, read))(
        [answer = read(*binding_)](const EntityId&, Scene&, const Value&) { return answer; });
  }

private:
  std::shared_ptr<Binding> binding_;
  int index_;
};

MoveStep top_step(const std::shared_ptr<Binding>& binding) {
  if (!lua_istable(binding->lua(), -1)) {
    binding->refuse(-1, "a step", "a table");
  }
  binding->check_fields(lua_gettop(binding->lua()), {"name", "text", "choices", "count", "prereqs",
                                                     "explain", "cost", "word", "label"});
  const Fields fields(binding, -1);
  return {.name = fields.text("name"),
          .text = fields.text("text"),
          .choices = fields.function_or_answer("choices", top_choices_or_none),
          .count = fields.function_or_answer("count", top_value),
          .prereqs = names_in(fields.value("prereqs")),
          .explain = names_in(fields.value("explain")),
          .cost = fields.function_or_answer("cost", top_value),
          .word = fields.text("word"),
          .label = fields.function("label", top_notation)};
}

std::vector<MoveStep> top_steps(const std::shared_ptr<Binding>& binding) {
  lua_State* lua = binding->lua();
  const int list = lua_gettop(lua);
  std::vector<MoveStep> steps;
  while (lua_istable(lua, list) && lua_geti(lua, list, std::ssize(steps) + 1) != LUA_TNIL) {
    Sandbox::charge(lua, LUA_MINSTACK);
    steps.push_back(top_step(binding));
    require_at_most(steps.size(), most::steps, "steps in a move");
    lua_settop(lua, list);
  }
  if (steps.empty()) {
    binding->refuse(list, "the steps", "a list of one table or more");
  }
  return steps;
}

}  // namespace

MoveForm move_form_at(const std::shared_ptr<Binding>& binding, int index) {
  const Fields fields(binding, index);
  MoveForm form{.choices = fields.function_or_answer("choices", top_choices),
                .parse = fields.function("parse", top_reading, 2),
                .listed = fields.value("listed") != Value(false),
                .secret = fields.value("secret").is_true()};
  if (const int type = fields.push("choices"); type != LUA_TNIL && type != LUA_TFUNCTION) {
    form.fixed_choices = top_choices(*binding);
  }
  if (fields.push("steps") != LUA_TNIL) {
    form.steps = top_steps(binding);
  }
  if (fields.push("notation") == LUA_TSTRING) {
    form.verb = fields.text("notation");
  } else {
    form.notation = fields.function("notation", top_notation);
  }
  if (fields.push("cost") == LUA_TFUNCTION) {
    form.cost = fields.function("cost", top_value);
  } else {
    form.fixed_cost = fields.value("cost");
  }
  return form;
}

}  // namespace elsewhen
