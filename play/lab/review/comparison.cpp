#include "comparison.h"

#include <algorithm>
#include <cmath>

namespace elsewhen {
namespace {

using Candidate = Assessment::Candidate;

constexpr double inaccuracy_loss = 0.1;
constexpr double mistake_loss = 0.2;
constexpr double blunder_loss = 0.3;
/// By how many standard errors a move must fall short to be blamed.
constexpr double least_evidence = 3;

double variance_of(const Candidate& candidate) {
  // A few playouts that all ended alike are no proof that the next would.
  const auto visits = static_cast<double>(candidate.visits);
  const double chance = ((candidate.chance * visits) + 1) / (visits + 2);
  return candidate.is_proven ? 0 : chance * (1 - chance) / std::max(visits, 1.0);
}

double noise_in(const Comparison& comparison) {
  return std::sqrt(variance_of(comparison.played) + variance_of(comparison.best));
}

}  // namespace

std::optional<Comparison> Comparison::of(const Assessment& assessment, const Decision& played) {
  const auto tried = std::ranges::find(assessment.candidates, played, &Candidate::decision);
  if (tried == assessment.candidates.end()) {
    return std::nullopt;
  }
  const Candidate& first = assessment.candidates.front();
  return Comparison{*tried, first.chance > tried->chance ? first : *tried};
}

Comparison Comparison::against(const Assessment& assessment, const Candidate& played) {
  const auto other = std::ranges::find_if(assessment.candidates, [&played](const Candidate& each) {
    return each.decision != played.decision;
  });
  const bool is_better = other != assessment.candidates.end() && other->chance > played.chance;
  return {played, is_better ? *other : played};
}

bool Comparison::is_suspect() const {
  return !is_proven() && loss() >= inaccuracy_loss &&
         loss() >= least_evidence * noise_in(*this) / std::sqrt(second_look);
}

Grade Comparison::grade() const {
  if (loss() <= 0) {
    return Grade::best;
  }
  if (loss() < inaccuracy_loss || loss() < least_evidence * noise_in(*this)) {
    return Grade::good;
  }
  if (loss() < mistake_loss) {
    return Grade::inaccuracy;
  }
  return loss() < blunder_loss ? Grade::mistake : Grade::blunder;
}

}  // namespace elsewhen
