#include "script_loader.h"

#include <algorithm>
#include <memory>

#include "elsewhen/utf8.h"

#include "declarations.h"
#include "lua/debugger/probe.h"
#include "lua/methods/world_methods.h"

namespace elsewhen {

std::optional<Script> find_module(const FileReader& read, std::string module) {
  std::ranges::replace(module, '.', '/');
  // With dots gone a path cannot climb, and with no empty part it cannot be absolute.
  if (module.empty() || module.starts_with('/') || module.find("//") != std::string::npos ||
      module.find_first_of(std::string_view("\\:\0", 3)) != std::string::npos || !is_utf8(module)) {
    return std::nullopt;
  }
  for (const std::string& path : {module + ".lua", module + "/init.lua"}) {
    if (std::optional<std::string> text = read(path)) {
      return Script{path, std::move(*text)};
    }
  }
  return std::nullopt;
}

void load_script(Rulebook& rulebook, const std::string& entry, const FileReader& read,
                 const GameHost& host) {
  const std::optional<std::string> text = read(entry);
  if (!text) {
    throw Error(ErrorKind::bad_input, "the game's script is missing", {.where = entry});
  }
  const auto binding = std::make_shared<Binding>(
      host.budgets,
      Sandbox::Host{
          .find_module = [&read](const std::string& module) { return find_module(read, module); },
          .print = host.print,
          .random = guarded<math_random>,
          .should_stop = host.should_stop},
      add_world_methods);
  {
    Declarations declarations(binding, rulebook, read);
    binding->sandbox().run({entry, *text});
    declarations.finish();
  }
  binding->sandbox().seal();
  Probe::attach(*binding, host.debugger, ScriptKind::game);
}

}  // namespace elsewhen
