#include "elsewhen/guest_bot.h"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/bot_bench.h"
#include "elsewhen/forfeit.h"
#include "elsewhen/match_copy.h"

namespace elsewhen::net {
namespace {

/// Returns false only if the move is still to be made.
bool has_played(Guest& guest, std::int64_t number, const std::string& move) {
  constexpr std::array faults_of_the_move{refusals::illegal, refusals::failed, refusals::oversized};
  const std::optional<Refusal> refusal = guest.play(number, move);
  return !refusal || std::ranges::count(faults_of_the_move, refusal->code) == 0;
}

void play_at_random(Guest& guest, std::int64_t number) {
  constexpr int most_tries = 10;
  for (int tries = 0; tries < most_tries && guest.status().number == number; ++tries) {
    const Notice reply = guest.ask(HintRequest{});
    if (const auto* hint = std::get_if<Hint>(&reply);
        hint != nullptr && has_played(guest, number, hint->move)) {
      return;
    }
  }
  if (guest.status().number == number) {
    guest.play(number, write_forfeit("no move could be made"));
  }
}

/// A bot that thinks, with the copy that it thinks at.
class ThinkingBot {
public:
  ThinkingBot(Guest& guest, std::string bot, const Seating& seating,
              const std::optional<std::filesystem::path>& game)
      : guest_(&guest),
        bot_(std::move(bot)),
        warn_(seating.warn),
        copy_(guest, {.game = game, .host = seating.host, .is_for_a_bot = true}),
        bench_(copy_.file(), seating) {
    if (!copy_.has_rules()) {
      throw Error(
          ErrorKind::bad_request,
          fmt::format("the bot '{}' needs the rules, and the host does not give them", bot_),
          {.advice = "Bring your own copy of the game, or let 'random' play."});
    }
  }

  void catch_up() { copy_.catch_up(); }

  bool has_moved(std::int64_t number) {
    std::optional<std::string> move;
    std::string failure = "its move was refused";
    try {
      move = bench_.choose(copy_.tip(), guest_->welcome().player.value(),
                           {.name = bot_, .is_the_users = true});
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::card_failed && error.kind() != ErrorKind::illegal_move) {
        throw;
      }
      failure = error.what();
    }
    if (move && has_played(*guest_, number, *move)) {
      return true;
    }
    if (warn_) {
      warn_(fmt::format("{} moves at random in turn {}: {}", bot_, guest_->status().turn.number,
                        failure));
    }
    return false;
  }

private:
  Guest* guest_;
  std::string bot_;
  std::function<void(std::string_view)> warn_;
  MatchCopy copy_;
  BotBench bench_;
};

}  // namespace

void play_by_bot(Guest& guest, const std::string& bot, const Seating& seating,
                 const std::optional<std::filesystem::path>& game) {
  if (!guest.welcome().player) {
    throw Error(ErrorKind::bad_request, "that invite is a spectator's, and a bot needs a seat");
  }
  std::optional<ThinkingBot> thinker;
  if (bot != "random" && !guest.status().is_over) {
    thinker.emplace(guest, bot, seating, game);
  }
  while (!guest.status().is_over) {
    // All that has come counts, or the bot would think about a position that is gone.
    while (guest.wait(std::chrono::milliseconds(0))) {
    }
    if (thinker) {
      thinker->catch_up();
    } else {
      guest.take_moves();
    }
    if (const std::optional<std::int64_t> number = guest.status().number) {
      if (!thinker || !thinker->has_moved(*number)) {
        play_at_random(guest, *number);
      }
    } else if (!guest.status().is_over) {
      guest.wait(std::chrono::seconds(1));
    }
  }
}

}  // namespace elsewhen::net
