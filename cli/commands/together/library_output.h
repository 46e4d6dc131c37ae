#pragma once

#include <cstddef>
#include <vector>

#include "elsewhen/library_file.h"

#include "console/console.h"

/// What a library holds, as text and as JSON.

namespace elsewhen::cli {

/// One for each game. The profiles come as LibraryFile::profiles() gives them.
void print_leaderboards(const std::vector<Profile>& profiles, Console& console);
void print_profile(const Profile& profile, Console& console);
/// The `most` last ones, newest first.
void print_matches(const std::vector<PlayedMatch>& matches, std::size_t most, Console& console);

Json::Fields match_fields(const PlayedMatch& match);
Json profile_json(const Profile& profile);

}  // namespace elsewhen::cli
