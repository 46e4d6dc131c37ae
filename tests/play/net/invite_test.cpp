#include <map>
#include <set>

#include "errands.h"
#include "support/errors.h"
#include "support/games.h"
#include "venue.h"

namespace elsewhen::test {
namespace {

using testing::HasSubstr;
using testing::Not;

using HostsInvites = Venue;

TEST_F(HostsInvites, tokens_have_128_bits_and_do_not_follow_from_the_match) {
  std::set<std::string> tokens;
  for (int round = 0; round < 2; ++round) {
    host(nim);
    for (const char* player : {"first", "second", ""}) {
      EXPECT_EQ(tokens.insert(net::read_invite(invite(player)).token).first->size(), 32);
    }
    stop();
    std::filesystem::remove(net::keys_file(file));
  }
  EXPECT_EQ(tokens.size(), 6);
}

TEST_F(HostsInvites, the_invites_of_a_match_that_was_replaced_lead_nowhere) {
  host(nim);
  const std::string old = invite("first");
  stop();
  host(errands);
  EXPECT_THAT(message_from([&] { join_by(with_port(old, port_of(invite()))); }),
              HasSubstr("not one of this match"));
}

TEST_F(HostsInvites, over_tls_nothing_can_be_read_and_a_guest_trusts_only_the_invites_certificate) {
  host(nim, {.uses_tls = true});
  const Relay relay(port_of(invite()));
  net::Invite through = net::read_invite(with_port(invite("first"), relay.port()));
  move(*join_by(through.text()), "take 2");
  EXPECT_THAT(relay.capture(), Not(testing::AnyOf(HasSubstr("stones"), HasSubstr(through.token))));

  through.fingerprint = net::make_certificate().fingerprint();
  EXPECT_THAT(message_from([&] { join_by(through.text()); }),
              HasSubstr("not the one that the invite names"));
  through.fingerprint.clear();
  EXPECT_THAT(message_from([&] { join_by(through.text()); }), HasSubstr("nobody vouches"));
}

TEST_F(HostsInvites, a_certificate_needs_its_own_key) {
  set_up(lua_game(nim));
  const net::Certificate mixed{net::make_certificate().chain, net::make_certificate().key};
  EXPECT_THAT(message_from([&] { open({.certificate = mixed}); }), HasSubstr("key"));
  EXPECT_THAT(message_from([&] {
                open({.certificate = net::Certificate{"junk", "junk"}});
              }),
              HasSubstr("PEM"));
}

TEST(Invites, are_read_as_people_paste_them) {
  const net::Invite plain{false, "127.0.0.1", 7341, "abc123"};
  for (const char* text : {"ws://127.0.0.1:7341/abc123", " <ws://127.0.0.1:7341/abc123>\r\n",
                           "\"WS://127.0.0.1:7341/abc123\""}) {
    EXPECT_EQ(net::read_invite(text), plain) << text;
  }
  const net::Invite six{true, "::1", 9, "t", std::string(64, 'a')};
  EXPECT_EQ(six.text(), "wss://[::1]:9/t#" + six.fingerprint);
  EXPECT_EQ(net::read_invite(six.text()), six);
  EXPECT_EQ(net::read_invite("wss://example.test/games/t").port, 443);

  for (const auto& [text, flaw] :
       std::map<std::string, std::string>{{"", "ws://"},
                                          {"http://a:1/t", "ws://"},
                                          {"ws://a:70000/t", "port"},
                                          {"ws://:1/t", "no host"},
                                          {"ws://a:1", "token"},
                                          {"ws://a:1/t\r\nX: y", "token"},
                                          {"wss://a:1/t#ab", "64"}}) {
    EXPECT_THAT(error_from([&text = text] { net::read_invite(text); }).cause(), HasSubstr(flaw));
  }
}

}  // namespace
}  // namespace elsewhen::test
