#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "elsewhen/library_file.h"
#include "elsewhen/lineup.h"

/// Profiles and match history: see `docs/profiles.md`. LibraryFile reads what these calls write.
/// No call keeps the library open, and writers in several processes wait for each other.

namespace elsewhen {

/// What everyone starts with.
inline constexpr double first_rating = 1000;

/// `$ELSEWHEN_LIBRARY`, or else `elsewhen/library.db` in the user's folder for data.
std::filesystem::path usual_library();
/// `$ELSEWHEN_NAME`, or else the name that the user logged in with. It may be empty.
std::string usual_name();
/// A path beside the library that nothing has yet, for a downloaded match of that game.
std::filesystem::path new_library_match(const std::filesystem::path& library,
                                        const std::string& game);

/// What adding a match came to.
struct LibraryEntry {
  struct Earned {
    std::string name;
    Goal goal;
  };

  PlayedMatch match;  ///< With its number and ratings.
  bool is_new = false;
  std::string why_unrated{};  ///< Empty if it is rated.
  std::vector<Earned> earned{};
};

/// Adds a finished branch by the match's lineup, and rates its game's matches anew. If the library
/// has it already, it only learns the file, where the one that it knew has gone. Without a time, it
/// is now. Throws an Error if the branch has not finished, or the match has no lineup.
LibraryEntry add_to_library(const std::filesystem::path& library, Match& match,
                            const std::filesystem::path& file, BranchId branch = played_line,
                            std::optional<std::filesystem::file_time_type> time = std::nullopt);

/// The ratings become what they would have been without it. The match's file stays. Throws an Error
/// if no match has that number.
void remove_from_library(const std::filesystem::path& library, std::int64_t number);

/// Whether its file is where it was, and no other match has taken its place.
bool is_in_place(const PlayedMatch& match);

/// Whether add_to_library() would take it.
bool is_for_the_library(Match& match, BranchId branch);

/// What adaptive_bot stands for: `rating:N`, at the mean rating of the lineup's people.
std::string adapted_bot(const std::filesystem::path& library, const std::string& game,
                        const Lineup& lineup);

/// An entrant by a name that a user gave: a bot if it is the name of one, and else a person. An
/// empty name leaves the seat open. Throws an Error unless profile_name() takes it.
Lineup::Entrant entrant_named(const EntityId& player, const std::string& name);

/// "ada, bob", with a seat's own name where it has no other.
std::string players_words(const PlayedMatch& match);
/// "ada wins", "ada and bob win", "draw" or "lost".
std::string result_words(const PlayedMatch& match);
/// Lines for people: its number, the ratings that it changed, and each achievement.
std::vector<std::string> news_of(const LibraryEntry& entry);

}  // namespace elsewhen
