#include "elsewhen/script_player.h"

#include <condition_variable>
#include <exception>
#include <map>
#include <mutex>
#include <thread>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/bot_dice.h"
#include "elsewhen/bot_script.h"
#include "elsewhen/error.h"
#include "elsewhen/forfeit.h"
#include "elsewhen/standings.h"

namespace elsewhen {
namespace {

/// A bot on its own thread. That thread and the match's take turns, and never run at once.
class ScriptThread {
public:
  ScriptThread(BotCode code, EntityId player, GameHost host)
      : code_(std::move(code)),
        player_(std::move(player)),
        host_(std::move(host)),
        thread_([this] { work(); }) {}
  ScriptThread(const ScriptThread&) = delete;
  ScriptThread& operator=(const ScriptThread&) = delete;

  ~ScriptThread() {
    signal([this] { is_dismissed_ = true; });
    thread_.join();
  }

  /// Throws what the bot has failed with, after which it cannot be asked again.
  Decision ask(const BotView& view) {
    signal([&] { view_ = view; });
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return decision_ || failure_; });
    if (failure_) {
      std::rethrow_exception(failure_);
    }
    return std::exchange(decision_, std::nullopt).value();
  }

private:
  template <typename Change>
  void signal(const Change& change) {
    {
      const std::scoped_lock lock(mutex_);
      change();
    }
    changed_.notify_one();
  }

  std::optional<BotView> next_view() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return view_ || is_dismissed_; });
    return std::exchange(view_, std::nullopt);
  }

  void work() {
    try {
      if (const std::optional<BotView> first = next_view()) {
        run_bot(code_, player_, host_, *first, [this](const Decision& decision) {
          signal([&] { decision_ = decision; });
          return next_view();
        });
      }
    } catch (...) {
      signal([this] { failure_ = std::current_exception(); });
    }
  }

  BotCode code_;
  EntityId player_;
  GameHost host_;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::optional<BotView> view_;
  std::optional<Decision> decision_;
  std::exception_ptr failure_;
  bool is_dismissed_ = false;

  std::thread thread_;  ///< Last, as it starts at once.
};

/// A decision of a bot's, and where in which match it was made.
struct Answer {
  Value seed;
  Value rules;
  Turn turn;
  std::size_t moves_before = 0;
  Hash world_before = 0;
  Value choice{};
};

Answer answer_due(Referee& referee) {
  const World& world = referee.world();
  return {.seed = world.get(world_entity, keys::seed),
          .rules = world.get(world_entity, keys::rules),
          .turn = referee.turn(),
          .moves_before = referee.turn_so_far().moves.size(),
          .world_before = world.hash()};
}

/// Whether play has gone on from that answer. Of earlier turns there is no record at hand, so any
/// later one of the same match passes.
bool follows(Referee& referee, const Answer& last) {
  const Answer due = answer_due(referee);
  if (due.seed != last.seed || due.rules != last.rules || due.turn < last.turn) {
    return false;
  }
  const std::vector<Move>& moves = referee.turn_so_far().moves;
  const std::size_t index = last.moves_before;
  return due.turn > last.turn || (index < moves.size() && moves[index].choice == last.choice &&
                                  (index == 0 || moves[index - 1].hash == last.world_before));
}

class ScriptPlayer {
public:
  using Finder = BotCode (*)(const std::filesystem::path&, const RuleSource&);

  ScriptPlayer(Finder find, std::filesystem::path path, Seating seating)
      : find_(find), path_(std::move(path)), seating_(std::move(seating)) {}

  std::optional<Decision> choose(Referee& referee) {
    if (seating_.host.should_stop && seating_.host.should_stop()) {
      throw Error(ErrorKind::stopped, "the bot was stopped");
    }
    const EntityId player = referee.mover().value();
    // Unless it answers, the bot is not put back, and so the next decision starts a new one.
    SeatedScript seated = std::exchange(seats_[player], {});
    Answer answer = answer_due(referee);
    if (!seated.last || !follows(referee, *seated.last)) {
      seated.bot = std::make_unique<ScriptThread>(find_(path_, referee.rulebook().source()), player,
                                                  seating_.host);
    }

    const BotView view{&referee, luck_of("script bot", referee)};
    Decision decision;
    std::optional<Error> failure;
    referee.look_as(player, [&] {
      try {
        decision = seated.bot->ask(view);
      } catch (const Error& error) {
        failure = error;
      }
    });
    if (failure) {
      return forfeit(referee, *failure);
    }
    answer.choice = decision.choice;
    seated.last = answer;
    seats_[player] = std::move(seated);
    return decision;
  }

private:
  struct SeatedScript {
    std::unique_ptr<ScriptThread> bot;
    std::optional<Answer> last;
  };

  std::optional<Decision> forfeit(Referee& referee, const Error& failure) const {
    if (is_interruption(failure)) {
      throw Error(failure);
    }
    // Where the game cannot list its moves, or has none, the fault is not the bot's.
    if (referee.legal_moves(Referee::most_listed).empty()) {
      return std::nullopt;
    }
    const Error placed(failure.kind(), failure.cause(),
                       {.where = failure.where().empty() ? path_.string() : failure.where()});
    Decision decision = forfeit_for(placed.what());
    if (seating_.warn) {
      seating_.warn(fmt::format("{} forfeits in turn {}: {}{}{}", referee.mover().value().view(),
                                referee.turn().number, decision.choice.view(),
                                failure.advice().empty() ? "" : ". ", failure.advice()));
    }
    return decision;
  }

  Finder find_;
  std::filesystem::path path_;
  Seating seating_;
  std::map<EntityId, SeatedScript> seats_;
};

Chooser chooser_of(std::shared_ptr<ScriptPlayer> player) {
  return [player = std::move(player)](Referee& referee) { return player->choose(referee); };
}

}  // namespace

Chooser script_player(const std::filesystem::path& path, const Seating& seating) {
  return chooser_of(std::make_shared<ScriptPlayer>(find_bot, path, seating));
}

Chooser stored_script_player(const std::filesystem::path& path, const Seating& seating) {
  return chooser_of(std::make_shared<ScriptPlayer>(find_stored_bot, path, seating));
}

}  // namespace elsewhen
