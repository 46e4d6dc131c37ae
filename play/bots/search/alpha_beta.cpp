#include "alpha_beta.h"

#include <algorithm>
#include <utility>

#include "elsewhen/bot_dice.h"
#include "elsewhen/standings.h"

namespace elsewhen {

std::optional<AlphaBeta::Finding> AlphaBeta::search(Referee& referee, const Decision& move,
                                                    const Pass& pass, double alpha) {
  referee_ = &referee;
  pass_ = pass;
  finding_ = {};
  gave_up_ = false;
  // Bounds from an earlier pass would hide whether the lines below them were cut short.
  for (auto& entry : positions_) {
    entry.second.reach = {};
  }
  finding_.score = after(move, pass.reach, 1, alpha, win);
  return gave_up_ ? std::nullopt : std::optional(finding_);
}

double AlphaBeta::after(const Decision& move, Reach reach, int ply, double alpha, double beta) {
  gave_up_ = gave_up_ || must_stop();
  if (gave_up_) {
    return 0;
  }
  const Referee::Checkpoint before = referee_->checkpoint();
  const Turn turn = referee_->turn();
  pass_.allowance->spend(1);
  advance(*referee_, move);
  --reach.moves;
  reach.turns -= referee_->turn() == turn ? 0 : 1;

  double score = 0;
  if (!referee_->awaits_decision()) {
    score = judge(ply);
  } else if (reach.moves > 0 && reach.turns > 0) {
    score = best_at(reach, ply, alpha, beta);
  } else {
    finding_.cut_match_short = true;
    finding_.cut_turn_short = finding_.cut_turn_short || reach.turns > 0;
    if (has_evaluation(referee_->rulebook())) {
      pass_.allowance->spend(finish_turn(*referee_, dice_from(Draw(luck_, 1))));
    }
    score = judge(ply);
  }
  referee_->rewind(before);
  return score;
}

double AlphaBeta::judge(int ply) {
  if (!has_finished(referee_->world())) {
    return std::clamp(lead_of(*referee_, player_), -decided / 2, decided / 2);
  }
  const Payoff payoff = payoffs_of(*referee_).at(seat_of(referee_->world(), player_));
  // Among wins and among losses, rank and score come before haste.
  constexpr double band = win - decided;  // The room that all wins have, and all losses.
  const double merit = (payoff.worth - (Payoff::chance_weight * payoff.chance)) * band;
  const double delay = ply * 1e-3;
  if (payoff.chance == 1) {
    return decided + (band / 2) + merit - delay;
  }
  return payoff.chance == 0 ? -decided - (band / 2) + merit + delay : 0;
}

void AlphaBeta::put_in_order(std::vector<Scored>& moves, int ply) const {
  // A move without a score sorts last.
  std::ranges::stable_sort(moves, std::greater(), &Scored::score);
  if (const auto killer = killers_.find(ply); killer != killers_.end()) {
    const auto unscored =
        std::ranges::find_if(moves, [](const Scored& each) { return !each.score; });
    const auto found = std::ranges::find(unscored, moves.end(), killer->second, &Scored::decision);
    if (found != moves.end()) {
      std::rotate(unscored, found, found + 1);
    }
  }
}

double AlphaBeta::best_at(Reach reach, int ply, double alpha, double beta) {
  const Hash key = key_of_position(*referee_);
  const auto [entry, is_new] = positions_.try_emplace(key);
  Position& position = entry->second;
  if (is_new) {
    for (Decision& move : menu_of(*referee_, Draw(key, luck_)).moves) {
      position.moves.push_back({std::move(move)});
    }
  }
  if (position.moves.empty()) {
    return judge(ply);
  }
  if (std::exchange(position.reach, reach) != reach) {
    position.lowest = -win;
    position.highest = win;
  }
  if (position.lowest >= beta || position.lowest == position.highest) {
    return position.lowest;
  }
  if (position.highest <= alpha) {
    return position.highest;
  }

  const bool is_own = are_allied(referee_->world(), player_, referee_->mover().value());
  const double sign = is_own ? 1 : -1;
  const double enough = is_own ? beta : -alpha;
  const double in_hand = is_own ? alpha : -beta;
  put_in_order(position.moves, ply);
  double best = -win;
  for (std::size_t index = 0; index < position.moves.size() && best < enough; ++index) {
    Scored& move = position.moves[index];
    // When all the likely moves lose, the poor ones get their hearing.
    if (pass_.width > 0 && index >= pass_.width && move.score && best > -decided) {
      continue;
    }
    const double floor = std::max(in_hand, best);
    move.score =
        sign * after(move.decision, reach, ply + 1, is_own ? floor : alpha, is_own ? beta : -floor);
    best = std::max(best, move.score.value());
    if (best >= enough) {
      killers_[ply] = move.decision;
    }
  }
  const double score = sign * best;
  if (score > alpha) {
    position.lowest = score;
  }
  if (score < beta) {
    position.highest = score;
  }
  return score;
}

}  // namespace elsewhen
