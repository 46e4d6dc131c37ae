#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "elsewhen/protocol.h"
#include "elsewhen/wire.h"

#include "host_keys.h"
#include "instant.h"

namespace elsewhen::net {

/// A connection with a good invite.
struct Visitor {
  LinkId link;
  EntityId viewer;  ///< A player, or `spectator`.
  Instant came{};
  bool has_greeted = false;
  std::size_t seen = 0;  ///< How many Effects it has been sent, or came with.
  std::size_t downloaded = 0;
  /// What its requests may still cost. It grows back with time.
  double allowance = 0;
  Instant allowed_at{};
};

/// The host's door. It checks invites, reads messages and stops floods, so that all which it passes
/// on is a well-formed request from someone who may make one.
class Reception {
public:
  struct Call {
    Visitor* visitor;  ///< Valid until the next call of next().
    Request request;
  };

  enum class Parting : std::uint8_t { said_bye, cut_off };

  /// One who had greeted, and has gone.
  struct Departure {
    EntityId viewer;
    Parting parting = Parting::cut_off;
  };

  /// The keys must outlive it.
  explicit Reception(const HostKeys& keys) : keys_(&keys) {}

  Wire& wire() { return wire_; }
  std::map<LinkId, Visitor>& visitors() { return visitors_; }

  /// None if there is no request to pass on within that time.
  std::optional<Call> next(std::chrono::milliseconds patience);
  /// Since the last time that this was asked.
  std::vector<Departure> take_departures() { return std::exchange(departures_, {}); }

  /// For a request that did the match some good, such as a move.
  static void restore_allowance(Visitor& visitor);
  /// Sends the refusal, and closes the connection.
  void turn_away(LinkId link, const Refusal& refusal);

private:
  void admit(LinkId link, std::string_view path, Instant now);
  std::optional<Request> read(Visitor& visitor, const WireEvent& event, Instant now);
  void forget(LinkId link, Parting parting);
  void turn_away_the_silent(Instant now);

  const HostKeys* keys_;
  Wire wire_;
  std::map<LinkId, Visitor> visitors_;
  std::vector<Departure> departures_;
};

}  // namespace elsewhen::net
