#include "venue.h"

#include "elsewhen/verify.h"

#include "support/games.h"
#include "support/sql.h"

namespace elsewhen::test {

Venue::~Venue() {
  is_stopped_ = true;
}

void Venue::set_up(const std::shared_ptr<const Rulebook>& game, const Settings& options) const {
  Match::create(file, true).start(game, {seed, options});
}

void Venue::open(net::HostSettings settings) {
  settings.port = 0;
  is_stopped_ = false;
  const auto tell = [this](std::string_view line) {
    const std::scoped_lock lock(mutex_);
    told_.append(line).append("\n");
  };
  const GameHost stopping{.should_stop = [this] { return is_stopped_.load(); }};
  auto host = std::make_unique<net::Host>(
      file, settings, net::Hosting{.seating = {.host = stopping, .threads = 1}, .tell = tell});
  invitations = host->invitations();
  serving_ = std::async(std::launch::async, [host = std::move(host)]() mutable {
    return std::exchange(host, nullptr)->serve();
  });
}

void Venue::host(const std::string& script, const net::HostSettings& settings) {
  set_up(lua_game(script));
  open(settings);
}

void Venue::stop() {
  is_stopped_ = true;
  serving_.get();
}

std::string Venue::invite(const std::string& player) const {
  for (const net::Invitations::Seat& seat : invitations.seats) {
    if (seat.player.view() == player) {
      return seat.invite.value().text();
    }
  }
  return invitations.spectate.text();
}

Venue::Guest Venue::join_by(const std::string& invite, const std::string& name) {
  return std::make_unique<net::Guest>(
      net::Guest::Plan{.invite = net::read_invite(invite), .name = name});
}

Venue::Guest Venue::join(const std::string& player, const std::string& name) const {
  return join_by(invite(player), name);
}

void Venue::wait_until(net::Guest& guest, const std::function<bool()>& condition) {
  using namespace std::chrono_literals;
  for (const auto end = std::chrono::steady_clock::now() + 60s; !condition(); guest.wait(20ms)) {
    if (std::chrono::steady_clock::now() > end) {
      throw std::runtime_error("the guest waited in vain");
    }
  }
}

void Venue::move(net::Guest& guest, const std::string& notation) {
  wait_until(guest, [&guest] { return guest.status().number.has_value(); });
  if (const auto refusal = guest.play(guest.status().number.value(), notation)) {
    throw std::runtime_error(refusal->reason);
  }
}

void Venue::wait_for_end(net::Guest& guest) {
  wait_until(guest, [&guest] { return guest.status().is_over; });
}

std::vector<std::string> Venue::decisions() const {
  return sql(file, "SELECT player, notation FROM moves WHERE kind = 'decision' ORDER BY move");
}

std::vector<std::string> Venue::flaws() const {
  Match match = Match::open(file, Access::read);
  std::vector<std::string> found;
  for (const Flaw& flaw : verify(match).flaws) {
    found.push_back(flaw.what);
  }
  return found;
}

std::string Venue::told() const {
  const std::scoped_lock lock(mutex_);
  return told_;
}

}  // namespace elsewhen::test
