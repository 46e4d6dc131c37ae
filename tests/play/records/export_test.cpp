#include "elsewhen/value_json.h"

#include "record_fixture.h"

namespace elsewhen::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Exporting : public WithRecords {
protected:
  void play(std::string_view from, const std::vector<std::string>& notations,
            const std::string& branch = "") {
    match->play(at(from), notations, {.branch = branch});
  }

  void note(std::string_view moment, std::string_view kind, const std::string& text) {
    match->add_note({.moment = at(moment), .kind = std::string(kind), .text = text});
  }

  void hide(const std::string& branch) {
    match->relabel(match->find_branch(branch), {.name = branch, .hidden = true});
  }

  std::string text(std::string_view format, std::string_view moment = "") {
    return export_text(*match, format, moment.empty() ? std::nullopt : std::optional(at(moment)));
  }

  /// The action review of the last move in the exported page, each line after its depth.
  std::vector<std::string> last_lines_on_page() {
    const std::string page = text("html");
    const std::size_t first = page.find("{\"moves\":");
    const Value data = from_json(page.substr(first, page.find("</script>", first) - first));
    std::vector<std::string> found;
    for (const Value& each : data.at("moves").as_list().back().at("lines").as_list()) {
      found.push_back(to_label(each.at("depth")) + " " + to_label(each.at("text")));
    }
    return found;
  }

  /// Each game's moves, on one line.
  std::vector<std::string> movetexts(std::string_view moment = "") {
    const std::string pgn = text("pgn", moment);
    std::vector<std::string> games;
    for (auto start = pgn.find("]\n\n"); start != std::string::npos;
         start = pgn.find("]\n\n", start)) {
      start += 3;
      games.push_back(pgn.substr(start, pgn.find("\n\n", start) - start));
      std::ranges::replace(games.back(), '\n', ' ');
    }
    return games;
  }
};

TEST_F(Exporting, AMatchPlayedHereHasItsResultAndItsBranchesAsVariations) {
  start(chess);
  play("main", {"f3", "e5", "g4", "Qh4"});
  play("main@2", {"e4", "Nf6"}, "safer");
  play("safer@3", {"Bc5"}, "deeper");
  EXPECT_EQ(text("pgn"),
            "[Event \"?\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"?\"]\n[White \"?\"]\n"
            "[Black \"?\"]\n[Result \"0-1\"]\n\n"
            "1. f3 e5 2. g4 (2. e4 Nf6 (2... Bc5)) 2... Qh4# 0-1\n\n");
  EXPECT_THAT(movetexts("deeper"), ElementsAre("1. f3 e5 2. e4 Bc5 *"));
  EXPECT_THAT(movetexts("deeper@1"), ElementsAre("1. f3 *"));
  EXPECT_THAT(movetexts("main@4.1"), ElementsAre("1. f3 e5 2. g4 *"));
  EXPECT_THAT(movetexts("main@0.3"), ElementsAre("*"));
}

TEST_F(Exporting, ACustomStartHasItsFenTag) {
  start(chess, {.settings = {{"fen", "7K/8/6k1/8/8/8/8/5q2 b - - 4 40"}}});
  play("main", {"Qf7"});
  EXPECT_THAT(text("pgn"), AllOf(HasSubstr("[FEN \"7K/8/6k1/8/8/8/8/5q2 b - - 4 40\"]"),
                                 HasSubstr("[SetUp \"1\"]"), HasSubstr("\n40... Qf7 1/2-1/2")));
  EXPECT_EQ(text("fen"), "7K/5q2/6k1/8/8/8/8/8 w - - 5 41\n");
}

TEST_F(Exporting, AChildOfTheTipContinuesTheLineAndAForkWithoutMovesAddsNothing) {
  start(chess);
  play("main", {"f3", "e5"});
  match->fork(at("main@1"), "idle");
  match->fork(at("main"), "new dice", 7);
  play("new dice", {"g4", "Qh4"});
  EXPECT_THAT(movetexts(), ElementsAre("1. f3 e5 2. g4 Qh4# 0-1"));
}

