#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "hosted_match.h"
#include "message.h"

namespace elsewhen::net {

/// All that guests are sent of a match: each viewer's moves and state, the rules, and the file.
/// Messages are written once and kept: spectators share them, and a guest who returns needs no
/// facade run again.
class Feeds {
public:
  /// The match must outlive it, and lie in `file`.
  Feeds(HostedMatch& match, const std::filesystem::path& file);

  /// All the Effects that a viewer has seen so far.
  const std::vector<Wire::Message>& effects(const EntityId& viewer);
  Wire::Message state(const EntityId& viewer);
  /// Null if the match has no such version.
  Wire::Message rules(const std::string& version);
  /// Of the file as it was at the first call.
  FilePart file_part(std::size_t from);

private:
  struct Feed {
    Feed(Match& match, const EntityId& viewer) : onlooker(match, played_line, viewer) {}

    Onlooker onlooker;
    std::optional<Moment> fed_to{};
    std::vector<Wire::Message> effects{};
    Wire::Message state{};  ///< Null until it is asked for.
  };

  Feed& up_to_date(const EntityId& viewer);

  HostedMatch* match_;
  std::filesystem::path file_;
  std::map<EntityId, Feed> feeds_;
  std::map<std::string, Wire::Message> rules_;
  std::string whole_file_;
  Hash hash_of_file_ = 0;
};

}  // namespace elsewhen::net
