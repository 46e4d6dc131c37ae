#include <algorithm>
#include <future>
#include <map>

#include <fmt/core.h>

#include "elsewhen/guest.h"
#include "elsewhen/value_json.h"

#include "sections.h"
#include "support/files.h"
#include "support/process.h"
#include "support/sockets.h"

namespace elsewhen::bench {
namespace {

using namespace std::chrono_literals;
using Instant = std::chrono::steady_clock::time_point;

constexpr std::size_t full_house = 200;
constexpr std::size_t moves_timed = 300;
constexpr const char* hello = R"({"type":"hello","protocol":1})";

/// Spectators who only count what they are sent, on one thread.
class Crowd {
public:
  Crowd(const net::Invite& invite, std::size_t size) : size_(size) {
    for (std::size_t count = 0; count < size; ++count) {
      wire_.connect(invite);
    }
    await_status();
  }

  /// Returns when the last of them has had the next status, which follows a move's effects.
  Instant await_status() {
    for (std::size_t told = 0; told < size_;) {
      const std::optional<net::WireEvent> event = wire_.next(10s);
      if (!event || event->kind == net::WireEvent::Kind::closed) {
        throw std::runtime_error("a spectator was left out");
      }
      if (event->kind == net::WireEvent::Kind::opened) {
        wire_.send(event->link, std::make_shared<const std::string>(hello));
      }
      told += event->text.ends_with(R"("type":"status"})") ? 1U : 0U;
    }
    return std::chrono::steady_clock::now();
  }

private:
  net::Wire wire_;
  std::size_t size_;
};

struct Occasion {
  test::Words game;
  std::size_t spectators = full_house;
  bool has_deaf_one = false;
};

/// Adds the milliseconds from each move's sending until everyone has it, for one match at most.
void time_moves(const Occasion& occasion, std::vector<double>& times, std::size_t most) {
  const test::ScratchFolder folder;
  test::Words command{"host", "-o", "m.db", "--port", "0", "--json", "--library", "library.db"};
  command.insert(command.end(), occasion.game.begin(), occasion.game.end());
  test::Process host(folder.path(), command);
  const Value invites = from_json(host.first_line());
  std::map<EntityId, net::Guest> players;
  for (const Value& seat : invites.at("seats").as_list()) {
    players.try_emplace(EntityId(seat.at("player").as_text()),
                        net::Guest::Plan{net::read_invite(seat.at("invite").view())});
  }
  net::Guest& first = players.begin()->second;
  std::optional<test::RawClient> deaf;
  if (occasion.has_deaf_one) {
    // Megabytes of rules fill all that lies between it and the host, before the first move.
    deaf.emplace(to_label(invites.at("spectate"))).send(hello);
    const std::string version = to_label(first.world().get(world_entity, keys::rules));
    for (int count = 0; count < 18; ++count) {
      deaf->send(net::write_request(net::RulesRequest{version}));
    }
  }
  Crowd crowd(net::read_invite(invites.at("spectate").view()), occasion.spectators);

  first.ask(net::HintRequest{});
  while (times.size() < most && !first.status().is_over) {
    net::Guest& mover = players.at(first.status().deciding().front());
    const std::string move = std::get<net::Hint>(mover.ask(net::HintRequest{})).move;
    auto reached = std::async(std::launch::async, [&crowd] { return crowd.await_status(); });
    const Instant sent = std::chrono::steady_clock::now();
    if (mover.play(mover.status().number.value(), move)) {
      throw std::runtime_error("the host refused its own hint");
    }
    for (auto& [player, guest] : players) {
      while (&guest != &mover && !guest.wait(10s)) {
      }
    }
    const Instant players_told = std::chrono::steady_clock::now();
    const Instant last = std::max(players_told, reached.get());
    times.push_back(std::chrono::duration<double, std::milli>(last - sent).count());
    for (auto& [player, guest] : players) {
      while (guest.wait(0ms)) {
      }
      guest.take_moves();
    }
  }
}

double percentile(std::vector<double> times, std::size_t percent) {
  std::ranges::sort(times);
  return times.at((((times.size() * percent) + 99) / 100) - 1);
}

/// Taking turns gives each the same share of whatever else the machine is doing.
std::vector<std::vector<double>> times_of(const std::vector<Occasion>& occasions) {
  constexpr std::size_t at_a_time = 100;
  std::vector<std::vector<double>> times(occasions.size());
  for (std::size_t goal = at_a_time; goal <= moves_timed; goal += at_a_time) {
    for (std::size_t index = 0; index < occasions.size(); ++index) {
      while (times[index].size() < goal) {
        time_moves(occasions[index], times[index], goal);
      }
    }
  }
  return times;
}

}  // namespace

void measure_spectators(Report& report) {
  constexpr double target = 50;
  Report::heading("From a move's sending until every player and spectator has it");
  const test::Words powerlines{"powerlines", "--set", "players=8"};
  const std::vector<std::vector<double>> times = times_of({{powerlines, 1},
                                                           {powerlines},
                                                           {powerlines, full_house, true},
                                                           {{"elements"}},
                                                           {{"flotsam"}}});
  Report::figure("powerlines for 8, one spectator, 95th percentile", percentile(times[0], 95),
                 "ms");
  Report::figure("with 200 spectators, median", percentile(times[1], 50), "ms");
  report.at_most("with 200 spectators, 95th percentile", percentile(times[1], 95), "ms", target);
  report.at_most("and one who does not read, 95th percentile", percentile(times[2], 95), "ms",
                 target);
  report.within("the median, without and with that one",
                {percentile(times[1], 50), percentile(times[2], 50)}, "ms", 1.25);
  report.at_most("elements with 200, 95th percentile", percentile(times[3], 95), "ms", target);
  report.at_most("flotsam, with secrets, 95th percentile", percentile(times[4], 95), "ms", target);
}

}  // namespace elsewhen::bench
