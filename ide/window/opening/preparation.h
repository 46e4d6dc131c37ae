#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <vector>

#include "elsewhen/map_file.h"
#include "elsewhen/match.h"

#include "ide/problems.h"

#include "known_matches.h"

/// From whatever a user opens to a match file. These may take long, and run off the GUI thread.
/// They throw if they fail.

namespace elsewhen::ide {

class Admission;

/// What a window is to show.
struct Opened {
  KnownMatch match;
  std::vector<Problem> problems{};
  /// A map that has been read, and has no match until a game is chosen for it.
  std::shared_ptr<const MapFile> map{};
  /// To a hosted match, which is shown in the place of `match`. That is the host's file, if any.
  std::shared_ptr<Admission> admission{};
};

/// A match file is taken as it is, and a map is only read. A PGN or an SGF is imported, unless the
/// same record has been before. A game gets a new match; a bundled example is first copied to
/// own_folder(), so that it can be changed.
Opened prepare(const std::filesystem::path& wanted, const std::function<bool()>& should_stop);

/// A new match with all that is sound in a damaged file, or that its moves make again.
Opened recover_match(const std::filesystem::path& damaged,
                     const std::function<bool()>& should_stop);

/// A new match on a map, of a game as prepare() takes it or else of one without rules.
Opened start_on_map(const MapFile& map, const std::optional<std::filesystem::path>& game,
                    const std::function<bool()>& should_stop);

/// A new match of the game in a folder or, without one, of the stored rules.
Opened start_match(const std::optional<std::filesystem::path>& game_folder,
                   const RuleSource& stored, const Match::Start& start,
                   const std::function<bool()>& should_stop);

}  // namespace elsewhen::ide
