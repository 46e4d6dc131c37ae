#include "elsewhen/game.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/bundle.h"
#include "elsewhen/error.h"
#include "elsewhen/text_file.h"

#include "lua/script_loader.h"

namespace elsewhen {
namespace {

namespace fs = std::filesystem;

/// Declares the host's C++ parts, and returns their names.
std::vector<std::string> declare_native(Rulebook& rulebook, const GameHost& host) {
  std::vector<std::string> names;
  if (host.native) {
    host.native(rulebook);
  }
  for (const Card* card : rulebook.cards()) {
    names.push_back(fmt::format("{} {}", kind_name(card->kind), card->name.view()));
  }
  for (const RuleDeclaration& rule : rulebook.rules()) {
    if (rulebook.find_move(rule.name) != nullptr) {
      names.push_back(fmt::format("move {}", rule.name.view()));
    }
  }
  std::ranges::sort(names);
  return names;
}

/// None unless `path` is a file that, with all links followed, lies inside the folder.
std::optional<std::string> read_inside(const fs::path& folder, const std::string& path) {
  std::error_code missing;
  const fs::path root = fs::canonical(folder, missing);
  const fs::path file = fs::canonical(root / path, missing);
  if (missing || !fs::is_regular_file(file, missing) ||
      std::ranges::mismatch(root, file).in1 != root.end()) {
    return std::nullopt;
  }
  return decode_text(read_bytes(file));
}

}  // namespace

fs::path find_game(const fs::path& game) {
  std::error_code missing;
  if (fs::is_regular_file(game / "game.lua", missing)) {
    return game / "game.lua";
  }
  if (fs::is_regular_file(game, missing)) {
    return game;
  }
  const std::vector<std::string> examples = example_names();
  if (std::ranges::count(examples, game.string()) > 0) {
    return bundle_folder() / "examples" / game / "game.lua";
  }
  const std::string cause =
      fs::is_directory(game, missing)
          ? fmt::format("the folder '{}' has no game.lua", game.string())
          : fmt::format("there is no file, folder or example called '{}'", game.string());
  throw Error(ErrorKind::bad_input, cause,
              {.advice = fmt::format("The examples are {}.", listing(examples))});
}

std::shared_ptr<const Rulebook> load_game(const fs::path& game, const GameHost& host) {
  const fs::path script = fs::canonical(find_game(game));
  const fs::path folder = script.parent_path();
  auto rulebook = std::make_shared<Rulebook>(host.budgets);
  RuleSource source{
      .name = (script.filename() == "game.lua" ? folder.filename() : script.stem()).string(),
      .entry = script.filename().string(),
      .native_cards = declare_native(*rulebook, host)};
  if (!is_utf8(source.name + source.entry)) {
    source.name = decode_text(source.name);
    source.entry = decode_text(source.entry);
  }

  const auto read = [&](const std::string& path) {
    std::optional<std::string> text =
        path == source.entry ? decode_text(read_bytes(script)) : read_inside(folder, path);
    if (!text) {
      text = read_inside(bundle_folder() / "lualib", path);
    }
    if (text) {
      source.files[path] = *text;
    }
    return text;
  };
  load_script(*rulebook, source.entry, read, host);
  rulebook->set_source(std::move(source));
  return rulebook;
}

std::shared_ptr<const Rulebook> load_stored_game(const RuleSource& source, const GameHost& host) {
  auto rulebook = std::make_shared<Rulebook>(host.budgets);
  if (!source.native_cards.empty()) {
    const std::vector<std::string> brought = declare_native(*rulebook, host);
    std::vector<std::string> lacking;
    std::ranges::set_difference(source.native_cards, brought, std::back_inserter(lacking));
    if (!lacking.empty()) {
      throw Error(
          ErrorKind::bad_input,
          fmt::format("'{}' has parts written in C++ that this program lacks: {}", source.name,
                      listing(lacking)),
          {.advice = "The match can be viewed here, and played by the program that made it."});
    }
  }
  if (!source.entry.empty()) {
    const auto read = [&source](const std::string& path) -> std::optional<std::string> {
      const auto file = source.files.find(path);
      return file == source.files.end() ? std::nullopt : std::optional(file->second);
    };
    load_script(*rulebook, source.entry, read, host);
  }
  rulebook->set_source(source);
  return rulebook;
}

std::shared_ptr<const Rulebook> load_native_game(const std::string& name, const GameHost& host) {
  auto rulebook = std::make_shared<Rulebook>(host.budgets);
  std::vector<std::string> native_cards = declare_native(*rulebook, host);
  rulebook->set_source({.name = name, .native_cards = std::move(native_cards)});
  return rulebook;
}

}  // namespace elsewhen