TEST_F(Exporting, AHiddenBranchGivesOnlyWhatOthersInherit) {
  import_pgn("1. e4 e5 (1... c5 2. Nf3 (2. c3) d6) (1... e6) * 1. d4 *");
  hide("main-1...c5");
  hide("main-1...e6");
  hide("game2");
  EXPECT_THAT(movetexts(), ElementsAre("1. e4 e5 (1... c5 2. c3) *"));
  EXPECT_THAT(movetexts("game2"), ElementsAre("1. d4 *"));
  hide("main");
  hide("main-2.c3");
  EXPECT_THAT(message_from([this] { text("pgn"); }), HasSubstr("every branch is hidden"));
}

TEST_F(Exporting, AnImportedResultSpeaksForItsOwnLineAlone) {
  import_pgn("[Result \"1-0\"]\n1. f3 e5 (1... d5) 2. g4 1-0");
  EXPECT_THAT(movetexts("main"), ElementsAre("1. f3 e5 2. g4 1-0"));
  EXPECT_THAT(movetexts("main@2"), ElementsAre("1. f3 e5 *"));
  EXPECT_THAT(movetexts("main-1...d5"), ElementsAre("1. f3 d5 *"));
  play("main", {"Qh4"});
  EXPECT_THAT(movetexts("main"), ElementsAre("1. f3 e5 2. g4 Qh4# 0-1"));
}

TEST_F(Exporting, AnEditStartsANewGameFromItsPosition) {
  start(chess);
  play("main", {"e4", "e5", "Nf3"});
  set("main@1", "black_queen_d8", "kind", nil, "odds");
  set("odds", "black_rook_a8", "kind", nil);
  play("odds", {"Kd8", "d4"});
  play("odds@2", {"c4"}, "quieter");
  EXPECT_THAT(movetexts(),
              ElementsAre("1. e4 e5 2. Nf3 *", AllOf(HasSubstr("{From odds@1, after the edit"),
                                                     HasSubstr("1... Kd8 2. d4 (2. c4) *"))));

  const std::string position = fen("odds");
  EXPECT_THAT(import_pgn(text("pgn", "odds")).problems, IsEmpty());
  EXPECT_THAT(lines(), ElementsAre("main: e4", "game2: Kd8 d4"));
  EXPECT_EQ(fen("game2"), position);
}

TEST_F(Exporting, AnEditThatLeavesThePositionAloneDoesNotSplitTheGame) {
  start(chess);
  play("main", {"e4"});
  set("main", "white", "mood", "hopeful");
  play("main", {"e5"});
  EXPECT_THAT(movetexts(), ElementsAre("1. e4 e5 *"));
}

TEST_F(Exporting, NotesMadeHereBecomeCommentsOnTheirMoves) {
  start(chess);
  play("main", {"e4", "e5"});
  note("main@0", note_kinds::comment, "A {short} game");
  note("main@1", note_kinds::bookmark, "opening");
  note("main@1", note_kinds::nag, "3");
  note("main@2.1", note_kinds::comment, "Inside the move");
  note("main@2", note_kinds::nag, "-1");
  EXPECT_THAT(movetexts(), ElementsAre("{A {short&#125; game} 1. e4 $3 {Bookmark: opening} 1... e5 "
                                       "{Inside the move} {-1} *"));
  EXPECT_THAT(movetexts("main@0"), ElementsAre("{A {short&#125; game} *"));
}

