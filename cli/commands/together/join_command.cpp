#include <fmt/core.h>

#include "elsewhen/guest_bot.h"
#include "elsewhen/library.h"
#include "elsewhen/platform/signals.h"
#include "elsewhen/players.h"

#include "commands/commands.h"
#include "display/json_shapes.h"
#include "display/wording.h"
#include "flags/game_flags.h"
#include "flags/lineup_flags.h"
#include "flags/output_file.h"
#include "terminal_seat.h"

namespace elsewhen::cli {
namespace {

namespace fs = std::filesystem;

std::string name_from(const Arguments& arguments) {
  if (arguments.has("--name")) {
    return profile_name(arguments.text("--name"));
  }
  // A script's folder is nobody else's business.
  const std::string name = arguments.has("--bot")
                               ? fs::path(arguments.text("--bot")).filename().string() + " (bot)"
                               : usual_name();
  try {
    return profile_name(name);
  } catch (const Error&) {
    return "";
  }
}

/// Returns where the match went, if anywhere.
std::optional<fs::path> download(const Arguments& arguments, net::Guest& guest, Console& console) {
  const bool has_seat = guest.welcome().player.has_value();
  if (!arguments.has("--output") && (!has_seat || arguments.has("--bot"))) {
    return std::nullopt;
  }
  fs::path file = arguments.has("--output")
                      ? output_from(arguments, {})
                      : new_library_match(library_from(arguments), guest.welcome().game);
  try {
    guest.download(file);
  } catch (const Error& error) {
    if (arguments.has("--output") || error.kind() == ErrorKind::stopped) {
      throw;
    }
    console.complain(fmt::format("The match could not be downloaded: {}", error.what()));
    return std::nullopt;
  }
  console.print(fmt::format("The whole match is in {}.", file.string()));
  if (has_seat) {
    Match match = Match::open(file, Access::read, host_from(arguments, console));
    add_to_library_if_over(arguments, match, file, played_line, console);
  }
  return file;
}

Exit take_part(const Arguments& arguments, const net::Guest::Plan& plan, Console& console) {
  GameHost host = host_from(arguments, console);
  host.should_stop = plan.should_stop;
  std::optional<fs::path> game;
  if (arguments.has("--game")) {
    game = find_game(arguments.text("--game"));
  }
  net::Guest guest(plan);
  if (arguments.has("--bot")) {
    const auto warn = [&console](std::string_view line) { console.complain(line); };
    net::play_by_bot(guest, arguments.text("--bot"), {.host = host, .warn = warn}, game);
    print_status(console, guest.world());
  } else if (!sit_at_terminal(guest, {game, host}, console)) {
    console.tell("You have left before the end. The same invite leads back.");
  }
  const bool is_over = guest.status().is_over;
  const std::optional<fs::path> file = is_over ? download(arguments, guest, console) : std::nullopt;
  console.document(Json::Fields{{"game", guest.welcome().game},
                                {"player", name_json(guest.welcome().player)},
                                {"turn", guest.status().turn.number},
                                {"hash", to_hex(guest.world().hash())},
                                {"repairs", guest.repairs()},
                                {"file", file ? Json(file->string()) : Json()}} +
                   status_fields(guest.world()));
  return is_over ? Exit::done : Exit::no;
}

Exit join(const Arguments& arguments, Console& console) {
  net::Guest::Plan plan{.invite = net::read_invite(arguments.text("INVITE")),
                        .name = name_from(arguments),
                        .should_stop = platform::was_interrupted,
                        .tell = [&console](std::string_view line) { console.tell(line); }};
  if (const std::optional<std::int64_t> seconds = arguments.seconds("--patience", 1)) {
    plan.patience = std::chrono::seconds(*seconds);
  }
  // Whatever can be refused is refused before the seat is taken.
  if (arguments.has("--output")) {
    output_from(arguments, {});
  }
  if (arguments.has("--bot")) {
    player_named(arguments.text("--bot"));
  }
  platform::catch_interrupts();
  try {
    return take_part(arguments, plan, console);
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::stopped) {
      throw;
    }
    console.fail(Error(ErrorKind::stopped, "stopped", {.advice = "The same invite leads back."}));
    return Exit::stopped;
  }
}

}  // namespace

Command join_command() {
  return {.name = "join",
          .summary = "play or watch a hosted match",
          .forms = {"INVITE [--name NAME] [-o FILE]", "INVITE --bot BOT [-o FILE]"},
          .details =
              "Reads moves from standard input, one a line, and exits when the match ends. /help\n"
              "lists what else can be typed. A lost connection is made again. A person's match\n"
              "is then downloaded into their library; anyone else's only with -o.",
          .operands = {{"INVITE"}},
          .flags = {{"--bot", "BOT", "let a bot play, such as mcts or random"},
                    {"--name", "NAME", "your name in the match (default: your login)"},
                    output_flag("FILE", "download the whole match there, at its end"),
                    force_flag,
                    library_flag,
                    {"--game", "GAME", "your own copy of the game, where the host gives none"},
                    {"--patience", "SECONDS", "how long to wait for a lost host (default: 120)"}},
          .runs_cards = true,
          .examples = {"ws://127.0.0.1:7341/TOKEN --name ada",
                       "ws://127.0.0.1:7341/TOKEN --bot mcts -o mine.db"},
          .perform = join};
}

}  // namespace elsewhen::cli
