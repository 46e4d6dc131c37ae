#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QStatusBar>

#include "elsewhen/guest.h"
#include "elsewhen/library.h"
#include "elsewhen/piles.h"
#include "elsewhen/value_json.h"

#include "ide/visit.h"

#include "library_user.h"
#include "support/games.h"
#include "support/process.h"
#include "support/sql.h"

namespace elsewhen::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class OverTheNetwork : public LibraryUser {
protected:
  /// Starts the command, and returns the invites by seat, with the spectators' under "".
  std::map<std::string, std::string> host_elsewhere(const std::string& game,
                                                    const std::string& names = ",") {
    host.emplace(folder.path(), Words{"host", game, "-o", "m.db", "--port", "0", "--seed", "1",
                                      "--names", names, "--json", "--library", "theirs.db"});
    const Value line = from_json(host->first_line());
    std::map<std::string, std::string> invites{{"", to_label(line.at("spectate"))}};
    for (const Value& seat : line.at("seats").as_list()) {
      invites[to_label(seat.at("player"))] = to_label(seat.at("invite"));
    }
    return invites;
  }

  std::filesystem::path write_nim() const {
    return folder.write("nim.lua", std::string("local game = require 'elsewhen'") + nim);
  }

  void join(const std::string& invite, const QString& name = "ada") {
    click("join_match");
    find<QLineEdit>("Invite").setText(ide::to_qt(invite));
    find<QLineEdit>("own_name").setText(name);
    confirm("join_dialog");
  }

  static void move(net::Guest& guest, const std::string& notation) {
    while (!guest.status().number) {
      guest.wait(std::chrono::seconds(1));
    }
    ASSERT_FALSE(guest.play(*guest.status().number, notation));
  }

  /// Waits until the board offers moves, and types one.
  void play(const QString& notation) {
    wait_until([this] { return cursor().offer() && cursor().offer()->may_decide; });
    settle();
    click(find<QLineEdit>("typed_move"));
    type(notation);
    press(Qt::Key_Return);
  }

  void wait_to_read(const char* label, const QString& text) {
    wait_until([&] { return find<QLabel>(label).text().contains(text, Qt::CaseInsensitive); });
    settle();
  }

  void open_whole_match() {
    wait_until([this] { return find<QPushButton>("whole_match").isVisible(); });
    click("whole_match");
  }

  std::optional<Process> host;
};

TEST_F(OverTheNetwork, AGuestPlaysOnTheBoardAndThenForksTheWholeMatch) {
  auto invites = host_elsewhere(write_nim());
  join(invites["first"]);
  wait_to_read("presence_second", "empty");
  net::Guest other({net::read_invite(invites["second"]), "<i>bob"});
  wait_to_read("presence_second", "<i>bob");

  play("take 2");
  wait_to_read("situation", "Waiting for");
  EXPECT_FALSE(cursor().offer().value().may_decide);
  move(other, "take 3");
  play("take 1");
  move(other, "take 1");
  play("take 3");
  open_whole_match();

  EXPECT_EQ(ide::Visit::of(cursor().document()), nullptr);
  EXPECT_THAT(sql(usual_library(), "SELECT name, rating FROM leaderboard"),
              ElementsAre("ada|1032.0", "<i>bob|968.0"));
  go_to("1");
  play("take 1");
  EXPECT_EQ(cursor().document().branches().size(), 2);
  EXPECT_THAT(problems(), IsEmpty());
}

TEST_F(OverTheNetwork, ASpectatorRewindsWhileTheMatchGoesOnAndThenCatchesUp) {
  auto invites = host_elsewhere(write_nim());
  net::Guest first({net::read_invite(invites["first"])});
  net::Guest second({net::read_invite(invites["second"])});
  move(first, "take 1");
  join(invites[""]);
  move(second, "take 2");
  wait_until([this] { return get("heap", "stones") == Value(7); });

  go_to("1");
  move(first, "take 3");
  wait_to_read("situation", "Waiting for second");
  EXPECT_EQ(get("heap", "stones"), Value(9));
  click("follow_match");
  EXPECT_EQ(get("heap", "stones"), Value(4));
  cursor().play("take 1");
  EXPECT_THAT(window->statusBar()->currentMessage().toStdString(), HasSubstr("spectator"));
}