TEST_F(Exporting, JsonHoldsTheStateAndTheBranchesOfAnyGame) {
  start(nim);
  play("main", {"take 3", "take 1"});
  play("main@1", {"take 2"}, "\"other\"");
  note("\"other\"", note_kinds::comment, "two\nlines");

  const Value all = from_json(text("json"));
  EXPECT_EQ(all.at("moment"), Value("main@2"));
  EXPECT_EQ(all.at("state").at("heap"), from_json(R"({"kind": "place", "stones": 6})"));
  EXPECT_EQ(all.at("branches").as_list().at(0).at("moves").as_list().size(), 3);
  const Value other = all.at("branches").as_list().at(1);
  EXPECT_EQ(other.at("branch"), Value("\"other\""));
  EXPECT_EQ(other.at("parent"), Value("main"));
  EXPECT_EQ(other.at("fork_turn"), Value(1));
  EXPECT_EQ(other.at("notes").as_list().at(0).at("text"), Value("two\nlines"));
  ASSERT_EQ(other.at("moves").as_list().size(), 1);
  const Value move = other.at("moves").as_list().front();
  EXPECT_THAT((std::vector{move.at("turn"), move.at("kind"), move.at("player"), move.at("notation"),
                           move.at("choice")}),
              ElementsAre(2, "decision", "second", "take 2", 2));

  const Value early = from_json(text("json", "\"other\"@1"));
  EXPECT_EQ(early.at("state").at("heap").at("stones"), Value(7));
  EXPECT_EQ(early.at("branches").as_list().at(0).at("moves").as_list().size(), 2);
  EXPECT_THAT(early.at("branches").as_list().at(1).at("moves").as_list(), IsEmpty());
}

TEST_F(Exporting, AGameThatLacksAFormatListsThoseItHas) {
  EXPECT_THAT(export_formats(*chess),
              ElementsAre("dot", "fen", "graphml", "html", "json", "pgn", "text"));
  start(std::string(nim) + R"(
    game.format("tally", { write = function(world) return ("|"):rep(world:get("heap").stones) end })
    game.format("wrong", { write = function() end }))");
  play("main", {"take 3"});
  EXPECT_EQ(text("tally"), "|||||||\n");
  EXPECT_THAT(message_from([this] { text("pgn"); }),
              AllOf(HasSubstr("no format 'pgn'"), HasSubstr("json, tally, text and wrong")));
  EXPECT_THAT(message_from([this] { text("wrong"); }), HasSubstr("must return text"));
}

TEST_F(Exporting, ThePlaythroughOfASimulationThatIsOverSaysThatItFinished) {
  start(R"(
    game.action("stop", "", function(_, world) world:finish() end)
    game.rule("stop", { actions = { "stop" } }))");
  run("main", std::nullopt);
  EXPECT_THAT(text("text"), testing::EndsWith("\nresult: finished\n"));
}

TEST_F(Exporting, APageShowsAnEffectUnderTheOneThatSetItOff) {
  start(R"(
    game.action("shout", "", function(self, world) self.shout = 1; world:emit("heard") end)
    game.action("wave", "", function(self) self.wave = 1 end)
    game.action("echo", "", function(self) self.echo = 1 end)
    game.rule("greet", { actions = { "shout", "wave" } })
    game.rule("echo", { when = "heard", actions = { "echo" } }))");
  run("main", 1);
  EXPECT_THAT(last_lines_on_page(),
              ElementsAre("0 Shout becomes 1", "1 Echo becomes 1", "0 Wave becomes 1"));
}

TEST_F(Exporting, APageOnlyCountsTheEffectsOfAMoveAfterTheFirstTwoHundred) {
  start(R"(
    game.setup(function(world) for i = 1, 203 do world:thing("t" .. i, { type = "t" }) end end)
    game.action("mark", "", function(self) self.mark = 1 end)
    game.rule("mark", { on = "t", actions = { "mark" } }))");
  run("main", 1);
  const std::vector<std::string> shown = last_lines_on_page();
  ASSERT_EQ(shown.size(), 201U);
  EXPECT_EQ(shown[199], "0 t200's mark becomes 1");
  EXPECT_EQ(shown[200], "0 … and 3 more");
}

}  // namespace
}  // namespace elsewhen::test
