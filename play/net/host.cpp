#include "elsewhen/host.h"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "elsewhen/error.h"
#include "elsewhen/viewpoint.h"

#include "host_setup.h"
#include "hosted_table.h"
#include "reception.h"

namespace elsewhen::net {
namespace {

using namespace std::chrono_literals;

/// How often the clocks are looked at.
constexpr auto heartbeat = 50ms;
/// A guest who was cut off just before the end must still learn of it. They try once a second.
constexpr auto time_for_a_player = 10s;
constexpr auto time_for_a_spectator = 3s;
/// For guests who stay on after the end, and download nothing.
constexpr auto time_to_leave = 10s;

HostKeys keys_for(const std::filesystem::path& file, HostedMatch& match,
                  const HostSettings& settings) {
  const std::string identity = match.identity();
  HostKeys keys = read_keys(keys_file(file), identity).value_or(HostKeys{.match = identity});
  keys.adopt(settings);
  return keys;
}

}  // namespace

/// Answers the guests, and tells them what happens at the table.
class Host::Service {
public:
  Service(const std::filesystem::path& file, const HostSettings& settings, Hosting hosting)
      : keys_file_(std::filesystem::absolute(keys_file(file))),
        hosting_(std::move(hosting)),
        match_(file, hosting_.seating.host),
        keys_(keys_for(file, match_, settings)),
        reception_(keys_),
        table_(file, match_, open(settings), keys_, hosting_,
               [this] { reception_.wire().wake(); }) {
    write_keys(keys_file_, keys_);
  }

  const Invitations& invitations() const { return invitations_; }

  bool serve() {
    try {
      while (!should_stop() && !has_everyone_left()) {
        step();
      }
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::stopped) {
        break_up(error);
        throw;
      }
    }
    if (ended_ && !should_stop()) {
      std::error_code ignored;
      std::filesystem::remove(keys_file_, ignored);
    }
    return ended_.has_value();
  }

private:
  Lineup open(const HostSettings& settings) {
    Lineup lineup = seat_bots(match_, keys_);
    invitations_ = open_doors(reception_.wire(), keys_, lineup, settings.port);
    if (invitations_.is_resumed) {
      for (const auto& [viewer, token] : keys_.tokens) {
        expect_back(viewer);
      }
    }
    return lineup;
  }

  void expect_back(const EntityId& viewer) {
    const Instant now = std::chrono::steady_clock::now();
    std::erase_if(expected_, [now](const auto& entry) { return entry.second < now; });
    expected_.emplace(viewer,
                      now + (viewer == spectator ? time_for_a_spectator : time_for_a_player));
  }

  bool should_stop() const {
    const std::function<bool()>& asked = hosting_.seating.host.should_stop;
    return asked && asked();
  }

  void step() {
    const bool is_busy = table_.attend();
    publish();
    if (const std::optional<Reception::Call> call = reception_.next(is_busy ? 0ms : heartbeat)) {
      std::visit([&](const auto& request) { answer(*call->visitor, request); }, call->request);
    }
    for (const auto& [viewer, said_bye] : reception_.departures()) {
      if (viewer != spectator) {
        table_.leave(viewer);
      }
      if (!said_bye) {
        expect_back(viewer);
      }
    }
    publish();
  }

  bool has_everyone_left() {
    const Instant now = std::chrono::steady_clock::now();
    const Seconds linger(keys_.linger);
    if (!ended_ || now - *ended_ < linger) {
      return false;
    }
    const bool is_deserted =
        reception_.visitors().empty() &&
        std::ranges::all_of(expected_, [now](const auto& entry) { return entry.second < now; });
    return is_deserted ||
           (now - *ended_ > linger + time_to_leave && now - last_download_ > time_to_leave);
  }

  /// A host whose disk failed may be back, so then the guests are left to wait.
  void break_up(const Error& error) {
    while (error.kind() != ErrorKind::storage && !reception_.visitors().empty()) {
      reception_.turn_away(reception_.visitors().begin()->first,
                           {refusals::broken, "the game failed at the host, and cannot go on"});
    }
  }

  void send(const Visitor& visitor, Wire::Message message) {
    reception_.wire().send(visitor.link, std::move(message));
  }

  void reply(const Visitor& visitor, const Notice& notice) { send(visitor, message_of(notice)); }

  Wire::Message status_for(const EntityId& viewer) {
    Status status = table_.status_for(viewer);
    status.seen = match_.feed(viewer).size();
    return message_of(status);
  }

  void bring_up_to_date(Visitor& visitor, const Wire::Message& status) {
    for (const auto& feed = match_.feed(visitor.viewer); visitor.seen < feed.size();
         ++visitor.seen) {
      send(visitor, feed[visitor.seen]);
    }
    send(visitor, status);
  }

  void publish() {
    if (!table_.has_news()) {
      return;
    }
    if (match_.is_over() && !ended_) {
      table_.close();
      if (hosting_.finished) {
        hosting_.finished(match_.match());
      }
      ended_ = std::chrono::steady_clock::now();
    }
    std::map<EntityId, Wire::Message> statuses;
    for (auto& [link, visitor] : reception_.visitors()) {
      if (visitor.has_greeted) {
        Wire::Message& status = statuses[visitor.viewer];
        status = status ? status : status_for(visitor.viewer);
        bring_up_to_date(visitor, status);
      }
    }
    // Or the first to come late would hold everyone up, while all the match is gone through for
    // them.
    for (const auto& [viewer, token] : keys_.tokens) {
      match_.feed(viewer);
    }
  }

