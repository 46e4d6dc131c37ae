#include <filesystem>
#include <map>

#include <fmt/core.h>

#include "elsewhen/bundle.h"
#include "elsewhen/shell_quoted.h"
#include "elsewhen/text_file.h"
#include "elsewhen/unpack.h"

#include "commands/commands.h"
#include "flags/output_file.h"

namespace elsewhen::cli {
namespace {

namespace fs = std::filesystem;

/// The path as one word for a POSIX shell, and as one that is no option.
std::string shell_word(const fs::path& path) {
  std::string text = (path.string().starts_with('-') ? "." / path : path).string();
  if (text.find_first_of(" \t\n!\"#$&'()*;<>?[\\]^`{|}~") == std::string::npos) {
    return text;
  }
  return shell_quoted(text);
}

constexpr const char* editor_settings = ".luarc.json";

/// Has the Lua language server complete the API and the shared library.
// `world:get` may give nil, but a game knows what it has made, so checks for nil are only noise.
std::string editor_settings_text() {
  return fmt::format(R"({{
  "runtime.version": "Lua 5.4",
  "type.weakNilCheck": true,
  "diagnostics.disable": ["need-check-nil"],
  "workspace.library": [{}]
}}
)",
                     Json((bundle_folder() / "lualib").string()).text());
}

Exit init(const Arguments& arguments, Console& console) {
  const fs::path folder = arguments.text("DIR");
  const fs::path script = folder / "game.lua";
  std::error_code problem;
  if (fs::exists(fs::symlink_status(script, problem))) {
    throw usage_error(fmt::format("'{}' exists already", script.string()),
                      "Choose another folder.");
  }
  std::map<std::string, std::string> files;
  std::vector<std::string> written;
  for (const char* file : {"game.lua", "tests/scenarios.lua"}) {
    if (!fs::exists(fs::symlink_status(folder / file, problem))) {
      files[file] = read_bytes(bundle_folder() / "templates" / "starter" / file);
      written.push_back((folder / file).string());
    }
  }
  add_files(files, folder);
  if (!fs::exists(fs::symlink_status(folder / editor_settings, problem))) {
    write_file(folder / editor_settings, editor_settings_text());
    written.push_back((folder / editor_settings).string());
  }

  console.print(fmt::format("Wrote {}. To play and test it:", listing(written)));
  console.print();
  console.print(fmt::format("  elsewhen run {} -o match.db --turns 4", shell_word(folder)));
  console.print("  elsewhen show match.db");
  console.print("  elsewhen moves match.db");
  console.print(fmt::format("  elsewhen test {}", shell_word(folder)));
  console.document({{"folder", folder.string()}, {"files", Json::array(written)}});
  return Exit::done;
}

}  // namespace

Command init_command() {
  return {.name = "init",
          .summary = "write a small working game to start from",
          .forms = {"DIR"},
          .details =
              "Writes DIR/game.lua, DIR/tests/scenarios.lua, and DIR/.luarc.json for editors.\n"
              "It overwrites nothing.",
          .operands = {{"DIR"}},
          .examples = {"my-game"},
          .perform = init};
}

}  // namespace elsewhen::cli
