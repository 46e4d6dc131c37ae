#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "elsewhen/guest.h"
#include "elsewhen/lineup.h"
#include "elsewhen/platform/files.h"

namespace elsewhen::net {

/// What a guest has seen, as a temporary match file. All that reads a match can read it, so the
/// guest can rewind it, and judge their own moves at its tip, without asking the host. Nothing can
/// be played in it: see copy_for_key.
class MatchCopy {
public:
  struct Plan {
    /// The guest's own copy of the game. That or a bundled example is used if it is the host's very
    /// version. Otherwise the host is asked.
    std::optional<std::filesystem::path> game{};
    GameHost host{};
    /// Gives it a seed of its own, from which a bot takes its luck.
    bool is_for_a_bot = false;
  };

  /// Has caught up by the time it returns. The guest must outlive it, and no one else may take the
  /// guest's moves. Throws as a Guest does.
  MatchCopy(Guest& guest, Plan plan);
  MatchCopy(const MatchCopy&) = delete;
  MatchCopy& operator=(const MatchCopy&) = delete;
  ~MatchCopy();

  /// It is removed with this object.
  const std::filesystem::path& file() const { return file_; }
  Moment tip() const { return {played_line, record_.turn, record_.last_tick()}; }
  /// False if the host keeps them. The copy can then be shown, but not judged.
  bool has_rules() const { return has_rules_; }

  /// Commits all up to the guest's status. Returns whether there was anything.
  bool catch_up();

private:
  void add(const SeenMove& seen);
  /// Returns its number.
  std::size_t add_unseen_effect();
  void mark_as_copy();
  void take_a_tick();
  void write(const EntityId& entity, const Key& key, const Value& value, std::size_t effect);
  std::string own_version_of(const std::string& version);
  RuleSource find_rules(const std::string& version);

  Guest* guest_;
  Plan plan_;
  platform::ScratchFolder folder_;
  std::filesystem::path file_;
  std::unique_ptr<History> history_;
  World world_;
  TurnRecord record_;
  std::map<std::string, std::string> versions_;
  bool has_rules_ = true;
};

}  // namespace elsewhen::net
