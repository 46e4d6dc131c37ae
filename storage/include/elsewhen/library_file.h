#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "elsewhen/match_file.h"

/// The file behind profiles and match history. `docs/profiles.md` gives its views.

namespace elsewhen {

namespace storage {
class OpenFile;
}

struct PlayedSeat {
  enum class Outcome : std::uint8_t { win, draw, loss };

  std::string player{};
  std::string name{};  ///< Empty if the seat is no profile's.
  bool is_bot = false;
  std::string team{};
  std::int64_t rank = 0;
  double score = 0;
  Outcome outcome = Outcome::loss;
  std::optional<double> fixed_rating{};   ///< Of a bot whose strength is known.
  std::optional<double> rating_before{};  ///< These two are set in a rated match.
  std::optional<double> rating_after{};
  std::map<std::string, double> figures{};  ///< They are written, but read only as sums.

  friend bool operator==(const PlayedSeat&, const PlayedSeat&) = default;
};

/// "win", "draw" or "loss".
std::string_view outcome_name(PlayedSeat::Outcome outcome);

struct PlayedMatch {
  std::int64_t number = 0;  ///< Given by the library, and never given again.
  std::string identity{};   ///< The same for every copy of the match.
  std::string game{};
  std::filesystem::path file{};
  std::string branch{};
  std::string played_at{};  ///< As in `2026-03-14T09:26:53Z`.
  std::string result{};     ///< The winning player or team, or `draw`.
  std::int64_t turns = 0;
  bool is_rated = false;
  bool is_hosted = false;
  std::vector<PlayedSeat> seats{};
};

/// An achievement that a game declares.
struct Goal {
  std::string name{};
  std::string description{};
  std::string figure{};
  double at_least = 1;
  bool in_one_match = false;
};

/// One name's record in one game.
struct Profile {
  struct Sum {
    std::string figure;
    double total = 0;
    double best = 0;  ///< In one match.
  };

  struct Attainment {
    Goal goal;
    double progress = 0;
    std::string earned_at{};  ///< Empty if it has not been.
  };

  std::string game{};
  std::string name{};
  bool is_bot = false;
  std::optional<double> rating{};       ///< From the first rated match on.
  std::optional<std::int64_t> place{};  ///< Likewise, but a bot of fixed rating has none.
  std::int64_t matches = 0;
  std::int64_t wins = 0;
  std::int64_t draws = 0;
  std::int64_t losses = 0;
  std::vector<Sum> figures{};
  std::vector<Attainment> achievements{};
};

/// Like a match file, it has one writer and any number of readers. One thread at a time may call.
class LibraryFile {
public:
  /// A file that does not exist reads as empty, and a writer makes it. A writer waits a few seconds
  /// for another to finish.
  LibraryFile(const std::filesystem::path& path, Access access);
  LibraryFile(const LibraryFile&) = delete;
  LibraryFile& operator=(const LibraryFile&) = delete;
  ~LibraryFile();

  /// Of one game, or without a name of all. The oldest comes first.
  std::vector<PlayedMatch> matches(const std::string& game = "") const;
  /// By game, and then as on its leaderboard, with those who have no place last.
  std::vector<Profile> profiles(const std::string& game = "") const;

  // Writes show to others at commit(), all together. One that throws drops all since the last
  // commit. They throw `bad_request` if the library is open for reading.

  /// Returns the number that it is given.
  std::int64_t add(const PlayedMatch& match);
  void remove(std::int64_t number);
  void set_file(std::int64_t number, const std::filesystem::path& file);
  void set_ratings(const PlayedMatch& match);
  /// They take the place of those that the game had.
  void set_goals(const std::string& game, const std::vector<Goal>& goals);
  void commit();

private:
  std::unique_ptr<storage::OpenFile> file_;
};

}  // namespace elsewhen
