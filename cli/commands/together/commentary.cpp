#include "commentary.h"

#include <algorithm>

#include <fmt/core.h>

#include "elsewhen/review.h"

#include "commands/at_moment.h"
#include "display/wording.h"

namespace elsewhen::cli {

Commentary::Commentary(const net::MatchCopy& copy, const GameHost& host, Console& console)
    : copy_(&copy),
      console_(&console),
      match_(Match::open(copy.file(), Access::read, host)),
      look_(look_at(match_, copy.tip())),
      told_turn_(copy.tip().turn),
      told_moves_(match_.history().moves(played_line, told_turn_).size()) {}

void Commentary::catch_up() {
  for (const Turn last = copy_->tip().turn; told_at_ != copy_->tip();) {
    const TurnRecord record = match_.history().turn(played_line, told_turn_);
    told_at_ = {played_line, told_turn_, record.last_tick()};
    const World& world = match_.world_at(told_at_);
    for (; told_moves_ < record.moves.size(); ++told_moves_) {
      tell_move(world, record, told_moves_ + 1);
    }
    if (told_turn_ < last) {
      told_turn_ = told_turn_.next();
      told_moves_ = 0;
    }
  }
}

void Commentary::tell_move(const World& world, const TurnRecord& record, std::size_t number) {
  constexpr std::size_t deepest = 8;
  const Move& move = record.moves[number - 1];
  if (number == 1) {
    console_->print(Line(fmt::format("turn {}", record.turn.number), styles::strong));
  }
  if (move.player) {
    console_->print(Line("  ").append(move_line(move)));
  }
  const std::size_t after = number > 1 ? record.moves[number - 2].last_effect : 0;
  for (const auto& [depth, sentence] :
       review_of(world, record, after, move.last_effect, look_.narrator())) {
    console_->print(Line().indent(4 + (2 * std::min(depth, deepest))).add(sentence));
  }
}

}  // namespace elsewhen::cli
