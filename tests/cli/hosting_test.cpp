#include <csignal>
#include <list>
#include <random>
#include <thread>

#include <gmock/gmock.h>

#include "elsewhen/value_json.h"

#include "command_fixture.h"
#include "support/sockets.h"

namespace elsewhen::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class HostAndJoin : public CommandTest {
protected:
  /// Returns the invites of the seats, and last the spectators'.
  Words start_host(Words words) {
    words.insert(words.begin(), "host");
    words.insert(words.end(), {"--port", "0", "--json", "--library", "library.db"});
    const Value line = from_json(host.emplace(folder.path(), words).first_line());
    Words invites;
    for (const Value& seat : line.at("seats").as_list()) {
      invites.push_back(to_label(seat.at("invite")));
    }
    invites.push_back(to_label(line.at("spectate")));
    return invites;
  }

  /// `join`, with a file as its standard input.
  Process type_at(const std::string& invite, const std::string& lines) const {
    const std::string typed = "typed" + invite.substr(invite.size() - 8);
    folder.write(typed, lines);
    return {"/bin/sh",
            folder.path(),
            {"-c", R"(exec "$0" join "$1" --library library.db --name "$2" < "$2")",
             ELSEWHEN_PROGRAM, invite, typed}};
  }

  std::optional<Process> host;
};

