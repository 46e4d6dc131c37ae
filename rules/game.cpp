#include "elsewhen/game.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/bundle.h"
#include "elsewhen/error.h"
#include "elsewhen/file_inside.h"
#include "elsewhen/saved_board.h"
#include "elsewhen/saved_decks.h"
#include "elsewhen/saved_map.h"
#include "elsewhen/spelling.h"
#include "elsewhen/text_file.h"
#include "elsewhen/utf8.h"

#include "files/game_folder.h"
#include "lua/declarations/script_loader.h"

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
  for (const auto& entry : rulebook.modifiers()) {
    names.push_back(fmt::format("modifier {}", entry.first.view()));
  }
  std::ranges::sort(names);
  return names;
}

/// Runs the script, and keeps in `source` each file that it needed. What the game has no file for
/// may come from the shared library.
void load_keeping(Rulebook& rulebook, RuleSource& source, const FileReader& read_own,
                  const GameHost& host) {
  const auto read = [&](const std::string& path) {
    std::optional<std::string> text = read_own(path);
    if (!text) {
      text = read_from_library(path);
    }
    if (text) {
      source.files[path] = *text;
    }
    return text;
  };
  load_script(rulebook, source.entry, read, host);
}

FileReader reader_of(const GameFiles& files) {
  return [&files](const std::string& path) {
    const auto file = files.find(path);
    return file == files.end() ? std::nullopt : std::optional(file->second);
  };
}

/// The last step of loading, once the code has declared its cards and rules.
void take_source(Rulebook& rulebook, RuleSource source) {
  if (const auto decks = source.files.find(std::string(decks_file)); decks != source.files.end()) {
    rulebook.arrange(read_decks(decks->second, rulebook));
  }
  if (const auto board = source.files.find(std::string(board_file)); board != source.files.end()) {
    rulebook.board(read_board(board->second));
  }
  if (const auto map = source.files.find(std::string(map_file)); map != source.files.end()) {
    rulebook.map(read_saved_map(map->second));
  }
  rulebook.set_source(std::move(source));
}

/// A script of another name may share its folder with anything.
bool owns_its_folder(const fs::path& script) {
  return folded(script.filename().string()) == "game.lua";
}

/// Starts from `files`, and adds the code.
std::shared_ptr<const Rulebook> load_from_disk(const fs::path& script, GameFiles files,
                                               const GameHost& host) {
  const fs::path folder = script.parent_path();
  if (owns_its_folder(script)) {
    files.merge(read_bots(folder));
  }
  auto rulebook = std::make_shared<Rulebook>(host.budgets);
  RuleSource source{.name = (owns_its_folder(script) ? folder.filename() : script.stem()).string(),
                    .entry = script.filename().string(),
                    .files = std::move(files),
                    .native_cards = declare_native(*rulebook, host)};
  if (!is_utf8(source.name + source.entry)) {
    source.name = decode_text(source.name);
    source.entry = decode_text(source.entry);
  }
  const auto read = [&](const std::string& path) {
    std::optional<std::string> text =
        path == source.entry ? read_text(script) : read_inside(folder, path);
    if (!text) {
      refuse_other_spelling(folder, path);
    } else if (path == source.entry && text->empty() && !host.native) {
      throw Error(ErrorKind::bad_input, "the file is empty", {.where = script.string()});
    }
    return text;
  };
  load_keeping(*rulebook, source, read, host);
  take_source(*rulebook, std::move(source));
  return rulebook;
}

/// A rulebook with the parts in C++ that a stored game needs.
std::shared_ptr<Rulebook> with_native_parts(const RuleSource& source, const GameHost& host) {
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
  return rulebook;
}

}  // namespace

fs::path find_game(const fs::path& game) {
  std::error_code missing;
  if (const auto script = as_spelt_on_disk(game, "game.lua");
      script && fs::is_regular_file(game / *script, missing)) {
    require_file_inside(game, *script);
    return game / *script;
  }
  if (fs::is_regular_file(game, missing)) {
    // A link of any other name is the user's own, and not part of a game.
    if (owns_its_folder(game)) {
      require_file_inside(fs::absolute(game).parent_path(), game.filename());
    }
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
  GameFiles files;
  if (owns_its_folder(script)) {
    constexpr std::size_t largest_board = 1'024;  // In MiB.
    files = read_art(script.parent_path());
    for (const std::string_view file : {decks_file, board_file, map_file}) {
      const std::string name(file);
      if (std::optional<std::string> text =
              read_inside(script.parent_path(), name, largest_board)) {
        files[name] = std::move(*text);
      }
    }
  }
  return load_from_disk(script, std::move(files), host);
}

std::shared_ptr<const Rulebook> load_code(const fs::path& game, const GameHost& host) {
  return load_from_disk(fs::canonical(find_game(game)), {}, host);
}

std::shared_ptr<const Rulebook> load_stored_game(const RuleSource& source, const GameHost& host) {
  const std::shared_ptr<Rulebook> rulebook = with_native_parts(source, host);
  if (!source.entry.empty()) {
    load_script(*rulebook, source.entry, reader_of(source.files), host);
  }
  take_source(*rulebook, source);
  return rulebook;
}

std::shared_ptr<const Rulebook> load_revised_game(RuleSource source, const GameFiles& files,
                                                  const GameHost& host) {
  for (const auto& [path, content] : files) {
    if (path.empty() || !is_utf8(path)) {
      throw Error(ErrorKind::bad_request, "a game's file needs a name in UTF-8");
    }
    source.files[path] = as_kept(path, content);
  }
  check_art(source.files);
  const std::shared_ptr<Rulebook> rulebook = with_native_parts(source, host);
  if (!source.entry.empty()) {
    load_keeping(*rulebook, source, reader_of(source.files), host);
  }
  take_source(*rulebook, std::move(source));
  return rulebook;
}

std::shared_ptr<const Rulebook> load_native_game(const std::string& name, const GameHost& host) {
  auto rulebook = std::make_shared<Rulebook>(host.budgets);
  std::vector<std::string> native_cards = declare_native(*rulebook, host);
  rulebook->set_source({.name = name, .native_cards = std::move(native_cards)});
  return rulebook;
}

}  // namespace elsewhen
