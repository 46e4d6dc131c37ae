#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "elsewhen/certificate.h"
#include "elsewhen/invite.h"
#include "elsewhen/lineup.h"
#include "elsewhen/seating.h"

/// Hosting a match for guests on other machines: see `docs/hosting.md`.

namespace elsewhen::net {

inline constexpr std::size_t most_seats = 8;
inline constexpr std::uint16_t usual_port = 7341;

/// What is left out stays as it was when the file was last hosted, or else has its default.
struct HostSettings {
  std::optional<std::string> listen{};   ///< By default loopback.
  std::optional<std::string> address{};  ///< What the invites call this machine.
  std::optional<std::uint16_t> port{};   ///< With 0, the last one if it is free, or else any.
  bool uses_tls = false;
  std::optional<Certificate> certificate{};  ///< Implies TLS. Without it, the host makes one.
  std::optional<std::int64_t> clock{};       ///< Seconds a turn, or 0 for none.
  /// After how many seconds an empty seat goes to a bot, or 0 for never.
  std::optional<std::int64_t> bot_after{};
  std::optional<std::string> stand_in{};   ///< That bot.
  std::map<EntityId, std::string> bots{};  ///< Those that have seats of their own.
  bool keeps_rules = false;                ///< Whether guests get no code until the end.
  std::optional<std::int64_t> linger{};    ///< Seconds to stay after the end, for latecomers.
};

/// What the program that hosts brings. But for `seating`, all is called by the thread that serves,
/// and may be empty.
struct Hosting {
  /// Its host's `should_stop` ends serve(), and may be asked on any thread.
  Seating seating{};
  /// Takes a line about who has come or gone, or what has failed.
  std::function<void(std::string_view line)> tell{};
  /// The name of the bot that adaptive_bot stands for. Without it, that is `level:2`.
  std::function<std::string(const std::string& game, const Lineup&)> adapt{};
  /// Called once the match has a result, and its lineup is final.
  std::function<void(Match&)> finished{};
};

/// What a host gives out. The invites are secrets.
struct Invitations {
  struct Seat {
    EntityId player;
    std::optional<Invite> invite{};  ///< None for a seat that is a bot's own.
    std::string bot{};
  };

  std::vector<Seat> seats{};
  Invite spectate{};
  std::string own_address{};  ///< By which this machine itself reaches the host.
  bool is_resumed = false;    ///< Whether these tokens were given out before.
  /// Whether other machines can reach the host, and do so without TLS.
  bool is_exposed = false;
};

/// Throws an Error unless a host can seat that many.
void require_seats(std::size_t players);

/// The file in which a host keeps its invites and settings until the match has ended. Only its
/// owner can read it.
std::filesystem::path keys_file(const std::filesystem::path& match_file);

/// Plays the played_line of a match file with those who connect. It is the file's writer for as
/// long as it lives, and tells nobody of a move before that is on disk.
class Host {
public:
  /// Listens at once. Throws an Error if it cannot, or the match is none to host.
  Host(const std::filesystem::path& file, const HostSettings& settings, Hosting hosting);
  Host(const Host&) = delete;
  Host& operator=(const Host&) = delete;
  ~Host();

  const Invitations& invitations() const;

  /// Returns true once the match has finished and the guests have left, and false if it is stopped
  /// before the end. Throws an Error if the file or the game's own phase fails. Another host can
  /// take the file up after either.
  bool serve();

private:
  class Service;

  std::unique_ptr<Service> service_;
};

}  // namespace elsewhen::net
