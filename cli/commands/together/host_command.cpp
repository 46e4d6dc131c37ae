#include <mutex>

#include <fmt/core.h>

#include "elsewhen/host.h"
#include "elsewhen/library.h"
#include "elsewhen/platform/signals.h"
#include "elsewhen/random_bytes.h"
#include "elsewhen/standings.h"
#include "elsewhen/text_file.h"

#include "commands/commands.h"
#include "display/wording.h"
#include "flags/game_flags.h"
#include "flags/lineup_flags.h"
#include "flags/output_file.h"

namespace elsewhen::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view source_operand = "GAME or FILE";

net::HostSettings host_settings_from(const Arguments& arguments) {
  const auto text = [&arguments](std::string_view flag) {
    return arguments.has(flag) ? std::optional(arguments.text(flag)) : std::nullopt;
  };
  net::HostSettings settings{.listen = text("--listen"),
                             .address = text("--address"),
                             .uses_tls = arguments.has("--tls"),
                             .clock = arguments.seconds("--clock", 0),
                             .bot_after = arguments.seconds("--bot-after", 0),
                             .stand_in = text("--stand-in"),
                             .keeps_rules = arguments.has("--keep-rules"),
                             .linger = arguments.seconds("--linger", 0)};
  if (const auto port = arguments.number("--port", 0, std::numeric_limits<std::uint16_t>::max())) {
    settings.port = static_cast<std::uint16_t>(*port);
  }
  if (arguments.has("--cert") != arguments.has("--key")) {
    throw usage_error("--cert and --key go together");
  }
  if (arguments.has("--cert")) {
    settings.certificate = {read_text(arguments.text("--cert")),
                            read_text(arguments.text("--key"))};
  }
  return settings;
}

/// Whether the very command that started a match is being given again, after its host has died.
bool is_given_again(const Arguments& arguments, const Rulebook& game, const Settings& settings) {
  const fs::path file = arguments.text("--output");
  std::error_code missing;
  if (arguments.has("--force") || !fs::exists(net::keys_file(file), missing) ||
      !looks_like_database(file)) {
    return false;
  }
  const Value start = open_match_file(file, Access::read)->moves(played_line, Turn(0)).at(0).choice;
  const std::optional<std::int64_t> seed = arguments.number("--seed");
  return start.at("rules") == Value(game.version()) &&
         start.at("options") == game.choose_options(settings) &&
         (!seed || start.at("seed") == Value(*seed));
}

/// Returns whether it made the file.
bool set_up(const Arguments& arguments, Console& console) {
  const std::string source = arguments.text(source_operand);
  refuse_file_for_game(source, "To host a match file, leave out -o.");
  const GameHost host = host_from(arguments, console);
  const auto game = game_from(arguments, source, host, console);
  const Settings settings = settings_from(arguments);
  if (is_given_again(arguments, *game, settings)) {
    return false;
  }
  net::require_seats(lineup_from(arguments, empty_lineup(*game, settings)).entrants.size());
  const std::optional<std::int64_t> seed = arguments.number("--seed");
  const fs::path file = output_from(arguments, find_game(source));
  Match::create(file, arguments.has("--force"), host)
      .start(game, {seed ? *seed : net::random_seed(), settings});
  std::error_code ignored;
  fs::remove(net::keys_file(file), ignored);
  return true;
}

void print_invitations(const net::Invitations& invitations, Console& console) {
  std::vector<Row> rows;
  rows.reserve(invitations.seats.size() + 1);
  for (const auto& [player, invite, bot] : invitations.seats) {
    rows.push_back({Line(player.str() + ":", styles::strong), invite ? invite->text() : bot});
  }
  rows.push_back({Line("spectate:", styles::strong), invitations.spectate.text()});
  if (console.is_terminal()) {
    console.print_table(rows);
  } else {
    Line line;
    for (const Row& row : rows) {
      line.indent(line.width() > 0 ? 2 : 0).append(row[0]).indent(1).append(row[1]);
    }
    console.print(line);
  }
  const auto seat_json = [](const net::Invitations::Seat& seat) {
    return Json::object(Json::Fields{{"player", seat.player.view()},
                                     {"invite", seat.invite ? Json(seat.invite->text()) : Json()}} +
                        (seat.invite ? Json::Fields{} : Json::Fields{{"bot", seat.bot}}));
  };
  console.document({{"seats", Json::array(invitations.seats, seat_json)},
                    {"spectate", invitations.spectate.text()}});
  console.finish();
}

/// The bots print and warn on threads of their own, so all goes to the console under the lock.
net::Hosting hosting_for(const Arguments& arguments, const fs::path& file, Console& console,
                         std::recursive_mutex& lock) {
  GameHost host = host_from(arguments, console);
  host.print = [&lock, print = host.print](std::string_view text) {
    const std::scoped_lock guard(lock);
    print(text);
  };
  host.should_stop = platform::was_interrupted;
  const auto tell = [&lock, &console](std::string_view line) {
    const std::scoped_lock guard(lock);
    console.tell(line);
  };
  return {.seating = {.host = host, .warn = tell},
          .tell = tell,
          .adapt =
              [&arguments](const std::string& game, const Lineup& lineup) {
                return adapted_bot(library_from(arguments), game, lineup);
              },
          .finished =
              [&, file](Match& match) {
                const std::scoped_lock guard(lock);
                print_status(console,
                             match.world_at(match.history().branch(played_line).tip_moment()));
                add_to_library_if_over(arguments, match, file, played_line, console);
              }};
}

