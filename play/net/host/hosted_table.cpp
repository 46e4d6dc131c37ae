#include "hosted_table.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/error.h"
#include "elsewhen/forfeit.h"

namespace elsewhen::net {
namespace {

SeatKeeper::Limits limits_of(const HostKeys& keys, const Rulebook& rules) {
  const auto unless_zero = [](std::int64_t seconds) {
    return seconds > 0 ? std::optional(Seconds(seconds)) : std::nullopt;
  };
  const std::optional<Clock>& clock = rules.clock();
  return {unless_zero(keys.clock.value_or(clock ? clock->seconds : 0)),
          unless_zero(keys.bot_after)};
}

}  // namespace

HostedTable::HostedTable(const std::filesystem::path& file, HostedMatch& match, Lineup lineup,
                         const HostKeys& keys, const Hosting& hosting, std::function<void()> wake)
    : match_(&match),
      lineup_(std::move(lineup)),
      keys_(&keys),
      hosting_(&hosting),
      seats_(lineup_, limits_of(keys, *match.rules()), time_now()),
      bots_(file, hosting.seating, std::move(wake)) {
  store_lineup(match.match(), lineup_);
  settle();
}

void HostedTable::tell(const std::string& line) const {
  if (hosting_->tell) {
    hosting_->tell(line);
  }
}

void HostedTable::settle() {
  match_->settle();
  seats_.set_deciding(match_->turn(), match_->deciding(), time_now());
  has_news_ = true;
}

void HostedTable::arrive(const EntityId& player, const std::string& name) {
  Lineup::Entrant& entrant = lineup_.of(player);
  if (entrant.name.empty() && !name.empty() && !match_->is_over()) {
    entrant.name = name;
    store_lineup(match_->match(), lineup_);
  }
  if (seats_.presence(player) == Presence::bot && !match_->is_over()) {
    match_->remark(fmt::format("{} is back, and takes over from the bot.", player.view()));
  }
  tell(fmt::format("{} {}{}.", player.view(), seats_.has_come(player) ? "is back" : "has joined",
                   entrant.name.empty() ? "" : ": " + entrant.name));
  seats_.arrive(player, time_now());
  has_news_ = true;
}

void HostedTable::leave(const EntityId& player) {
  if (!match_->is_over()) {
    tell(fmt::format("{} has gone.", player.view()));
  }
  seats_.leave(player, time_now());
  has_news_ = true;
}

Refusal HostedTable::refusal_for(const Error& error, const EntityId& player) const {
  if (error.kind() == ErrorKind::illegal_move) {
    return {refusals::illegal, error.cause()};
  }
  if (error.kind() != ErrorKind::card_failed && error.kind() != ErrorKind::hidden_state) {
    throw Error(error);
  }
  tell(fmt::format("The game failed for {}: {}", player.view(), error.what()));
  // What a card says as it fails may be a secret.
  return {refusals::failed, "one of the game's cards failed, so nothing has changed"};
}

std::optional<Refusal> HostedTable::play(const EntityId& player, const std::string& notation) {
  try {
    match_->play(player, notation);
  } catch (const Error& error) {
    return refusal_for(error, player);
  }
  settle();
  return std::nullopt;
}

void HostedTable::force(const EntityId& player, const std::function<std::string()>& move) {
  std::optional<std::string> notation;
  try {
    notation = move();
  } catch (const Error& error) {
    refusal_for(error, player);
  }
  if (!notation || play(player, *notation)) {
    match_->play(player, write_forfeit("no move could be made"));
    settle();
  }
}

bool HostedTable::attend() {
  if (bots_.is_busy() && !is_due(thought_)) {
    bots_.interrupt();
  }
  if (match_->is_over()) {
    return false;
  }
  if (hand_over_seats() || enforce_clocks() || take_bots_move()) {
    return true;
  }
  start_a_bot();
  return false;
}

bool HostedTable::hand_over_seats() {
  const std::vector<EntityId> players = seats_.hand_over(time_now());
  for (const EntityId& player : players) {
    const std::string line =
        fmt::format("{}'s seat is empty, and goes to the bot {}.", player.view(), keys_->stand_in);
    tell(line);
    match_->remark(line);
    has_news_ = true;
  }
  return !players.empty();
}

bool HostedTable::enforce_clocks() {
  const std::vector<EntityId> deciding = match_->deciding();
  const auto late = std::ranges::find_if(deciding, [this](const EntityId& player) {
    return seats_.time_left(player, time_now()) == Seconds(0);
  });
  if (late == deciding.end()) {
    return false;
  }
  const EntityId& player = *late;
  if (std::exchange(timed_out_in_[player], match_->turn()) != match_->turn()) {
    const std::string line =
        fmt::format("{} has run out of time in turn {}.", player.view(), match_->turn().number);
    tell(line);
    match_->remark(line);
  }
  force(player, [&] { return match_->move_out_of_time(player); });
  return true;
}

bool HostedTable::is_due(const Thought& thought) const {
  return seats_.presence(thought.player) == Presence::bot && match_->is_deciding(thought.player) &&
         match_->next_number(thought.player) == thought.number;
}

bool HostedTable::take_bots_move() {
  if (!bots_.is_ready()) {
    return false;
  }
  const EntityId player = thought_.player;
  std::optional<std::string> move;
  bool has_failed = false;
  try {
    move = bots_.take();
  } catch (const Error& error) {
    if (is_interruption(error)) {
      throw;
    }
    tell(
        fmt::format("The bot for {} failed, and moves at random: {}", player.view(), error.what()));
    has_failed = true;
  }
  if (!is_due(thought_)) {
    return true;
  }
  // What this throws is the match's own failure, and not the bot's.
  const bool is_refused = move && play(player, *move).has_value();
  if (has_failed || is_refused) {
    force(player, [&] { return match_->random_move(player); });
  }
  return true;
}

void HostedTable::start_a_bot() {
  for (const EntityId& player : match_->deciding()) {
    if (bots_.is_busy() || seats_.presence(player) != Presence::bot) {
      continue;
    }
    if (std::optional<BotBench::Bot> bot = bot_for(player)) {
      thought_ = {player, match_->next_number(player)};
      bots_.start(match_->tip(), player, std::move(*bot));
    }
  }
}

std::optional<BotBench::Bot> HostedTable::bot_for(const EntityId& player) {
  Lineup::Entrant& entrant = lineup_.of(player);
  std::string& bot = entrant.bot.empty()
                         ? stand_ins_.try_emplace(player, keys_->stand_in).first->second
                         : entrant.bot;
  if (bot == adaptive_bot) {
    if (std::ranges::any_of(lineup_.entrants, [this](const Lineup::Entrant& other) {
          return seats_.presence(other.player) == Presence::empty;
        })) {
      return std::nullopt;
    }
    bot = adapted();
    store_lineup(match_->match(), lineup_);
  }
  if (const auto chosen = keys_->bots.find(player);
      chosen != keys_->bots.end() && chosen->second != adaptive_bot) {
    return BotBench::Bot{.name = chosen->second, .is_the_users = true};
  }
  const bool is_a_stand_in = entrant.bot.empty();
  return BotBench::Bot{.name = bot, .is_the_users = is_a_stand_in};
}

std::string HostedTable::adapted() const {
  try {
    if (hosting_->adapt) {
      return hosting_->adapt(match_->rules()->source().name, lineup_);
    }
  } catch (const Error& error) {
    tell(fmt::format("The adaptive bot cannot learn the ratings: {}", error.what()));
  }
  return std::string(usual_stand_in);
}

Status HostedTable::status_for(const EntityId& viewer) const {
  Status status{.turn = match_->turn(), .is_over = match_->is_over()};
  for (const auto& [player, name, bot] : lineup_.entrants) {
    const bool is_deciding = match_->is_deciding(player);
    const std::optional<Seconds> left = seats_.time_left(player, time_now());
    status.seats.push_back({player, name, seats_.presence(player), is_deciding,
                            left ? std::optional(left->count()) : std::nullopt});
    if (player == viewer && is_deciding) {
      status.number = match_->next_number(player);
    }
  }
  return status;
}

void HostedTable::close() {
  for (const auto& [player, bot] : stand_ins_) {
    if (Lineup::Entrant& entrant = lineup_.of(player);
        entrant.name.empty() && !seats_.has_come(player)) {
      entrant = {player, std::filesystem::path(keys_->stand_in).filename(),
                 std::filesystem::path(bot).filename()};
    }
  }
  store_lineup(match_->match(), lineup_);
}

}  // namespace elsewhen::net