TEST_F(OverTheNetwork, AGuestHasTheirOwnHandAndNoWayToAnotherView) {
  auto invites = host_elsewhere("kuhn-poker");
  join(invites["second"]);
  press(Qt::Key_E, Qt::ControlModifier | Qt::ShiftModifier);
  press(Qt::Key_P, Qt::ControlModifier | Qt::ShiftModifier);
  EXPECT_EQ(cursor().viewer(), EntityId("second"));
  const World& seen = *cursor().frame()->world;
  EXPECT_THAT(cards_in(seen, EntityId("first-hand")), ElementsAre(EntityId("first-hand?1")));
  EXPECT_THAT(sql(folder / "m.db",
                  "SELECT entity FROM state WHERE turn = 1 AND key = 'location' "
                  "AND value = 'second-hand'"),
              ElementsAre(cards_in(seen, EntityId("second-hand")).at(0).str()));
  EXPECT_THAT(problems(), IsEmpty());
}

TEST_F(OverTheNetwork, AGuestPlaysThroughSealedBidsAgainstABot) {
  auto invites = host_elsewhere("flotsam", "random");
  join(invites["blue"]);
  const ide::Visit& visit = *ide::Visit::of(cursor().document());
  for (int bids = 0; bids < 2;) {
    wait_until([&] {
      return visit.may_move() && cursor().offer() && cursor().offer()->may_decide &&
             cursor().frame()->moment == cursor().document().branch(played_line).tip_moment();
    });
    settle();
    // A bid is a move in steps, and those are not listed.
    const std::vector<LegalMove>& moves = cursor().offer().value().moves;
    const std::string move = moves.empty() ? "bid 0" : moves.back().notation;
    bids += move.starts_with("bid") ? 1 : 0;
    cursor().play(move);
    EXPECT_THAT(window->statusBar()->currentMessage().toStdString(), IsEmpty());
  }
  EXPECT_THAT(problems(), IsEmpty());
}

TEST_F(OverTheNetwork, ALostHostIsSaidAndWaitedFor) {
  auto invites = host_elsewhere(write_nim());
  join(invites["first"]);
  host.reset();
  wait_to_read("situation", "connection is lost");
  EXPECT_FALSE(cursor().offer().value().may_decide);
  host.emplace(folder.path(), Words{"host", "m.db"});
  play("take 2");
  wait_until([this] { return get("heap", "stones") == Value(8); });
}

TEST_F(OverTheNetwork, ABadInviteIsExplained) {
  auto invites = host_elsewhere("chess");
  click("join_match");
  find<QLineEdit>("Invite").setText("my invite");
  find<QLineEdit>("own_name").setText("ada");
  QTest::keyClick(&find<QLineEdit>("Invite"), Qt::Key_Return);
  EXPECT_THAT(find<QLabel>("refusal").text().toStdString(), HasSubstr("no invite"));
  find<QLineEdit>("Invite").setText(ide::to_qt(invites["white"] + "0"));
  confirm("join_dialog");
  EXPECT_THAT(problems(), ElementsAre(HasSubstr("not one of this match")));
}

TEST_F(OverTheNetwork, TheWindowHostsAndAfterClosingHostsAgainWithTheSameInvites) {
  open(write_nim());
  press(Qt::Key_H, Qt::ControlModifier);
  find<QLineEdit>("own_name").setText("ada");
  confirm("host_dialog");
  const std::string invite = find<QLineEdit>("invite_second").text().toStdString();
  confirm("invitations");
  std::optional<net::Guest> other;
  other.emplace(net::Guest::Plan{net::read_invite(invite), "bob"});
  play("take 3");
  move(*other, "take 3");

  launch();
  open(own_folder() / "matches" / "nim-2.db");
  press(Qt::Key_H, Qt::ControlModifier);
  confirm("host_dialog");
  play("take 1");
  move(*other, "take 3");
  other.reset();
  open_whole_match();
  EXPECT_FALSE(cursor().document().is_read_only());
  EXPECT_THAT(sql(usual_library(), "SELECT players, hosted, file FROM matches"),
              ElementsAre("ada, bob|1|" + cursor().document().file().string()));
  EXPECT_THAT(problems(), IsEmpty());
}

TEST_F(OverTheNetwork, ASeatThatTheGameGivesToABotIsNotOfferedToPeople) {
  open(folder.write("robot.lua", R"(local game = require "elsewhen"
game.players { "robot", "human" }
game.setup(function(world) world:get("robot").bot = "random" end)
game.action("wait", "Wait.", function(_, world) world:end_turn() end)
game.move("wait", { actions = { "wait" } }))"));
  press(Qt::Key_H, Qt::ControlModifier);
  EXPECT_EQ(find<QComboBox>("seat_robot").currentText(), "random");
  EXPECT_EQ(find<QComboBox>("seat_robot").findText("A person"), -1);
  EXPECT_EQ(find<QComboBox>("seat_human").currentText(), "A person");
  const auto& own_seat = find<QComboBox>("own_seat");
  EXPECT_EQ(own_seat.findData("robot"), -1);
  EXPECT_EQ(own_seat.currentData().toString(), "human");
}

}  // namespace
}  // namespace elsewhen::test
