#include "terminal_seat.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include <fmt/core.h>

#include "commands/commands.h"
#include "commentary.h"
#include "console/typed_lines.h"
#include "display/wording.h"

namespace elsewhen::cli {
namespace {

using SeatStatus = net::Status::Seat;

std::string presence_words(const SeatStatus& seat) {
  switch (seat.presence) {
    case net::Presence::empty:
      return "has not joined yet";
    case net::Presence::here:
      return "is here";
    case net::Presence::away:
      return "is away";
    case net::Presence::bot:
      break;
  }
  return "is played by a bot";
}

std::string title_of(const SeatStatus& seat) {
  return seat.name.empty() ? seat.player.str()
                           : fmt::format("{} as {}", seat.name, seat.player.view());
}

std::string time_of(const SeatStatus& seat) {
  return seat.seconds ? fmt::format(", with {:.0f} s left", std::ceil(*seat.seconds)) : "";
}

class TerminalSeat {
public:
  TerminalSeat(net::Guest& guest, const net::MatchCopy::Plan& plan, Console& console)
      : guest_(&guest),
        console_(&console),
        copy_(guest, plan),
        commentary_(copy_, plan.host, console) {}

  bool sit() {
    using namespace std::chrono_literals;
    const net::Welcome& welcome = guest_->welcome();
    console_->print(welcome.player ? fmt::format("You are {} in {}. /help lists the commands.",
                                                 welcome.player->view(), welcome.game)
                                   : fmt::format("You are watching {}. /help lists the commands.",
                                                 welcome.game));
    if (!guest_->status().number && !guest_->status().is_over) {
      run_on_copy(show_command(), "", "--brief");
    }
    while (true) {
      copy_.catch_up();
      commentary_.catch_up();
      if (guest_->status().is_over) {
        run_on_copy(show_command(), "", "--brief");
        return true;
      }
      tell_status();
      console_->finish();
      if (has_left_) {
        return false;
      }
      guest_->wait(take_line() ? 0ms : 25ms);
    }
  }

private:
  void tell_status() {
    const net::Status& status = guest_->status();
    for (const SeatStatus& seat : status.seats) {
      const auto [told, is_first] = presences_.try_emplace(seat.player, seat.presence);
      const bool is_news = std::exchange(told->second, seat.presence) != seat.presence || is_first;
      if (is_news && seat.player != guest_->welcome().player) {
        console_->print(Line(title_of(seat) + " " + presence_words(seat) + ".", styles::faint));
      }
    }
    if (status.number && std::exchange(prompted_, status.number) != status.number) {
      run_on_copy(show_command(), "", "--brief");
      const auto own =
          std::ranges::find(status.seats, guest_->welcome().player, &SeatStatus::player);
      console_->print();
      console_->print(Line("Your move", styles::good)
                          .add(own != status.seats.end() ? time_of(*own) : "")
                          .add(". Type it, or ? for a list."));
    }
  }

  /// Returns whether there was a line to take.
  bool take_line() {
    std::deque<std::string>& lines = input_.waiting();
    const net::Status& status = guest_->status();
    const bool has_seat = guest_->welcome().player.has_value();
    if (lines.empty()) {
      // With a clock the match goes on without them, and they may as well watch it.
      const bool is_stuck =
          status.number && std::ranges::none_of(status.seats, [](const SeatStatus& seat) {
            return seat.seconds.has_value();
          });
      has_left_ = input_.has_ended() && (input_.is_live() || is_stuck);
      return false;
    }
    const std::string line = lines.front() == "?" ? "/moves" : lines.front();
    const bool needs_turn = !line.starts_with('/') || line.starts_with("/moves") || line == "/hint";
    if (needs_turn && has_seat && !status.number && !input_.is_live()) {
      if (!std::exchange(is_holding_line_, true)) {
        console_->tell(fmt::format("It is the move of {}, so '{}' waits for yours.",
                                   names_of(status.deciding()), line));
      }
      return false;
    }
    is_holding_line_ = false;
    lines.pop_front();
    if (line.starts_with('/')) {
      obey(line);
    } else if (const auto refusal = guest_->play(status.number.value_or(0), line)) {
      console_->complain(refusal->reason);
    }
    return true;
  }

