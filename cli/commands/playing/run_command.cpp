#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "elsewhen/game_on_map.h"
#include "elsewhen/library.h"
#include "elsewhen/players.h"
#include "elsewhen/standings.h"

#include "commands/at_moment.h"
#include "commands/commands.h"
#include "display/json_shapes.h"
#include "display/wording.h"
#include "flags/game_flags.h"
#include "flags/lineup_flags.h"
#include "flags/match_flags.h"
#include "flags/output_file.h"

namespace elsewhen::cli {
namespace {

constexpr std::string_view source_operand = "GAME or FILE";

/// `--players`, with each adaptive bot at the rating of the lineup's people, or else of the user.
std::vector<std::string> bots_from(const Arguments& arguments, const std::string& game,
                                   const Lineup& lineup) {
  if (!arguments.has("--players")) {
    return {};
  }
  std::vector<std::string> bots = split_players(arguments.text("--players"));
  if (std::ranges::count(bots, adaptive_bot) > 0) {
    const bool has_names = std::ranges::any_of(
        lineup.entrants, [](const Lineup::Entrant& entrant) { return !entrant.name.empty(); });
    const Lineup faced = has_names ? lineup : Lineup{{{world_entity, usual_name()}}};
    std::ranges::replace(bots, adaptive_bot, adapted_bot(library_from(arguments), game, faced));
  }
  return bots;
}

/// Who makes the moves of a run: `--players`, or else the lineup's bots until a person must.
class Movers {
public:
  Movers(const Arguments& arguments, const std::string& game, const Lineup& lineup,
         std::size_t seats, Console& console) {
    if (seats == 0) {
      arguments.refuse({"--players", "--names", "--practice"}, "to a game without players");
    }
    Seating seating{.host = host_from(arguments, console),
                    .warn = [&console](std::string_view line) { console.complain(line); }};
    seating.host.should_stop = console.stop_request();
    chooser_ = arguments.has("--players")
                   ? seat_players(bots_from(arguments, game, lineup), seats, seating)
                   : players_of_lineup(lineup, seating, arguments);
  }

  Movers(const Movers&) = delete;
  Movers& operator=(const Movers&) = delete;
  ~Movers() = default;

  const Chooser& chooser() const { return chooser_; }
  bool wait_for_a_person() const { return waits_; }

private:
  /// Its bots, and in seats without a name the game's. A person's seat stops the run.
  Chooser players_of_lineup(const Lineup& lineup, const Seating& seating,
                            const Arguments& arguments) {
    // A lineup that is read from a file may name only the game's own scripts, and modest searches.
    const auto seat_bot = arguments.has("--names") ? player_named : player_named_by_game;
    const Chooser person = [this](Referee& /*referee*/) -> std::optional<Decision> {
      waits_ = true;
      throw Error(ErrorKind::stopped, "a person is to move");
    };
    std::map<EntityId, Chooser> named;
    for (const auto& [player, name, bot] : lineup.entrants) {
      if (!name.empty()) {
        named[player] = bot.empty() ? person : seat_bot(bot, seating);
      }
    }
    return [named, others = seat_players({}, lineup.entrants.size(), seating)](Referee& referee) {
      const auto found = named.find(referee.mover().value());
      return found == named.end() ? others(referee) : found->second(referee);
    };
  }

