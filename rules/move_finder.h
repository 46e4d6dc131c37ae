#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "elsewhen/referee.h"

#include "agenda.h"

namespace elsewhen {

/// Works out one player's moves in the world as it stands: which are legal, how they are written,
/// and what a piece of text means.
class MoveFinder {
public:
  MoveFinder(Referee& referee, EntityId player);

  /// The listed moves, in the order of their rules and then of their choices; `most` at the most.
  std::vector<Decision> legal(std::size_t most = std::numeric_limits<std::size_t>::max());
  std::string notation(const Decision& decision);
  Verdict judge(std::string_view text);
  std::vector<Referee::Offer> offers();
  Verdict weigh(const Decision& decision);
  /// Whether the decision is legal, listed or not.
  bool allows(const Decision& decision);

  /// Throws an Error if the game has no such move.
  const Rule& rule_of(const Decision& decision) const;

private:
  /// What a text turned out to mean, over all the moves.
  struct Findings {
    std::vector<Decision> legal;
    Verdict refusal;
  };

  template <typename Result>
  Result call(std::string_view role, const Rule& rule, const CardFunction<Result>& function,
              const Value& detail);

  bool is_on_offer(const Rule& rule);
  std::vector<Value> choices(const Rule& rule);
  std::string notation(const Rule& rule, const Value& choice);
  void read_by_parser(const Rule& rule, std::string_view text, Findings& findings);
  void read_by_notation(const Rule& rule, std::string_view text, Findings& findings);
  std::vector<std::string> notations(const std::vector<Decision>& decisions);

  Referee* referee_;
  EntityId player_;
  std::shared_ptr<const Agenda> agenda_;
};

}  // namespace elsewhen