  void answer(Visitor& visitor, const Hello& hello) {
    const bool is_player = visitor.viewer != spectator;
    std::string name;
    try {
      name = hello.name.empty() ? "" : profile_name(hello.name);
    } catch (const Error& error) {
      reply(visitor, Refusal{refusals::malformed, error.cause()});
      return;
    }
    if (hello.seen > match_.feed(visitor.viewer).size()) {
      reply(visitor, Refusal{refusals::malformed, "the match has fewer moves than you have seen"});
      return;
    }
    if (const auto awaited = expected_.find(visitor.viewer);
        awaited != expected_.end() && (is_player || hello.seen > 0)) {
      expected_.erase(awaited);
    }
    visitor.has_greeted = true;
    visitor.seen = hello.seen;
    reply(visitor, Welcome{.game = match_.rules()->source().name,
                           .player = is_player ? std::optional(visitor.viewer) : std::nullopt});
    if (is_player) {
      table_.arrive(visitor.viewer, name);
    } else {
      bring_up_to_date(visitor, status_for(spectator));
    }
  }

  /// Refuses, unless the visitor may decide now.
  bool may_decide(const Visitor& visitor) {
    std::vector<std::string> deciding;
    for (const EntityId& player : match_.deciding()) {
      if (player == visitor.viewer) {
        return true;
      }
      deciding.push_back(player.str());
    }
    if (visitor.viewer == spectator) {
      reply(visitor, Refusal{refusals::seat, "a spectator has no moves"});
    } else {
      reply(visitor,
            Refusal{refusals::turn, deciding.empty() ? "the match has finished"
                                                     : "it is the move of " + listing(deciding)});
    }
    return false;
  }

  void answer(Visitor& visitor, const MoveRequest& request) {
    const EntityId& player = visitor.viewer;
    const std::int64_t due = match_.next_number(player);
    if (player != spectator && !request.player.empty() && request.player != player.view()) {
      reply(visitor,
            Refusal{refusals::seat,
                    fmt::format("your invite is for {}, and for no other seat", player.view())});
    } else if (request.number > 0 && request.number < due) {
      reply(visitor, Refusal{refusals::repeated,
                             fmt::format("your move {} has been made already", request.number)});
    } else if (!may_decide(visitor)) {
      return;
    } else if (request.number != due) {
      reply(visitor, Refusal{refusals::turn, fmt::format("your next move has the number {}", due)});
    } else if (const std::optional<Refusal> refusal = table_.play(player, request.move)) {
      reply(visitor, *refusal);
    } else {
      Reception::restore_allowance(visitor);
      publish();
      reply(visitor, Accepted{due});
    }
  }

  void consult_rules(const Visitor& visitor, const std::function<Notice()>& question) {
    try {
      if (may_decide(visitor)) {
        reply(visitor, question());
      }
    } catch (const Error& error) {
      reply(visitor, table_.refusal_for(error, visitor.viewer));
    }
  }

  void answer(const Visitor& visitor, const ListRequest& request) {
    consult_rules(visitor, [&] { return match_.list(visitor.viewer, request.after); });
  }

  void answer(const Visitor& visitor, const HintRequest& /*request*/) {
    consult_rules(visitor, [&] { return Hint{match_.random_move(visitor.viewer)}; });
  }

  void answer(const Visitor& visitor, const StateRequest& /*request*/) {
    send(visitor, match_.state(visitor.viewer));
  }

  void answer(const Visitor& visitor, const RulesRequest& request) {
    if (keys_.keeps_rules && !ended_) {
      reply(visitor, Refusal{refusals::withheld, "this host keeps the rules until the end"});
    } else if (Wire::Message rules = match_.rules_of(request.version)) {
      send(visitor, std::move(rules));
    } else {
      reply(visitor, Refusal{refusals::malformed, "the match has no rules of that version"});
    }
  }

  void answer(Visitor& visitor, const FileRequest& request) {
    if (!ended_) {
      reply(visitor,
            Refusal{refusals::withheld, "the file can be had once the match has finished"});
      return;
    }
    const FilePart part = match_.file_part(request.from);
    reply(visitor, part);
    // Only a download that gets on keeps the host, or anyone could keep it for ever.
    if (part.from + part.bytes.size() > visitor.downloaded) {
      visitor.downloaded = part.from + part.bytes.size();
      Reception::restore_allowance(visitor);
      last_download_ = std::chrono::steady_clock::now();
    }
  }

  void answer(const Visitor& /*visitor*/, const Bye& /*seen to at the door*/) {}

  std::filesystem::path keys_file_;
  Hosting hosting_;
  HostedMatch match_;
  HostKeys keys_;
  Reception reception_;
  Invitations invitations_;
  /// Those who were cut off, and until when to wait for them.
  std::multimap<EntityId, Instant> expected_;
  Instant last_download_{};
  std::optional<Instant> ended_;
  HostedTable table_;
};

Host::Host(const std::filesystem::path& file, const HostSettings& settings, Hosting hosting)
    : service_(std::make_unique<Service>(file, settings, std::move(hosting))) {}

Host::~Host() = default;

const Invitations& Host::invitations() const {
  return service_->invitations();
}

bool Host::serve() {
  return service_->serve();
}

}  // namespace elsewhen::net
