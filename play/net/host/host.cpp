#include "elsewhen/host.h"

#include <map>

#include <fmt/core.h>

#include "elsewhen/error.h"
#include "elsewhen/viewpoint.h"

#include "closing_time.h"
#include "feeds.h"
#include "host_setup.h"
#include "hosted_table.h"
#include "reception.h"

namespace elsewhen::net {
namespace {

using namespace std::chrono_literals;

/// How often the clocks are looked at.
constexpr auto heartbeat = 50ms;

}  // namespace

/// Answers the guests, and tells them what happens at the table.
class Host::Service {
public:
  Service(const std::filesystem::path& file, const HostSettings& settings, Hosting hosting)
      : keys_file_(std::filesystem::absolute(keys_file(file))),
        hosting_(std::move(hosting)),
        match_(file, hosting_.seating.host),
        keys_(keys_for(file, match_, settings)),
        feeds_(match_, file),
        reception_(keys_),
        closing_time_(Seconds(keys_.linger)),
        table_(file, match_, open(settings), keys_, hosting_,
               [this] { reception_.wire().wake(); }) {
    write_keys(keys_file_, keys_);
  }

  const Invitations& invitations() const { return invitations_; }

  bool serve() {
    try {
      while (!should_stop() &&
             !closing_time_.has_come(!reception_.visitors().empty(), time_now())) {
        step();
      }
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::stopped) {
        break_up(error);
        throw;
      }
    }
    if (closing_time_.has_match_ended() && !should_stop()) {
      std::error_code ignored;
      std::filesystem::remove(keys_file_, ignored);
    }
    return closing_time_.has_match_ended();
  }

private:
  Lineup open(const HostSettings& settings) {
    Lineup lineup = seat_bots(match_, keys_);
    invitations_ = listen_and_invite(reception_.wire(), keys_, lineup, settings.port);
    if (invitations_.is_resumed) {
      for (const auto& [viewer, token] : keys_.tokens) {
        closing_time_.expect_back(viewer, time_now());
      }
    }
    return lineup;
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
    for (const auto& [viewer, parting] : reception_.take_departures()) {
      if (viewer != spectator) {
        table_.leave(viewer);
      }
      if (parting == Reception::Parting::cut_off) {
        closing_time_.expect_back(viewer, time_now());
      }
    }
    publish();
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
    status.seen = feeds_.effects(viewer).size();
    return message_of(status);
  }

  void bring_up_to_date(Visitor& visitor, const Wire::Message& status) {
    for (const auto& feed = feeds_.effects(visitor.viewer); visitor.seen < feed.size();
         ++visitor.seen) {
      send(visitor, feed[visitor.seen]);
    }
    send(visitor, status);
  }

  void publish() {
    if (!table_.take_news()) {
      return;
    }
    if (match_.is_over() && !closing_time_.has_match_ended()) {
      table_.close();
      if (hosting_.finished) {
        hosting_.finished(match_.match());
      }
      closing_time_.end_match(time_now());
    }
    std::map<EntityId, Wire::Message> statuses;
    for (auto& [link, visitor] : reception_.visitors()) {
      if (visitor.has_greeted) {
        Wire::Message& status = statuses[visitor.viewer];
        if (!status) {
          status = status_for(visitor.viewer);
        }
        bring_up_to_date(visitor, status);
      }
    }
    // The feeds of the absent grow too. Otherwise the first to come late would hold everyone up,
    // while all the match is gone through for them.
    for (const auto& [viewer, token] : keys_.tokens) {
      feeds_.effects(viewer);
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
    if (hello.seen > feeds_.effects(visitor.viewer).size()) {
      reply(visitor, Refusal{refusals::malformed, "the match has fewer moves than you have seen"});
      return;
    }
    if (is_player || hello.seen > 0) {
      closing_time_.welcome_back(visitor.viewer);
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

  /// None if the viewer may decide now.
  std::optional<Refusal> refuse_to_decide(const EntityId& viewer) const {
    if (match_.is_deciding(viewer)) {
      return std::nullopt;
    }
    if (viewer == spectator) {
      return Refusal{refusals::seat, "a spectator has no moves"};
    }
    if (match_.is_over()) {
      return Refusal{refusals::turn, "the match has finished"};
    }
    std::vector<std::string> names;
    for (const EntityId& player : match_.deciding()) {
      names.push_back(player.str());
    }
    return Refusal{refusals::turn, "it is the move of " + listing(names)};
  }

  /// Returns why the move was not made, if it was not.
  std::optional<Refusal> play(const EntityId& player, const MoveRequest& request) {
    const std::int64_t due = match_.next_number(player);
    if (player != spectator && !request.player.empty() && request.player != player.view()) {
      return Refusal{refusals::seat,
                     fmt::format("your invite is for {}, and for no other seat", player.view())};
    }
    if (request.number > 0 && request.number < due) {
      return Refusal{refusals::repeated,
                     fmt::format("your move {} has been made already", request.number)};
    }
    if (std::optional<Refusal> refusal = refuse_to_decide(player)) {
      return refusal;
    }
    if (request.number != due) {
      return Refusal{refusals::turn, fmt::format("your next move has the number {}", due)};
    }
    return table_.play(player, request.move);
  }

  void answer(Visitor& visitor, const MoveRequest& request) {
    if (const std::optional<Refusal> refusal = play(visitor.viewer, request)) {
      reply(visitor, *refusal);
      return;
    }
    Reception::restore_allowance(visitor);
    publish();
    reply(visitor, Accepted{request.number});
  }

  void consult_rules(const Visitor& visitor, const std::function<Notice()>& question) {
    if (const std::optional<Refusal> refusal = refuse_to_decide(visitor.viewer)) {
      reply(visitor, *refusal);
      return;
    }
    try {
      reply(visitor, question());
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
    send(visitor, feeds_.state(visitor.viewer));
  }

  void answer(const Visitor& visitor, const RulesRequest& request) {
    if (keys_.keeps_rules && !closing_time_.has_match_ended()) {
      reply(visitor, Refusal{refusals::withheld, "this host keeps the rules until the end"});
    } else if (Wire::Message rules = feeds_.rules(request.version)) {
      send(visitor, std::move(rules));
    } else {
      reply(visitor, Refusal{refusals::malformed, "the match has no rules of that version"});
    }
  }

  void answer(Visitor& visitor, const FileRequest& request) {
    if (!closing_time_.has_match_ended()) {
      reply(visitor,
            Refusal{refusals::withheld, "the file can be had once the match has finished"});
      return;
    }
    const FilePart part = feeds_.file_part(request.from);
    reply(visitor, part);
    // Only a download that gets on keeps the host, or anyone could keep it for ever.
    if (part.from + part.bytes.size() > visitor.downloaded) {
      visitor.downloaded = part.from + part.bytes.size();
      Reception::restore_allowance(visitor);
      closing_time_.note_download(time_now());
    }
  }

  /// Reception never passes one on.
  void answer(const Visitor& /*visitor*/, const Bye& /*request*/) {}

  std::filesystem::path keys_file_;
  Hosting hosting_;
  HostedMatch match_;
  HostKeys keys_;
  Feeds feeds_;
  Reception reception_;
  ClosingTime closing_time_;
  Invitations invitations_;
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
