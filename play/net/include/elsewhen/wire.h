#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "elsewhen/certificate.h"
#include "elsewhen/invite.h"
#include "elsewhen/moment.h"

namespace elsewhen::net {

using LinkId = Ordinal<struct LinkMeaning>;

struct WireEvent {
  enum class Kind : std::uint8_t {
    opened,     ///< For a link that was accepted, the text is the path that it asked for.
    message,    ///< The text is the whole of it.
    binary,     ///< A message that is not text.
    oversized,  ///< Nothing more is read from that link.
    closed,     ///< The text says why. It is a link's last event.
    untrusted,  ///< As `closed`, because of the other side's certificate. Nothing was sent.
  };

  Kind kind = Kind::closed;
  LinkId link{};
  std::string text{};
};

/// WebSocket connections, served by a thread of their own: no call here waits for the network.
/// A link on which the other side has not answered a ping for twenty seconds is closed.
///
/// An accepted link gives its next message only once the last has been dealt with, which is when
/// next() is called again, and once most of what was sent to it has gone out. So neither a flood
/// nor a peer that does not read can pile anything up.
class Wire {
public:
  /// Shared, so that many links can send one without a copy each.
  using Message = std::shared_ptr<const std::string>;

  static constexpr std::size_t largest_accepted = std::size_t{64} << 10U;
  static constexpr std::size_t largest_from_host = std::size_t{1} << 30U;

  Wire();
  Wire(const Wire&) = delete;
  Wire& operator=(const Wire&) = delete;
  /// Gives the links up to a second to send what they hold.
  ~Wire();

  /// Returns the port, which with 0 is a free one. Throws an Error if it cannot be had.
  std::uint16_t listen(const std::string& address, std::uint16_t port,
                       const std::optional<Certificate>& certificate);
  LinkId connect(const Invite& invite);

  /// These two do nothing to a link that has closed. close() first sends what is waiting.
  void send(LinkId link, Message message);
  void close(LinkId link);

  /// None if nothing happens for that long, or wake() is called.
  std::optional<WireEvent> next(std::chrono::milliseconds patience);
  /// Any thread may call it.
  void wake();

private:
  class Hub;
  class Link;

  std::unique_ptr<Hub> hub_;
};

}  // namespace elsewhen::net
