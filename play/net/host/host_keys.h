#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "elsewhen/host.h"

namespace elsewhen::net {

inline constexpr std::string_view usual_stand_in = "level:2";

/// A host's secrets and settings, which outlast its process in keys_file().
struct HostKeys {
  std::string match{};  ///< Tells a file's match from one that has since taken its place.
  std::map<EntityId, std::string> tokens{};  ///< By player, and one for `spectator`.
  std::string listen = "127.0.0.1";
  std::string address{};
  std::uint16_t port = 0;
  std::optional<Certificate> certificate{};
  std::optional<std::int64_t> clock{};
  std::int64_t bot_after = 300;
  std::string stand_in = std::string(usual_stand_in);
  std::map<EntityId, std::string> bots{};
  bool keeps_rules = false;
  std::int64_t linger = 0;

  /// Takes over all that is set, but for the port.
  void adopt(const HostSettings& settings);
  /// Whose token it is. The time that this takes tells nothing of them.
  std::optional<EntityId> holder_of(std::string_view token) const;
};

/// None if there is no such file, or it is of another match.
std::optional<HostKeys> read_keys(const std::filesystem::path& file, const std::string& match);
/// All of it is on disk when this returns, or else the file is as it was.
void write_keys(const std::filesystem::path& file, const HostKeys& keys);

}  // namespace elsewhen::net