  void obey(const std::string& line) {
    const std::string word = line.substr(0, line.find(' '));
    const std::string rest =
        line.substr(std::min(line.find_first_not_of(' ', word.size()), line.size()));
    if (word == "/moves") {
      print_reply(guest_->ask(net::ListRequest{rest}));
    } else if (word == "/hint") {
      print_reply(guest_->ask(net::HintRequest{}));
    } else if (word == "/show") {
      run_on_copy(show_command(), rest, "--brief");
    } else if (word == "/stats" || word == "/log") {
      run_on_copy(word == "/log" ? log_command() : show_command(), rest);
    } else if (word == "/seats") {
      for (const SeatStatus& seat : guest_->status().seats) {
        console_->print(title_of(seat) + " " + presence_words(seat) +
                        (seat.is_deciding ? ", and must decide" : "") + time_of(seat) + ".");
      }
    } else if (word == "/quit") {
      has_left_ = true;
    } else {
      console_->print_table(
          {{"MOVE", "make it; 'forfeit' gives up"},
           {"/moves [BEGINNING], ?", "list the legal moves, or a move's next step"},
           {"/hint", "name one at random"},
           {"/show [TURN]", "the board now, or at the end of that turn"},
           {"/stats [TURN]", "the same, with every stat"},
           {"/log [TURN]", "all that was seen of that turn"},
           {"/seats", "who is here, and the clocks"},
           {"/quit", "leave; the same invite leads back"}},
          2);
    }
  }

  void print_reply(const net::Notice& reply) {
    if (const auto* refusal = std::get_if<net::Refusal>(&reply)) {
      console_->complain(refusal->reason);
    } else if (const auto* hint = std::get_if<net::Hint>(&reply)) {
      console_->print("  " + hint->move);
    } else if (const auto* list = std::get_if<net::MoveList>(&reply)) {
      std::vector<Row> rows;
      rows.reserve(list->moves.size());
      for (const auto& [move, cost, is_whole] : list->moves) {
        rows.push_back({Line(is_whole ? move : move + " …", styles::name), cost});
      }
      console_->print_table(rows, 2);
      if (list->has_more) {
        console_->print("There are more. /moves with a move's first words goes through its steps.");
      }
    }
  }

  /// It asks nothing of the host.
  void run_on_copy(const Command& command, const std::string& turn, std::string_view flag = "") {
    if (console_->wants_json()) {
      return;
    }
    Arguments arguments;
    arguments.add("FILE", copy_.file().string());
    arguments.add("--at",
                  "main@" + (turn.empty() ? std::to_string(copy_.tip().turn.number) : turn));
    if (!flag.empty()) {
      arguments.add(flag, "");
    }
    // It only changes the wording, as the copy is their view already, and it needs the rules.
    if (const std::optional<EntityId>& player = guest_->welcome().player;
        player && copy_.has_rules()) {
      arguments.add("--as", player->str());
    }
    try {
      console_->print();
      command.perform(arguments, *console_);
    } catch (const Error& error) {
      console_->complain(error.what());
    }
  }

  net::Guest* guest_;
  Console* console_;
  net::MatchCopy copy_;
  Commentary commentary_;
  TypedLines input_;
  std::map<EntityId, net::Presence> presences_;
  std::optional<std::int64_t> prompted_;
  bool is_holding_line_ = false;
  bool has_left_ = false;
};

}  // namespace

bool sit_at_terminal(net::Guest& guest, const net::MatchCopy::Plan& plan, Console& console) {
  return TerminalSeat(guest, plan, console).sit();
}

}  // namespace elsewhen::cli