/// Stores who is to play. The bots among them go into the settings too.
void take_names(const Arguments& arguments, const fs::path& file, Console& console,
                net::HostSettings& settings) {
  Match match = Match::open(file, Access::write, host_from(arguments, console));
  if (std::error_code missing;
      has_finished(match.world_at(match.history().branch(played_line).tip_moment())) &&
      !settings.linger && !fs::exists(net::keys_file(file), missing)) {
    throw usage_error(fmt::format("the match in '{}' has finished", file.string()),
                      "With --linger, guests can still look at it and download it.");
  }
  Lineup lineup = lineup_of(match.history());
  Lineup open_seats;
  for (const Lineup::Entrant& entrant : lineup.entrants) {
    open_seats.entrants.push_back({entrant.player});
  }
  const Lineup named = lineup_from(arguments, open_seats);
  net::require_seats(lineup.entrants.size());
  for (const Lineup::Entrant& entrant : named.entrants) {
    // Even where the lineup has the name already: only the settings make a bot the user's own.
    if (!entrant.bot.empty()) {
      settings.bots[entrant.player] = entrant.bot;
    }
    if (Lineup::Entrant& seated = lineup.of(entrant.player);
        !entrant.name.empty() && entrant.name != seated.name) {
      seated = entrant;
    }
  }
  lineup.is_rated = lineup.is_rated && named.is_rated;
  store_lineup(match, lineup);
}

Exit host(const Arguments& arguments, Console& console) {
  net::HostSettings settings = host_settings_from(arguments);
  const bool is_of_a_game = arguments.has("--output");
  const fs::path file = arguments.text(is_of_a_game ? "--output" : source_operand);
  if (!is_of_a_game) {
    refuse_game_for_file(file);
    arguments.refuse({"--force", "--seed", "--set", "--board"}, "to a match that has begun");
  }
  const bool is_new = is_of_a_game && set_up(arguments, console);

  std::recursive_mutex lock;
  std::optional<net::Host> host;
  try {
    take_names(arguments, file, console, settings);
    host.emplace(file, settings, hosting_for(arguments, file, console, lock));
  } catch (const Error&) {
    // It holds nothing yet, and would only stand in the way of the next try.
    if (std::error_code ignored; is_new) {
      fs::remove(file, ignored);
    }
    throw;
  }
  platform::catch_interrupts();
  print_invitations(host->invitations(), console);
  console.tell(host->invitations().is_resumed
                   ? fmt::format("Hosting {} again. The old invites hold.", file.string())
                   : fmt::format("Hosting {}. Guests run: elsewhen join INVITE", file.string()));
  if (host->invitations().is_exposed) {
    console.complain("Without --tls, others on the network can read the invites and the moves.");
  }
  if (host->serve()) {
    return Exit::done;
  }
  host.reset();
  console.tell(fmt::format("Stopped. 'elsewhen host {}' goes on.", file.string()));
  return Exit::stopped;
}

}  // namespace

Command host_command() {
  return {
      .name = "host",
      .summary = "run a match for players and spectators who join it",
      .forms = {"GAME -o FILE [--port P] [--set KEY=VALUE]... [--names LIST]", "FILE [--port P]"},
      .details =
          "Prints an invite for each seat and one for spectators, and exits once the match\n"
          "has ended and they have left. With a FILE it goes on with that match, and with\n"
          "the invites and settings that it had. Those lie in FILE-invites until the end.",
      .operands = {{source_operand}},
      .flags = {output_flag("FILE", "the new match file"),
                force_flag,
                {"--seed", "S", "the seed of the dice (default: one that nobody can guess)"},
                set_flag,
                board_flag,
                names_flag,
                practice_flag,
                library_flag,
                {"--port", "P", "the port, or 0 for any (default: 7341 if it is free)"},
                {"--listen", "ADDRESS", "such as 0.0.0.0 for all networks (default: 127.0.0.1)"},
                {"--address", "NAME", "what the invites call this machine"},
                {"--tls", "", "encrypt, with a new certificate that the invites name"},
                {"--cert", "PEM", "encrypt, with this certificate"},
                {"--key", "PEM", "that certificate's private key"},
                {"--clock", "SECONDS", "a turn's time, or 0 for none (default: the game's)"},
                {"--bot-after", "SECONDS",
                 "an empty seat goes to a bot; 0 is never (default: 300)"},
                {"--stand-in", "BOT", "that bot (default: level:2)"},
                {"--keep-rules", "", "give guests none of the game's files until the end"},
                {"--linger", "SECONDS", "stay that long after the end, for late downloads"}},
      .runs_cards = true,
      .examples = {"elements -o duel.db", "chess -o chess.db --names ,adaptive",
                   "powerlines -o war.db --set players=8 --listen 0.0.0.0 --tls", "war.db"},
      .perform = host};
}

}  // namespace elsewhen::cli
