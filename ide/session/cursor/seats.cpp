#include "ide/seats.h"

#include <algorithm>
#include <thread>
#include <utility>

#include "elsewhen/bot_bench.h"
#include "elsewhen/bot_script.h"
#include "elsewhen/players.h"
#include "elsewhen/standings.h"

#include "ide/failure.h"
#include "ide/text.h"

namespace elsewhen::ide {
namespace {

/// The lineup's bots and people come before the game's bots.
Seats::Choices defaults_of(const World& world, const Seats::Choices& lineup) {
  Seats::Choices defaults = lineup;
  for (const EntityId& player : players_of(world)) {
    if (const Value& bot = world.get(player, bot_key); bot.is(ValueType::text)) {
      defaults.emplace(player, bot.view());
    }
  }
  return defaults;
}

}  // namespace

/// The bots, which stop thinking about a request once it is outdated.
class Seats::Bench {
public:
  Bench(std::filesystem::path file, Seating seating, const std::atomic<std::uint64_t>& request)
      : request_(&request), bots_(std::move(file), stopping_when_outdated(std::move(seating))) {}

  bool is_outdated() const { return serving_ != *request_; }
  void vacate(const EntityId& player) { bots_.vacate(player); }

  /// None if the player is not to move, or the request is outdated.
  std::optional<std::string> choose(std::uint64_t request, const Moment& at, const EntityId& player,
                                    const BotBench::Bot& bot) {
    serving_ = request;
    return is_outdated() ? std::nullopt : bots_.choose(at, player, bot);
  }

private:
  Seating stopping_when_outdated(Seating seating) const {
    seating.host.should_stop = [this] { return is_outdated(); };
    return seating;
  }

