#include "elsewhen/referee.h"
#include "elsewhen/standings.h"

#include "moves/move_finder.h"
#include "moves/move_reader.h"

/// What a referee answers about the moves of the player to move.

namespace elsewhen {
namespace {

MoveFinder finder_for(Referee& referee) {
  return {referee, referee.mover().value_or(world_entity)};
}

Verdict judge_text(Referee& referee, std::string_view text, Wholeness wholeness) {
  if (referee.awaits_decision()) {
    return read_move(finder_for(referee), text, wholeness);
  }
  return {.reason = player_to_move(referee.world()) ? "the match has finished"
                                                    : "the game has no players"};
}

}  // namespace

std::vector<Decision> Referee::legal_moves() {
  return awaits_decision() ? finder_for(*this).legal() : std::vector<Decision>{};
}

std::vector<Decision> Referee::legal_moves(std::size_t most) {
  return awaits_decision() ? finder_for(*this).legal(most) : std::vector<Decision>{};
}

std::vector<std::pair<Decision, Cost>> Referee::priced_moves(std::size_t most) {
  std::vector<std::pair<Decision, Cost>> found;
  if (awaits_decision()) {
    finder_for(*this).visit(most, [&found](Decision decision, const Cost& cost) {
      found.emplace_back(std::move(decision), cost);
    });
  }
  return found;
}

std::optional<Decision> Referee::random_move(const Dice& dice) {
  return awaits_decision() ? finder_for(*this).random(dice, MoveFinder::Asking::first)
                           : std::nullopt;
}

std::optional<Decision> Referee::quick_random_move(const Dice& dice) {
  return awaits_decision() ? finder_for(*this).random(dice, MoveFinder::Asking::when_drawn)
                           : std::nullopt;
}

std::vector<Referee::Offer> Referee::offers() {
  return awaits_decision() ? finder_for(*this).offers() : std::vector<Offer>{};
}

std::string Referee::notation(const Decision& decision) {
  return finder_for(*this).notation(decision);
}

Cost Referee::cost(const Decision& decision) {
  return finder_for(*this).cost(decision);
}

Verdict Referee::judge(std::string_view notation) {
  return judge_text(*this, notation, Wholeness::required);
}

Verdict Referee::judge_beginning(std::string_view notation) {
  return judge_text(*this, notation, Wholeness::optional);
}

Verdict Referee::weigh(const Decision& decision) {
  return finder_for(*this).weigh(decision);
}

std::optional<StepOffer> Referee::next_step(const Decision& begun) {
  return finder_for(*this).next_step(begun);
}

Pick Referee::try_pick(const Decision& begun, const Value& value) {
  return finder_for(*this).try_pick(begun, value);
}

}  // namespace elsewhen
