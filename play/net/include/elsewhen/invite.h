#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace elsewhen::net {

/// The way into a hosted match, for one seat or for spectators. As text it is a WebSocket address:
/// `ws://HOST:PORT/TOKEN`, or `wss://HOST:PORT/TOKEN#FINGERPRINT`.
struct Invite {
  bool uses_tls = false;
  std::string host{};
  std::uint16_t port = 0;
  std::string token{};
  /// Of the one certificate to trust. Without it, the system's authorities must vouch for the host.
  std::string fingerprint{};

  std::string text() const;
  /// `HOST:PORT`, which unlike the whole is no secret.
  std::string address() const;

  friend bool operator==(const Invite&, const Invite&) = default;
};

/// Takes it as it may be pasted, with spaces, quotes or angle brackets around it. Throws an Error
/// that says which part is wrong.
Invite read_invite(std::string_view text);

/// Whether it has the form of a name, or of an address of either version of IP.
bool is_host_name(std::string_view text);

/// Whether the text starts as an invite does.
bool looks_like_invite(std::string_view text);

}  // namespace elsewhen::net
