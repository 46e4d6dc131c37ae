#include "elsewhen/bot_bench.h"

#include <algorithm>
#include <utility>

#include "elsewhen/draft.h"
#include "elsewhen/error.h"
#include "elsewhen/players.h"
#include "elsewhen/standings.h"

namespace elsewhen {

BotBench::BotBench(std::filesystem::path file, Seating seating)
    : file_(std::move(file)), seating_(std::move(seating)) {}

std::optional<std::string> BotBench::choose(const Moment& at, const EntityId& player,
                                            const Bot& bot) {
  if (!match_) {
    const GameHost& host = seating_.host;
    match_ = Match::open(
        file_, Access::read,
        {.budgets = host.budgets, .native = host.native, .should_stop = host.should_stop});
  }
  if (seated_[player].bot != bot) {
    const auto make = bot.is_the_users ? player_named : player_named_by_game;
    seated_[player] = {bot, make(bot.name, seating_)};
  }
  Draft draft(*match_, at, {});
  Referee& referee = draft.referee();
  if (!referee.open() || std::ranges::count(players_to_move(referee.world()), player) == 0) {
    return std::nullopt;
  }
  referee.attend_to(player);
  try {
    return ask_for_move(referee, seated_.at(player).choose).notation;
  } catch (const Error&) {
    vacate(player);
    throw;
  }
}

}  // namespace elsewhen
