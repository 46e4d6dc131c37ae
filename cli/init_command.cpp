#include <filesystem>

#include <fmt/core.h>

#include "elsewhen/bundle.h"
#include "elsewhen/text_file.h"

#include "command.h"
#include "output_file.h"

namespace elsewhen::cli {
namespace {

namespace fs = std::filesystem;

/// The text as one word for a POSIX shell.
std::string shell_word(const std::string& text) {
  if (text.find_first_of(" \t\n!\"#$&'()*;<>?[\\]^`{|}~") == std::string::npos) {
    return text;
  }
  std::string quoted = "'";
  for (const char byte : text) {
    quoted += byte == '\'' ? std::string(R"('\'')") : std::string(1, byte);
  }
  return quoted + "'";
}

Exit init(const Arguments& arguments, Console& console) {
  const fs::path folder = arguments.text("DIR");
  const fs::path script = folder / "game.lua";
  std::error_code problem;
  if (fs::exists(fs::symlink_status(script, problem))) {
    throw usage_error(fmt::format("'{}' exists already", script.string()),
                      "Choose another folder.");
  }
  const std::string game = read_bytes(bundle_folder() / "templates" / "starter" / "game.lua");
  if (fs::create_directories(folder, problem); problem) {
    throw Error(ErrorKind::storage,
                fmt::format("cannot make the folder '{}': {}", folder.string(), problem.message()));
  }
  write_file(script, game);

  console.print(fmt::format("Wrote {}. To play it:", script.string()));
  console.print();
  console.print(
      fmt::format("  elsewhen run {} -o match.db --turns 4", shell_word(folder.string())));
  console.print("  elsewhen show match.db");
  console.print("  elsewhen moves match.db");
  console.document(
      {{"folder", folder.string()}, {"files", Json::array(std::vector{script.string()})}});
  return Exit::done;
}

}  // namespace

Command init_command() {
  return {.name = "init",
          .summary = "write a small working game to start from",
          .forms = {"DIR"},
          .details = "Writes DIR/game.lua, and makes the folder if need be. It overwrites nothing.",
          .operands = {{"DIR"}},
          .examples = {"my-game"},
          .perform = init};
}

}  // namespace elsewhen::cli
