#pragma once

#include "elsewhen/host.h"
#include "elsewhen/wire.h"

#include "host_keys.h"
#include "hosted_match.h"

/// What a host does once, before it serves.

namespace elsewhen::net {

/// Those with which the match was last hosted, if it was, with the settings taken over.
HostKeys keys_for(const std::filesystem::path& file, HostedMatch& match,
                  const HostSettings& settings);

/// Puts the bots into the seats that are theirs, by the keys or else by the game. Throws an Error
/// for a name that is no player's or no bot's.
Lineup seat_bots(HostedMatch& match, const HostKeys& keys);

/// Makes the tokens that are missing, listens, and puts the port into the keys.
Invitations listen_and_invite(Wire& wire, HostKeys& keys, const Lineup& lineup,
                              const std::optional<std::uint16_t>& port);

}  // namespace elsewhen::net
