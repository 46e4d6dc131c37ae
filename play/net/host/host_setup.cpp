#include "host_setup.h"

#include <fmt/core.h>

#include "elsewhen/error.h"
#include "elsewhen/platform/process.h"
#include "elsewhen/players.h"
#include "elsewhen/random_bytes.h"
#include "elsewhen/viewpoint.h"

namespace elsewhen::net {
namespace {

void require_bot(const std::string& name, const RuleSource& game) {
  if (name != adaptive_bot) {
    player_named(name);
    require_scripts({name}, game);
  }
}

std::uint16_t listen(Wire& wire, const HostKeys& keys, const std::optional<std::uint16_t>& port) {
  if (port.value_or(0) != 0) {
    return wire.listen(keys.listen, *port, keys.certificate);
  }
  if (keys.port != 0 && !port) {
    return wire.listen(keys.listen, keys.port, keys.certificate);  // The invites lead there.
  }
  try {
    return wire.listen(keys.listen, port ? keys.port : usual_port, keys.certificate);
  } catch (const Error&) {
    return wire.listen(keys.listen, 0, keys.certificate);
  }
}

bool is_any_address(const std::string& address) {
  return address == "0.0.0.0" || address == "::";
}

std::string name_for_guests(const HostKeys& keys) {
  if (!keys.address.empty()) {
    return keys.address;
  }
  if (!is_any_address(keys.listen)) {
    return keys.listen;
  }
  return platform::machine_name();
}

bool is_loopback(const std::string& address) {
  return address == "localhost" || address == "::1" || address.starts_with("127.");
}

}  // namespace

void require_seats(std::size_t players) {
  if (players == 0 || players > most_seats) {
    throw Error(ErrorKind::bad_request,
                fmt::format("a host seats 1 to {} players, and this match has {}", most_seats,
                            players == 0 ? "none" : std::to_string(players)));
  }
}

HostKeys keys_for(const std::filesystem::path& file, HostedMatch& match,
                  const HostSettings& settings) {
  const std::string identity = match.identity();
  HostKeys keys = read_keys(keys_file(file), identity).value_or(HostKeys{.match = identity});
  // A seat that has since been given to a person is no longer its bot's.
  for (const Lineup::Entrant& entrant : lineup_of(match.match().history()).entrants) {
    if (entrant.bot.empty() && !entrant.name.empty()) {
      keys.bots.erase(entrant.player);
    }
  }
  keys.adopt(settings);
  return keys;
}

Lineup seat_bots(HostedMatch& match, const HostKeys& keys) {
  Lineup lineup = lineup_of(match.match().history());
  lineup.is_hosted = true;
  require_seats(lineup.entrants.size());
  const std::shared_ptr<const Rulebook> rules = match.rules();
  require_bot(keys.stand_in, rules->source());
  for (const auto& [player, bot] : keys.bots) {
    require_bot(bot, rules->source());
    Lineup::Entrant& entrant = lineup.of(player);
    const bool has_found_its_strength =
        bot == adaptive_bot && entrant.name == bot && !entrant.bot.empty();
    if (!has_found_its_strength) {
      // A script's folder is no guest's business.
      const std::string name = std::filesystem::path(bot).filename();
      entrant = {player, name, rules->source().files.contains(bot) ? bot : name};
    }
  }
  const World& world = match.match().world_at(match.tip());
  for (Lineup::Entrant& entrant : lineup.entrants) {
    if (const Value& bot = world.get(entrant.player, bot_key);
        bot.is(ValueType::text) && entrant.name.empty()) {
      entrant.name = entrant.bot = bot.view();
    }
  }
  return lineup;
}

Invitations listen_and_invite(Wire& wire, HostKeys& keys, const Lineup& lineup,
                              const std::optional<std::uint16_t>& port) {
  Invitations invitations{.own_address = is_any_address(keys.listen) ? "localhost" : keys.listen,
                          .is_resumed = !keys.tokens.empty(),
                          .is_exposed = !keys.certificate && !is_loopback(keys.listen)};
  const std::string fingerprint = keys.certificate ? keys.certificate->fingerprint() : "";
  const std::string host = name_for_guests(keys);
  if (!is_host_name(host)) {
    throw Error(ErrorKind::bad_request, fmt::format("'{}' is no machine's name or address", host),
                {.advice = "Give it without a scheme, a port or brackets."});
  }
  keys.port = listen(wire, keys, port);
  const auto invite = [&](const EntityId& viewer) {
    const std::string& token = keys.tokens.try_emplace(viewer, random_token()).first->second;
    return Invite{keys.certificate.has_value(), host, keys.port, token, fingerprint};
  };
  for (const auto& [player, name, bot] : lineup.entrants) {
    if (bot.empty()) {
      invitations.seats.push_back({player, invite(player)});
    } else {
      keys.tokens.erase(player);
      invitations.seats.push_back({player, std::nullopt, name});
    }
  }
  invitations.spectate = invite(spectator);
  return invitations;
}

}  // namespace elsewhen::net