  Chooser chooser_;
  bool waits_ = false;  ///< Set by the chooser.
};

/// `--names`, with the bots of `--players` in the seats that it leaves empty.
Lineup new_lineup(const Arguments& arguments, const Rulebook& game, const Settings& settings) {
  Lineup lineup = lineup_from(arguments, empty_lineup(game, settings));
  if (arguments.has("--names") && arguments.has("--players")) {
    const std::vector<std::string> bots = split_players(arguments.text("--players"));
    for (std::size_t seat = 0; seat < lineup.entrants.size(); ++seat) {
      if (Lineup::Entrant& entrant = lineup.entrants[seat]; entrant.name.empty()) {
        entrant = entrant_named(entrant.player, bots[seat % bots.size()]);
      }
    }
  }
  adapt_bots(arguments, game.source().name, lineup);
  return lineup;
}

Outcome play_on(Match& match, const Moment& from, Match::Run run, const Movers& movers,
                Console& console) {
  if (const World& world = match.world_at(from);
      !run.turns && players_of(world).empty() && !has_finished(world)) {
    console.tell("Without --turns, this simulation runs until it finishes or you press Ctrl+C.");
  }
  run.watch.progress = [&](const Moment& reached) {
    const std::string saved = "saved up to " + match.name(reached);
    if (!console.shows_progress()) {
      console.tell(saved);
    } else if (run.turns) {
      console.progress(fmt::format("{} ({} of {})", saved, reached.turn.number - from.turn.number,
                                   count_of(*run.turns, "turn")));
    } else {
      console.progress(saved);
    }
  };
  run.watch.should_stop = console.stop_request();
  run.players = movers.chooser();
  Outcome outcome = match.run(from, run);
  outcome.stopped = outcome.stopped && !movers.wait_for_a_person();
  return outcome;
}

bool is_inside_turn(const History& history, const Moment& moment) {
  return std::ranges::none_of(
      history.moves(moment.branch, moment.turn),
      [&moment](const Move& move) { return move.turn_over && move.last_tick <= moment.tick; });
}

/// How far a run got, in whole turns and in changes.
void print_distance(const Match& match, const Outcome& outcome, Console& console) {
  const bool began_inside = is_inside_turn(match.history(), outcome.start);
  const bool ends_inside = is_inside_turn(match.history(), outcome.end);
  const std::int64_t turns = outcome.end.turn.number - outcome.start.turn.number +
                             (began_inside ? 1 : 0) - (ends_inside ? 1 : 0);
  Line line =
      Line(outcome.stopped ? "Stopped at " : "Played to ").append(moment_line(match, outcome.end));
  line.add(fmt::format(" ({}{}).", turns > 0 ? count_of(turns, "turn") + ", " : "",
                       count_of(outcome.changes, "change")));
  if (outcome.stopped) {
    line.add(" All of it is saved.");
  } else if (ends_inside) {
    line.add(fmt::format(" Turn {} is not over.", outcome.end.turn.number));
  }
  console.print(line);
}

Exit report(const Arguments& arguments, Match& match, const Outcome& outcome, Console& console) {
  if (outcome.end.time() != outcome.start.time() || outcome.stopped) {
    print_distance(match, outcome, console);
  }
  print_status(console, match.world_at(outcome.end));
  if (outcome.end.time() != outcome.start.time()) {
    add_to_library_if_over(arguments, match,
                           arguments.text(arguments.has("--output") ? "--output" : source_operand),
                           outcome.end.branch, console);
  }
  console.document(outcome_fields(match, outcome));
  return outcome.stopped ? Exit::stopped : Exit::done;
}

Exit start_match(const Arguments& arguments, Console& console) {
  const bool has_game = arguments.has(source_operand);
  const std::string source = has_game ? arguments.text(source_operand) : empty_game().string();
  refuse_file_for_game(source, "To play on in a match file, leave out -o.");
  arguments.refuse({"--at", "--name", "--step"}, "to a new match");
  const GameHost host = host_from(arguments, console);
  const Match::Start start{.seed = arguments.number("--seed").value_or(1),
                           .settings = settings_from(arguments)};
  std::optional<std::int64_t> turns = arguments.number("--turns", 0);
  if (!turns && !has_game) {
    turns = 0;
  }
  const std::filesystem::path file = output_from(arguments, find_game(source));
  const auto game = game_from(arguments, source, host, console);
  const Lineup lineup = new_lineup(arguments, *game, start.settings);
  Movers movers(arguments, game->source().name, lineup, lineup.entrants.size(), console);

  if (arguments.has("--players")) {
    require_scripts(split_players(arguments.text("--players")), game->source());
  }

  Match match = Match::create(file, arguments.has("--force"), host);
  const Moment set_up = match.start(game, start);
  if (arguments.has("--names") || arguments.has("--practice")) {
    store_lineup(match, lineup);
  }
  console.print(
      fmt::format("Set up {} in {} with seed {}.", game->source().name, file.string(), start.seed));
  if (const std::optional<World>& map = game->map()) {
    console.print(fmt::format("The map has {} and {}.",
                              count_of(std::ssize(map->all(kinds::place)), "place"),
                              count_of(std::ssize(map->all(kinds::portal)), "portal")));
  }
  return report(arguments, match, play_on(match, set_up, {turns}, movers, console), console);
}

Exit continue_match(const Arguments& arguments, Console& console) {
  const std::filesystem::path file = arguments.text(source_operand);
  refuse_game_for_file(file);
  Match match = Match::open(file, Access::write, host_from(arguments, console));
  arguments.refuse({"--force"}, "without -o");
  arguments.refuse({"--seed"}, "to a match that has begun; 'fork --reseed' changes its dice");
  arguments.refuse({"--set"}, "to a match that has begun; 'replay --set' changes its options");
  arguments.refuse({"--board", "--names", "--practice"}, "to a match that has begun");
  const Moment from = moment_from(arguments, match);
  const std::string branch = arguments.text("--name");

  Outcome outcome;
  if (arguments.has("--step")) {
    arguments.refuse({"--turns", "--players"}, "with --step");
    outcome = match.step(from, branch);
  } else {
    const Lineup lineup = has_lineup(match.history()) ? lineup_of(match.history()) : Lineup{};
    const World& world = match.world_at(after_set_up(match, from));
    Movers movers(arguments, match.shelf().source(rules_version(world)).name, lineup,
                  players_of(world).size(), console);
    outcome = play_on(match, from, {.turns = arguments.number("--turns", 0), .branch = branch},
                      movers, console);
  }
  print_departure(console, Outlook(match), from, outcome);
  if (outcome.end.time() == outcome.start.time() && !outcome.stopped) {
    console.print(Line("Nothing to play at ").append(moment_line(match, outcome.end)).add("."));
  }
  return report(arguments, match, outcome, console);
}

Exit run(const Arguments& arguments, Console& console) {
  if (!arguments.has(source_operand) && !(arguments.has("--board") && arguments.has("--output"))) {
    throw usage_error(fmt::format("{} is missing", source_operand),
                      "Usage: elsewhen run GAME -o FILE, run FILE, or run --board MAP -o FILE.");
  }
  return arguments.has("--output") ? start_match(arguments, console)
                                   : continue_match(arguments, console);
}

}  // namespace

Command run_command() {
  return {.name = "run",
          .summary = "start a match, or let the world and the bots play on",
          .forms = {"GAME -o FILE [--turns N] [--seed S] [--players LIST] [--set KEY=VALUE]...",
                    "[GAME] --board MAP -o FILE [--turns N] [--seed S] [--players LIST]",
                    "FILE [--at MOMENT] [--turns N] [--name BRANCH] [--players LIST]",
                    "FILE --step [--at MOMENT] [--name BRANCH]"},
          .details =
              "Plays until there is a result, or for N turns, and saves as it goes. From a moment\n"
              "in the past it forks. Ctrl+C stops at a whole turn. A map is laid out before the\n"
              "set-up, and kept in the match. Without a GAME it is only laid out. With\n"
              "--names it stops where a person must move, and the result goes to the library.",
          .operands = {{source_operand, Operand::Count::at_most_one}},
          .flags = {output_flag("FILE", "the new match file"),
                    force_flag,
                    {"--turns", "N", "play at most N turns; 0 only sets a new match up"},
                    {"--seed", "S", "the seed of a new match's dice (default: 1)"},
                    {"--players", "LIST", "a bot for each seat, or one for all (default: random)"},
                    names_flag,
                    practice_flag,
                    library_flag,
                    set_flag,
                    board_flag,
                    at_flag,
                    name_flag,
                    {"--step", "", "run just one rule firing of the world's phase"}},
          .runs_cards = true,
          .examples = {"walkers -o walk.db --turns 100 --set walkers=50",
                       "walkers --board town.graphml -o town.db --turns 100",
                       "walk.db --at main@40 --turns 10 --name again"},
          .perform = run};
}

}  // namespace elsewhen::cli