  const std::atomic<std::uint64_t>* request_;
  std::atomic<std::uint64_t> serving_ = 0;
  BotBench bots_;
};

Seats::Seats(Cursor& cursor)
    : QObject(&cursor), cursor_(&cursor), lane_(std::make_unique<Lane>(this)) {
  Document& document = cursor.document();
  tip_on_arrival_ = document.branch(cursor.moment().branch).tip_moment();
  for (const auto& [player, name, bot] : document.lineup().entrants) {
    if (!name.empty()) {
      lineup_[player] = bot;
    }
  }
  connect(&cursor, &Cursor::moment_changed, this, &Seats::follow_cursor);
  connect(&cursor, &Cursor::frame_changed, this, &Seats::take_frame);
  connect(&cursor, &Cursor::offer_changed, this, &Seats::consider);
  // It is queued, as the cursor has yet to follow the write that has just ended.
  connect(&document, &Document::activity_changed, this, &Seats::consider, Qt::QueuedConnection);
}

Seats::~Seats() {
  ++request_;
  // A script's thread may warn as it ends, which takes the lane.
  lane_->post(
      this,
      [this] {
        bench_.reset();
        return Lane::Sequel();
      },
      [](const std::exception& /*failure*/) {});
}

std::string Seats::bot_of(const EntityId& player) const {
  const Choices& names = chosen_.contains(player) ? chosen_ : defaults_;
  const auto found = names.find(player);
  return found == names.end() ? "" : found->second;
}

std::vector<EntityId> Seats::people() const {
  std::vector<EntityId> people = players_;
  std::erase_if(people, [this](const EntityId& player) { return !bot_of(player).empty(); });
  return people;
}

void Seats::seat(const EntityId& player, const std::string& bot) {
  interrupt();
  lane_->post(
      this,
      [this, player, bot, game = cursor_->frame() ? cursor_->frame()->game : nullptr] {
        if (bench_) {
          bench_->vacate(player);
        }
        if (is_script(bot) && game) {
          find_bot(bot, game->source);
        } else if (!bot.empty()) {
          player_named(bot);
        }
        return Lane::Sequel();
      },
      [this, player, bot](const std::exception& failure) {
        cursor_->document().problems().add(problem_from(failure));
        if (bot_of(player) == bot) {
          seat(player, "");
        }
      });
  Choices choices = chosen_;
  choices[player] = bot;
  set_choices(choices);
}

void Seats::set_choices(const Choices& choices) {
  chosen_ = choices;
  interrupt();
  Q_EMIT reseated();
  consider();
}

void Seats::set_paused(bool paused) {
  if (std::exchange(is_paused_, paused) != paused) {
    interrupt();
    Q_EMIT paused_changed();
    consider();
  }
}

bool Seats::moves_for(const EntityId& player) const {
  const Document& document = cursor_->document();
  const Branch& branch = document.branch(cursor_->moment().branch);
  // The end of a better line is there to be looked at, until a person plays on from it.
  const bool is_exhibit =
      branch.made_by == MadeBy::review && branch.tip_moment() == tip_on_arrival_;
  return !is_paused_ && !document.is_read_only() && !bot_of(player).empty() &&
         branch.tip_moment() == cursor_->moment() && !is_exhibit;
}

void Seats::take_frame() {
  const Frame& frame = *cursor_->frame();
  players_ = players_of(*frame.world);
  if (!frame.viewer) {
    take_defaults(defaults_of(*frame.world, lineup_));
  } else if (!players_.empty()) {
    // A facade may hide the stat.
    cursor_->document().read(this, "bots",
                             [this, at = frame.moment, lineup = lineup_](Match& match) {
                               return [this, defaults = defaults_of(match.world_at(at), lineup)] {
                                 take_defaults(defaults);
                               };
                             });
  }
}

void Seats::take_defaults(const Choices& defaults) {
  if (std::exchange(defaults_, defaults) != defaults) {
    set_choices(Choices(chosen_));
  }
}

void Seats::follow_cursor() {
  if (const BranchId branch = cursor_->moment().branch; branch != tip_on_arrival_.branch) {
    tip_on_arrival_ = cursor_->document().branch(branch).tip_moment();
  }
  interrupt();
}

void Seats::interrupt() {
  ++request_;
  set_thinker(std::nullopt);
}

void Seats::set_thinker(const std::optional<EntityId>& player) {
  if (std::exchange(thinker_, player) != player) {
    Q_EMIT thinker_changed();
  }
}

void Seats::consider() {
  const std::optional<Offer>& offer = cursor_->offer();
  if (thinker_ || !offer || offer->players.empty() || !cursor_->document().doing().isEmpty() ||
      cursor_->frame()->moment != cursor_->moment() || !moves_for(offer->players.front())) {
    return;
  }
  if (has_bench_) {
    think(EntityId(offer->players.front()));
  } else {
    make_bench();
  }
}

/// The writer's host has the window's debugger, and prints to its console.
void Seats::make_bench() {
  Document& document = cursor_->document();
  const auto warn = [lane = lane_.get(), &document](std::string_view line) {
    lane->tell([&document, text = to_qt(line)] { document.problems().add({text}); });
  };
  const auto take = [this, warn, file = document.file()](const GameHost& host) {
    has_bench_ = true;
    lane_->post(
        this,
        [this, file, seating = Seating{.host = host, .warn = warn}] {
          bench_ = std::make_unique<Bench>(file, seating, request_);
          return Lane::Sequel();
        },
        [](const std::exception& /*failure*/) {});
    consider();
  };
  document.write(this, tr("Seating the bots"), [take](Match& match, const Watch& /*watch*/) {
    return [take, host = match.shelf().host()] { take(host); };
  });
}

void Seats::think(const EntityId& player) {
  const std::uint64_t request = ++request_;
  const Moment at = cursor_->moment();
  const auto earliest = std::chrono::steady_clock::now() + pace_;
  lane_->post(
      this,
      [this, request, at, player, earliest,
       choice = BotBench::Bot{bot_of(player), chosen_.contains(player)}]() -> Lane::Sequel {
        const std::optional<std::string> move = bench_->choose(request, at, player, choice);
        while (!bench_->is_outdated() && std::chrono::steady_clock::now() < earliest) {
          std::this_thread::sleep_for(std::chrono::milliseconds(10));
        }
        return [this, request, at, player, move] {
          if (request == request_ && move) {
            make_move(at, player, *move);
          } else if (request == request_) {
            set_paused(true);
          }
        };
      },
      [this, request, at](const std::exception& failure) {
        if (request == request_) {
          fail(failure, at);
        }
      });
  set_thinker(player);
}

void Seats::make_move(const Moment& at, const EntityId& player, const std::string& notation) {
  cursor_->document().write(
      this, tr("Moving"),
      [this, at, player, notation](Match& match, const Watch& /*watch*/) {
        // Another window may have moved meanwhile, and a bot makes no branches.
        const bool is_due = match.history().branch(at.branch).tip_moment() == at;
        const Moment end = is_due ? match.play(at, {notation}, {.as = player}).end : at;
        return [this, at, end] {
          if (cursor_->moment() == at) {
            cursor_->step_to(end);
            interrupt();
          }
        };
      },
      [this, at](const std::exception& failure) { fail(failure, at); });
}

void Seats::fail(const std::exception& failure, const Moment& at) {
  if (!is_error(failure, ErrorKind::stopped)) {
    cursor_->document().problems().add(problem_from(failure, at));
  }
  set_paused(true);
}

}  // namespace elsewhen::ide
