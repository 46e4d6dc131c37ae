#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <utility>

#include "lua/binding/binding.h"

namespace elsewhen {

/// A function of a game's script that the engine can call. It keeps the interpreter alive.
class ScriptFunction {
public:
  /// Which of a card's arguments it is given.
  enum class Arguments : std::uint8_t { subject_world_detail, world_detail, detail };

  /// Takes the function at a stack index. `what` names it if it is something else.
  ScriptFunction(std::shared_ptr<Binding> binding, int index, std::string_view what,
                 Arguments arguments = Arguments::subject_world_detail);

  /// `file:line` of its definition.
  const Text& source() const { return source_; }

  /// What a debugger calls it, in place of `what`: `action 'take'`.
  void entitle(std::string_view role, std::string_view name);

  /// Calls it, and returns what `read` makes of the results on top of the stack.
  template <typename Read>
  auto call(const EntityId& subject, Scene* scene, const Value& detail, int results,
            const Read& read) const {
    const Binding::Visit visit(*binding_, scene);
    start(subject, scene, detail, results);
    return read(*binding_);
  }

private:
  void start(const EntityId& subject, const Scene* scene, const Value& detail, int results) const;

  std::shared_ptr<Binding> binding_;
  Arguments arguments_;
  Text source_;
  std::string title_;
  int key_ = LUA_NOREF;
};

inline Value top_value(Binding& binding) {
  return binding.value_at(-1);
}

/// A script's function as one that the rulebook can hold.
template <typename Read>
auto calling(ScriptFunction function, int results, Read read) {
  return [function = std::move(function), results, read](const EntityId& subject, Scene& scene,
                                                         const Value& detail) {
    return function.call(subject, &scene, detail, results, read);
  };
}

/// A script's function as a hook that returns one value.
Card as_hook(const Text& name, const ScriptFunction& function);

}  // namespace elsewhen
