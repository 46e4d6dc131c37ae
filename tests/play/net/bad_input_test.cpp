#include <list>

#include "elsewhen/value_json.h"

#include "support/errors.h"
#include "support/games.h"
#include "support/sql.h"
#include "venue.h"

namespace elsewhen::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

constexpr const char* hello = R"({"type": "hello", "protocol": 1})";

/// Each test abuses a match of nim after its first move, which must then be as it was, and go on.
class AHostWithstands : public Venue {
protected:
  void SetUp() override {
    host(std::string(nim) + R"(
game.action("crash", "Fail.", function(player) player.mark = 1; error("the secret is 42") end)
game.move("crash", { actions = { "crash" } }))");
    move(*join("first"), "take 3");
    before_ = sql(file, "SELECT * FROM changes");
  }

  void TearDown() override {
    EXPECT_EQ(sql(file, "SELECT * FROM changes"), before_);
    move(*join("second"), "take 3");
    EXPECT_THAT(decisions(), ElementsAre("first|take 3", "second|take 3"));
  }

  /// The next message of that type. Nil if the host closes first.
  static Value next(const RawClient& client, const char* type) {
    for (std::string text = client.receive(); !text.empty(); text = client.receive()) {
      if (Value message = from_json(text); message.at("type") == Value(type)) {
        return message;
      }
    }
    return nil;
  }

  static std::string refusal_from(const RawClient& client) {
    const Value refusal = next(client, "refused");
    return to_label(refusal.at("code")) + ": " + to_label(refusal.at("reason"));
  }

  std::string refusal_of(const std::string& player, const std::string& message) const {
    const RawClient client(invite(player));
    client.send(hello);
    client.send(message);
    return refusal_from(client);
  }

private:
  std::vector<std::string> before_;
};

TEST_F(AHostWithstands, a_wrong_invite) {
  const std::string right = invite("second");
  const std::string place = right.substr(0, right.rfind('/') + 1);
  for (const std::string& wrong :
       {place, place + "x", right + "0", right.substr(0, right.size() - 1)}) {
    const RawClient client(wrong);
    client.send(hello);
    EXPECT_EQ(client.receive(), R"({"code":"invite","reason":"that invite is not one of this )"
                                R"(match","type":"refused"})");
    EXPECT_EQ(client.receive(), "");
  }
}

TEST_F(AHostWithstands, a_move_out_of_turn) {
  EXPECT_EQ(refusal_of("first", R"({"type": "move", "number": 2, "move": "take 1"})"),
            "turn: it is the move of second");
  EXPECT_EQ(refusal_of("first", R"({"type": "moves"})"), "turn: it is the move of second");
  EXPECT_EQ(refusal_of("second", R"({"type": "move", "number": 5, "move": "take 1"})"),
            "turn: your next move has the number 1");
}

TEST_F(AHostWithstands, a_move_for_another_seat) {
  const std::string move = R"({"type": "move", "number": 1, "move": "take 1", "player": "second"})";
  EXPECT_EQ(refusal_of("first", move), "seat: your invite is for first, and for no other seat");
  EXPECT_EQ(refusal_of("", move), "seat: a spectator has no moves");
}

TEST_F(AHostWithstands, an_illegal_move) {
  for (const char* move : {"take 9", "", "take 1\\u0000", "'; DROP TABLE move_rows; --"}) {
    EXPECT_THAT(refusal_of("second", std::string(R"({"type": "move", "number": 1, "move": ")") +
                                         move + "\"}"),
                testing::AllOf(testing::StartsWith("illegal: "), HasSubstr("is not legal")));
  }
}

TEST_F(AHostWithstands, a_repeated_move) {
  EXPECT_EQ(refusal_of("first", R"({"type": "move", "number": 1, "move": "take 3"})"),
            "repeated: your move 1 has been made already");
}

TEST_F(AHostWithstands, a_move_whose_card_fails_and_only_the_host_learns_what_it_said) {
  const std::string refusal =
      refusal_of("second", R"({"type": "move", "number": 1, "move": "crash"})");
  EXPECT_THAT(refusal, testing::AllOf(testing::StartsWith("failed: "), Not(HasSubstr("42"))));
  EXPECT_THAT(told(), HasSubstr("the secret is 42"));
}

