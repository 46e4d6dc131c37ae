#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "elsewhen/match.h"

#include "lines/stretches.h"

namespace elsewhen {

/// Writes lines of play as records that are trees of moves, as those of PGN and SGF are. It goes
/// through the branches, and knows at which node each fork and each note belongs. A format says
/// what becomes of each move and note.
class Transcriber {
public:
  /// The match must outlive it.
  explicit Transcriber(Match& match) : match_(&match) {}
  Transcriber(const Transcriber&) = delete;
  Transcriber& operator=(const Transcriber&) = delete;
  virtual ~Transcriber() = default;

  /// The text of the lines that lead to those moments. It may be called once.
  std::string transcribe(const std::vector<Moment>& lines);

protected:
  /// A node of one of the records. Node 0 is its root.
  struct Spot {
    std::size_t record = 0;
    std::size_t node = 0;
  };

  Match& match() const { return *match_; }

private:
  class Route;

  /// Starts the record of a root whose set-up ends at `start`.
  virtual Spot add_root(const Branch& root, const Moment& start) = 0;
  /// Adds a move that was made at the spot, and returns where its line goes on.
  virtual Spot add_move(Spot spot, const PlacedMove& placed) = 0;
  virtual void annotate(Spot spot, const Note& note) = 0;
  /// The text of all the records.
  virtual std::string finish() = 0;

  Match* match_;
};

}  // namespace elsewhen
