#pragma once

#include <string>

namespace elsewhen::net {

/// What a host shows over TLS. Both parts are PEM.
struct Certificate {
  std::string chain{};  ///< The host's own comes first.
  std::string key{};

  /// The SHA-256 of the host's own, in hexadecimal. Throws an Error if the chain holds none.
  std::string fingerprint() const;
};

/// A new one that signs itself. Guests trust it by the fingerprint in their invites.
Certificate make_certificate();

}  // namespace elsewhen::net
