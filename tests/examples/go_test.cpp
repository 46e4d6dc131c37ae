#include <iterator>
#include <set>
#include <sstream>

#include <gmock/gmock.h>

#include "elsewhen/export.h"
#include "elsewhen/players.h"
#include "elsewhen/standings.h"
#include "elsewhen/stats.h"

#include "support/files.h"
#include "support/process.h"

/// The rules of Go and our SGF, against GNU Go.

namespace elsewhen::test {
namespace {

using WordSet = std::set<std::string>;

constexpr const char* gnu_go = "/usr/games/gnugo";

class AgainstGnuGo : public testing::Test {
protected:
  void SetUp() override {
    if (!std::filesystem::exists(gnu_go)) {
      GTEST_SKIP() << "GNU Go is not installed";
    }
  }

  /// Adds a command of the Go Text Protocol, and the words that must answer it in any order.
  void expect(const std::string& command, WordSet answer = {}) {
    answer.insert("=");
    script.emplace_back(command, std::move(answer));
  }

  void expect_position(const World& world) {
    for (const std::string colour : {"black", "white"}) {
      WordSet places;
      for (const EntityId& stone : world.all("stone")) {
        if (world.get(stone, "colour") == Value(colour)) {
          places.insert(to_label(world.get(stone, keys::location)));
        }
      }
      expect("list_stones " + colour, places);
      expect("captures " + colour, {to_label(world.get(EntityId(colour), "captures"))});
    }
  }

  void ask_gnu_go(const std::string& option = "--quiet") {
    std::string commands;
    for (const auto& [command, answer] : script) {
      commands += command + '\n';
    }
    folder.write("commands", commands);
    const Ending ending =
        Process(gnu_go, folder.path(), {"--mode=gtp", "--gtp-input=commands", option}).wait();
    ASSERT_EQ(ending.status, 0) << ending.err;

    std::istringstream answers(ending.out);
    for (const auto& [command, expected] : std::exchange(script, {})) {
      WordSet words;
      for (std::string line; std::getline(answers, line) && !line.empty();) {
        std::istringstream stream(line);
        words.insert(std::istream_iterator<std::string>(stream), {});
      }
      ASSERT_EQ(words, expected) << command;
    }
  }

  /// A random game to its end, with the legal moves at each turn.
  void expect_game(const Settings& settings, std::int64_t seed) {
    World world;
    Journal journal(world);
    Referee referee(*go, journal);
    referee.set_up(seed, go->choose_options(settings));
    expect("boardsize " + to_label(settings.at("size")));
    expect("clear_board");
    while (referee.open()) {
      const std::string colour = player_to_move(world).value_or(EntityId()).str();
      WordSet legal;
      for (const LegalMove& move : list_moves(referee)) {
        legal.insert(move.notation);
      }
      legal.erase("pass");
      expect("all_legal " + colour, legal);
      const LegalMove move = ask_for_move(referee, random_player());
      expect("play " + colour + ' ' + move.notation);
      referee.play(move.decision);
    }
    expect_position(world);
  }

  std::shared_ptr<const Rulebook> go = load_game("go");
  ScratchFolder folder;
  std::vector<std::pair<std::string, WordSet>> script;
};

TEST_F(AgainstGnuGo, RandomGamesHaveTheSameLegalMovesStonesAndCaptures) {
  for (std::int64_t seed = 1; seed <= 24; ++seed) {
    expect_game({{"size", 3 + (seed % 6)}}, seed);
  }
  ask_gnu_go();
  for (std::int64_t seed = 1; seed <= 8; ++seed) {
    expect_game({{"size", 5}, {"suicide", true}}, seed);
  }
  ask_gnu_go("--allow-suicide");
}

TEST_F(AgainstGnuGo, HandicapStonesStandOnTheSamePoints) {
  for (const auto& [size, most] : {std::pair(7, 4), {9, 9}, {11, 9}, {12, 4}, {13, 9}, {19, 9}}) {
    for (int handicap = 2; handicap <= most; ++handicap) {
      World world;
      Journal journal(world);
      Referee(*go, journal).set_up(1, go->choose_options({{"size", size}, {"handicap", handicap}}));
      WordSet places;
      for (const EntityId& stone : world.all("stone")) {
        places.insert(to_label(world.get(stone, keys::location)));
      }
      expect("boardsize " + std::to_string(size));
      expect("fixed_handicap " + std::to_string(handicap), places);
    }
  }
  ask_gnu_go();
}

TEST_F(AgainstGnuGo, ItReadsOurSgf) {
  Match match = Match::create(folder / "match.db");
  const Moment start = match.start(go, {.settings = {{"size", 9}, {"handicap", 3}, {"komi", 2.5}}});
  const Moment end = match.run(start, {90, random_player()}).end;
  match.run(match.find("main@20"), {5, random_player(), "other"});
  match.add_note(
      {.moment = match.find("main@3"), .kind = "comment", .text = "表 [2k] ;B[aa] C:\\"});
  const World world = match.world_at(end);
  ASSERT_GT(world.get(EntityId("black"), "captures").as_integer(), 0);

  const auto record = folder.write("match.sgf", export_text(match, "sgf"));
  expect("loadsgf " + record.string(), {end.turn.number % 2 == 0 ? "white" : "black"});
  expect_position(world);
  expect("get_komi", {"2.5"});
  ask_gnu_go();
}

}  // namespace
}  // namespace elsewhen::test
