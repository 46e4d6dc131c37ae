#pragma once

#include <optional>

#include "elsewhen/assess.h"
#include "elsewhen/review_store.h"

namespace elsewhen {

/// How many times the effort goes into a position whose move looks like a mistake.
inline constexpr int second_look = 4;

/// The move that was played and the best one, as one search saw them.
struct Comparison {
  Assessment::Candidate played;
  Assessment::Candidate best;

  /// None if the search could not try the move.
  static std::optional<Comparison> of(const Assessment& assessment, const Decision& played);
  /// For a move whose worth is known better than the search knows it.
  static Comparison against(const Assessment& assessment, const Assessment::Candidate& played);

  double loss() const { return best.chance - played.chance; }
  bool is_proven() const { return played.is_proven && best.is_proven; }
  /// Whether it would be a mistake if a second look, with its lesser noise, found the same loss.
  bool is_suspect() const;
  Grade grade() const;
};

}  // namespace elsewhen