TEST_F(AHostWithstands, malformed_messages_after_which_the_connection_still_serves) {
  const RawClient client(invite("second"));
  client.send(R"({"type": "state"})");
  EXPECT_THAT(refusal_from(client), HasSubstr("the first message must be a hello"));
  client.send(R"({"type": "hello", "protocol": 1, "name": "a\u001b[2J"})");
  EXPECT_THAT(refusal_from(client), HasSubstr("a name must be one line of text"));
  client.send(R"({"type": "hello", "protocol": 1, "seen": 99})");
  EXPECT_THAT(refusal_from(client), HasSubstr("fewer moves"));
  client.send(hello);
  for (const auto& [message, flaw] : std::vector<std::pair<std::string, std::string>>{
           {"", "not JSON"},
           {"take 1", "not JSON"},
           {R"({"type": "move")", "not JSON"},
           {std::string(30'000, '[') + std::string(30'000, ']'), "a JSON object is needed"},
           {"{}", "'type' must be text"},
           {R"({"type": "dance"})", "must be one of hello, move"},
           {R"({"type": "move", "number": 1})", "'move' must be text"},
           {R"({"type": "move", "number": -1, "move": "take 1"})", "'number' must be a whole"},
           {R"({"type": "move", "number": 1.5, "move": "take 1"})", "'number' must be a whole"},
           {R"({"type": "move", "number": 1e999, "move": "take 1"})", "too large"},
           {R"({"type": "move", "number": 1, "move": "\ud800"})", "not JSON"},
           {R"({"type": "rules", "version": "../../x"})", "no rules of that version"},
           {hello, "no other may be"}}) {
    client.send(message);
    EXPECT_THAT(refusal_from(client),
                testing::AllOf(testing::StartsWith("malformed: "), HasSubstr(flaw)));
  }
  client.send(hello, RawClient::Frame::binary);
  EXPECT_THAT(refusal_from(client), HasSubstr("it must be text"));
  client.send(R"({"type": "moves", "a field of the future": true})");
  EXPECT_EQ(next(client, "moves").at("moves").as_list().size(), 4);
}

TEST_F(AHostWithstands, an_oversized_message) {
  EXPECT_EQ(refusal_of("second", std::string(3'000'000, ' ')),
            "oversized: a message may have at most 65536 bytes");

  const RawClient boaster(invite("second"));
  boaster.write(std::string("\x81\xFF\0\0\x10\0\0\0\0\0\0\0\0\0", 14) + std::string(70'000, ' '));
  EXPECT_THAT(refusal_from(boaster), testing::StartsWith("oversized: "));
}

TEST_F(AHostWithstands, a_flood) {
  const RawClient client(invite());
  client.send(hello);
  for (int count = 0; count < 1'000; ++count) {
    client.send(R"({"type": "state"})");
  }
  EXPECT_EQ(refusal_from(client), "flood: too many messages came too quickly");
  EXPECT_EQ(client.receive(), "");
}

TEST_F(AHostWithstands, more_idle_connections_than_it_keeps) {
  std::list<RawClient> idle;
  while (idle.size() < 300) {
    idle.emplace_back(port_of(invite()));
  }
  EXPECT_TRUE(join("second")->status().number);
  EXPECT_EQ(idle.front().read(1), "");
}

TEST_F(AHostWithstands, what_is_not_websocket) {
  const RawClient browser(port_of(invite()));
  browser.write("GET / HTTP/1.1\r\nHost: localhost\r\n\r\n");
  EXPECT_EQ(browser.read(12), "HTTP/1.1 400");

  const RawClient noise(port_of(invite()));
  noise.write(std::string(20'000, '\xFE'));
  EXPECT_EQ(noise.read(1), "");

  const RawClient latin(invite("second"));
  latin.send("\xE9");
  EXPECT_EQ(latin.receive(), "");
}

TEST_F(AHostWithstands, another_version_of_the_protocol) {
  const RawClient client(invite("second"));
  client.send(R"({"type": "hello", "protocol": 2})");
  EXPECT_EQ(refusal_from(client), "protocol: this host speaks version 1 of the protocol, not 2");
}

TEST_F(AHostWithstands, one_invite_used_twice_where_the_later_has_the_seat) {
  const Guest earlier = join("second", "ada");
  const Guest later = join("second", "eve");
  EXPECT_THAT(message_from([&] { move(*earlier, "take 1"); }), HasSubstr("used elsewhere"));
  EXPECT_EQ(later->status().seats.at(1).name, "ada");
}

}  // namespace
}  // namespace elsewhen::test