TEST_F(HostAndJoin, eight_clients_finish_powerlines_through_cut_connections_and_a_killed_host) {
  const Words command{"powerlines", "-o",      "m.db",  "--set",   "players=8",
                      "--set",      "teams=4", "--set", "rounds=8"};
  const Words invites = start_host(command);
  std::list<Relay> relays;
  std::list<Process> clients;
  for (std::size_t seat = 0; seat < 8; ++seat) {
    Relay& relay = relays.emplace_back(port_of(invites[seat]));
    relay.cut_at_random(400'000, seat);
    clients.emplace_back(folder.path(),
                         Words{"join", with_port(invites[seat], relay.port()), "--json", "--bot",
                               seat % 2 == 0 ? "random" : "bots/captain.lua", "--library",
                               "library.db", "--name", "player " + std::to_string(seat)});
  }
  // Beside the cuts in mid-message, one seat is cut off whenever a turn has ended.
  std::mt19937 dice(1);
  const auto cut_up_to = [&](int last) {
    for (int turn = 0; turn < last; std::this_thread::sleep_for(std::chrono::milliseconds(2))) {
      const Words tip = sqlite("m.db", "SELECT iif(result IS NULL, last_turn, 999) FROM branches");
      if (std::exchange(turn, std::stoi(tip.at(0))) != std::stoi(tip.at(0))) {
        std::next(relays.begin(), static_cast<int>(dice() % relays.size()))->cut_now();
      }
    }
  };
  cut_up_to(20);
  host->signal(SIGKILL);
  ASSERT_TRUE(host->wait().killed);
  ASSERT_THAT(sqlite("m.db", "SELECT result IS NULL FROM branches"), ElementsAre("1"));
  EXPECT_EQ(start_host({"m.db"}), invites);

  cut_up_to(60);

  EXPECT_EQ(host->wait().status, 0);
  const std::string truth = to_label(json({"show", "m.db", "--as", "red"}).at("hash"));
  int returns = 0;
  for (Process& client : clients) {
    const Ending ending = client.wait();
    ASSERT_EQ(ending.status, 0) << ending.err;
    EXPECT_EQ(to_label(from_json(ending.out).at("hash")), truth);
    for (auto at = ending.err.find("again."); at != std::string::npos;
         at = ending.err.find("again.", at + 1)) {
      ++returns;
    }
  }
  RecordProperty("returns", returns);
  EXPECT_GT(returns, 16);
  EXPECT_THAT(text({"verify", "m.db"}), HasSubstr("OK"));
  EXPECT_THAT(sqlite("m.db", "SELECT count(*) FROM moves WHERE notation LIKE 'forfeit%'"),
              ElementsAre("0"));
  EXPECT_THAT(sqlite("library.db", "SELECT count(*), count(rating_after) FROM results"),
              ElementsAre("8|8"));
}

TEST_F(HostAndJoin, people_play_by_standard_input_and_take_the_match_home) {
  const Words invites = start_host({"tic-tac-toe", "-o", "m.db"});
  Process cross = type_at(invites[0], "\xEF\xBB\xBF?\r\nz9\r\n  a1 \r\n\r\n/show 0\r\na2\r\na3");
  Process nought = type_at(invites[1], "a1\nb1\n/nonsense\nb2\n");
  const Ending crosses = cross.wait();
  const Ending noughts = nought.wait();

  EXPECT_EQ(crosses.status, 0);
  EXPECT_THAT(crosses.out,
              AllOf(HasSubstr("You are x"), HasSubstr("\n  c3\n"), HasSubstr("at main@0"),
                    HasSubstr("O marks b1"), HasSubstr("Result: x wins")));
  EXPECT_THAT(crosses.err, HasSubstr("'z9' is not legal"));
  EXPECT_THAT(noughts.err, HasSubstr("'a1' is not legal"));
  EXPECT_THAT(noughts.out, AllOf(HasSubstr("/quit"), HasSubstr("The whole match is in")));
  EXPECT_EQ(host->wait().status, 0);
  EXPECT_EQ(files_in(folder / "matches").size(), 2);
  EXPECT_THAT(sqlite("library.db", "SELECT player, outcome, rating_after FROM results"),
              ElementsAre("x|win|1032.0", "o|loss|968.0"));
}

TEST_F(HostAndJoin, a_bot_downloads_where_it_is_told_and_the_seed_is_never_the_same) {
  Words seeds;
  for (int round = 0; round < 2; ++round) {
    const Words invites = start_host({"kuhn-poker", "-o", "m.db", "--force", "--names", ",random"});
    EXPECT_EQ(invites[1], "nil");
    const Value end = json(
        {"join", invites[0], "--bot", "mcts", "-o", "mine.db", "--force", "--library", "mine"});
    EXPECT_EQ(end.at("finished"), Value(true));
    EXPECT_EQ(host->wait().status, 0);
    EXPECT_THAT(text({"verify", "mine.db"}), HasSubstr("OK"));
    seeds.push_back(sqlite("mine.db", "SELECT seed FROM branches").at(0));
  }
  EXPECT_NE(seeds[0], seeds[1]);
}

TEST_F(HostAndJoin, the_first_line_has_every_invite_and_the_same_command_resumes) {
  const Words command{"host", "tic-tac-toe", "-o", "m.db", "--port", "0"};
  Process first(folder.path(), command);
  const std::string line = first.first_line();
  EXPECT_THAT(line, testing::MatchesRegex("x: (ws://127.0.0.1:[0-9]+/[0-9a-f]{32})  o: ws://[^ ]+  "
                                          "spectate: ws://[^ ]+"));
  EXPECT_THAT(error({"host", "m.db"}), HasSubstr("another writer"));
  first.signal(SIGINT);
  EXPECT_EQ(first.wait().status, 130);

  EXPECT_THAT(error({"host", "chess", "-o", "m.db"}), HasSubstr("exists already"));
  EXPECT_EQ(Process(folder.path(), command).first_line(), line);
}

TEST_F(HostAndJoin, a_person_whose_input_ends_leaves_the_seat_for_later) {
  const Words invites = start_host({"tic-tac-toe", "-o", "m.db", "--names", ",random"});
  const Ending ending = type_at(invites[0], "b2\n").wait();
  EXPECT_EQ(ending.status, 1);
  EXPECT_THAT(ending.err, HasSubstr("The same invite leads back"));
  EXPECT_EQ(json({"join", invites[0], "--bot", "random"}).at("finished"), Value(true));
}

TEST_F(HostAndJoin, a_person_can_play_without_the_rules) {
  const Words invites =
      start_host({"heap.lua", "-o", "m.db", "--keep-rules", "--names", ",random"});
  const Ending ending = type_at(invites[0], "?\n/log\nforfeit\n").wait();
  EXPECT_THAT(ending.out, AllOf(HasSubstr("stones="), HasSubstr("  -3\n"), HasSubstr("Result: ")));
  EXPECT_THAT(ending.err, Not(HasSubstr("elsewhen:")));
}

TEST_F(HostAndJoin, a_named_script_plays_even_if_the_first_try_to_host_was_refused) {
  folder.write("private/quitter.lua", R"(local bot = require "elsewhen.bot"
bot.turn(function() bot.play("forfeit: as told") end))");
  text({"run", "tic-tac-toe", "-o", "m.db", "--turns", "0"});
  EXPECT_THAT(
      error({"host", "m.db", "--port", "0", "--names", ",private/quitter.lua", "--address", "a b"}),
      HasSubstr("no machine's name"));

  const Words invites = start_host({"m.db", "--names", ",private/quitter.lua"});
  text({"join", invites[0], "--bot", "random"});
  EXPECT_THAT(sqlite("m.db", "SELECT notation FROM moves WHERE player = 'o'"),
              ElementsAre("forfeit: as told"));
  EXPECT_THAT(sqlite("m.db", "SELECT text FROM notes WHERE key = 'Seat2Bot'"),
              ElementsAre("quitter.lua"));
}

TEST_F(HostAndJoin, a_bots_seat_can_be_given_to_a_person_when_the_match_is_hosted_again) {
  EXPECT_EQ(start_host({"tic-tac-toe", "-o", "m.db", "--names", ",random"})[1], "nil");
  host->signal(SIGINT);
  host->wait();
  EXPECT_THAT(start_host({"m.db", "--names", ",bob"})[1], testing::StartsWith("ws://"));
  EXPECT_THAT(sqlite("m.db", "SELECT key, text FROM notes WHERE key LIKE 'Seat2%'"),
              ElementsAre("Seat2Name|bob"));
}

TEST_F(HostAndJoin, what_cannot_work_is_refused_and_leaves_no_file) {
  const Words invites = start_host({"tic-tac-toe", "-o", "m.db"});
  text({"run", "tic-tac-toe", "-o", "over.db"});
  const std::string port = std::to_string(port_of(invites[0]));
  for (const auto& [words, flaw] : std::vector<std::pair<Words, std::string>>{
           {{"host", "chess", "-o", "new.db", "--port", port}, "127.0.0.1:" + port},
           {{"host", "chess", "-o", "new.db", "--port", "70000"}, "--port"},
           {{"host", "chess", "-o", "new.db", "--stand-in", "genius"}, "genius"},
           {{"host", "chess", "-o", "new.db", "--names", "a,b,c"}, "seats 2"},
           {{"host", "chess", "-o", "new.db", "--cert", "heap.lua"}, "go together"},
           {{"host", "chess", "-o", "new.db", "--address", "a b"}, "no machine's name"},
           {{"host", "walkers", "-o", "new.db"}, "has none"},
           {{"host", "over.db"}, "has finished"},
           {{"host", "chess"}, "-o FILE"},
           {{"join", "hello"}, "no invite"},
           {{"join", invites[0] + "0"}, "not one of this match"},
           {{"join", invites[0], "--bot", "genius"}, "genius"},
           {{"join", invites[0], "-o", "heap.lua"}, "exists already"},
           {{"join", invites[2], "--bot", "random"}, "a bot needs a seat"}}) {
    EXPECT_THAT(error(words), HasSubstr(flaw));
    EXPECT_THAT(files_in(folder.path()), Not(testing::Contains(HasSubstr("new.db"))));
  }
}

}  // namespace
}  // namespace elsewhen::test
