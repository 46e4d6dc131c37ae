#include "elsewhen/workbench.h"

#include <algorithm>
#include <cerrno>
#include <fstream>

#include "elsewhen/ancestry.h"
#include "elsewhen/draft.h"
#include "elsewhen/error.h"
#include "elsewhen/plans.h"
#include "elsewhen/saved_board.h"
#include "elsewhen/saved_decks.h"
#include "elsewhen/scene.h"
#include "elsewhen/snippet.h"
#include "elsewhen/spelling.h"

namespace elsewhen {
namespace {

namespace fs = std::filesystem;

void require_game(const fs::path& folder) {
  if (!as_spelt_on_disk(folder, "game.lua")) {
    throw Error(ErrorKind::bad_request, "there is no game.lua to save beside",
                {folder.string(), "Give the game a folder of its own, with its code in game.lua."});
  }
}

/// The old file stays whole until the new one is.
void replace_file(const fs::path& path, const std::string& text) {
  const fs::path draft = path.parent_path() / ("." + path.filename().string() + ".new");
  std::error_code failure;
  fs::remove(draft, failure);
  std::ofstream out(draft, std::ios::binary);
  out << text;
  out.close();
  if (out) {
    fs::rename(draft, path, failure);
  } else {
    failure.assign(errno != 0 ? errno : EIO, std::generic_category());
  }
  if (failure) {
    const std::string cause = "the file cannot be written: " + failure.message();
    fs::remove(draft, failure);
    throw Error(ErrorKind::storage, cause, {.where = path.string()});
  }
}

/// Runs the console's code, and leaves the world as it was.
std::vector<Assignment> rehearse(Referee& referee, const GameHost& host, std::string_view code,
                                 ConsoleReply& reply) {
  reply = {};
  GameHost listening = host;
  listening.print = [&reply](std::string_view line) { reply.printed.emplace_back(line); };
  try {
    return referee.rehearse(
        [&](Scene& scene) { reply.results = run_snippet("console", code, scene, listening); });
  } catch (const Error& error) {
    if (host.print) {
      std::ranges::for_each(reply.printed, host.print);
    }
    throw Error(error.kind(), error.cause(),
                {error.where().empty() ? "console" : error.where(), error.advice()});
  }
}

}  // namespace

std::shared_ptr<const Rulebook> revise_rules(Match& match, const Moment& at,
                                             const std::map<std::string, std::string>& files) {
  const std::string version = rules_version(Draft(match, at, {}).sitting().journal().world());
  return load_revised_game(match.shelf().source(version), files, match.shelf().host());
}

Outcome adopt_version(Match& match, const Moment& at,
                      const std::shared_ptr<const Rulebook>& rules) {
  Draft draft(match, at, {.made_by = MadeBy::edit});
  const Referee& referee = draft.referee();
  if (referee.rulebook().version() != rules->version()) {
    draft.change_decks(rules, carry_over(referee.world(), referee.rulebook(), *rules));
    draft.keep();
    match.commit();
  }
  return draft.outcome();
}

void save_decks(const World& world, const fs::path& folder) {
  require_game(folder);
  save_decks(world, *load_code(folder), folder);
}

void save_decks(const World& world, const Rulebook& rules, const fs::path& folder) {
  require_game(folder);
  const std::string text = write_decks(world, rules.rules_in_code());
  read_decks(text, rules);  // A file that does not load would shut the game.
  replace_file(folder / decks_file, text);
}

void save_board(const World& world, const fs::path& folder) {
  require_game(folder);
  const std::string text = write_board(world);
  read_board(text);
  replace_file(folder / board_file, text);
}

Outcome schedule_journey(Match& match, const Moment& at, const EntityId& thing,
                         const EntityId& goal, const std::string& branch) {
  const std::vector<Assignment> edit = Draft(match, at, {}).referee().rehearse([&](Scene& scene) {
    scene.set_out(journey(scene.world(), thing, goal, scene.turn()));
  });
  return match.edit(at, edit, branch);
}

ConsoleReply run_console(Match& match, const Moment& at, std::string_view code) {
  const GameHost& host = match.shelf().host();
  ConsoleReply reply;
  // An edit cannot start inside a step, but code that only reads should see that very tick.
  if (Draft(match, at, {}).outcome().start.time() != at.time()) {
    const std::shared_ptr<const Rulebook> rules = match.rules_at(at);
    World world = match.world_at(at);
    Journal journal(world, {.turn = at.turn});
    Referee referee(*rules, journal);
    if (rehearse(referee, host, code, reply).empty()) {
      return reply;
    }
  }
  const std::vector<Assignment> edit = rehearse(Draft(match, at, {}).referee(), host, code, reply);
  if (!edit.empty()) {
    reply.outcome = match.edit(at, edit);
  }
  return reply;
}

std::vector<StatPoint> stat_series(const Match& match, BranchId branch, const EntityId& entity,
                                   const Key& key, Turn first, Turn last) {
  const History& history = match.history();
  first = std::max(first, Turn(0));
  last = std::min(last, history.branch(branch).tip.turn);
  if (last < first) {
    return {};
  }
  std::vector<StatPoint> points{{first, nil}};
  for (auto& [turn, value] :
       history.values(end_of_turn(history, branch, last), entity, key, first)) {
    if (turn <= first) {
      points.back().value = std::move(value);
    } else if (value != points.back().value) {
      points.push_back({turn, std::move(value)});
    }
  }
  return points;
}

}  // namespace elsewhen
