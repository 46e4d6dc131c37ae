#include "elsewhen/check.h"

#include <algorithm>
#include <filesystem>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/ancestry.h"
#include "elsewhen/bot_dice.h"
#include "elsewhen/error.h"
#include "elsewhen/platform/files.h"
#include "elsewhen/players.h"
#include "elsewhen/standings.h"
#include "elsewhen/verify.h"

namespace elsewhen {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void report_hidden_state(const std::string& symptom) {
  throw Error(ErrorKind::hidden_state, symptom,
              {.advice = "Something that the game relies on is not a stat."});
}

/// Tries some entity as a pick in each step of some move, as a person might, so that the cards
/// which explain a refusal run too.
void try_a_refusal(Referee& referee) {
  const Referee::Dice dice = dice_from(Draw(referee.world().hash(), 0));
  const Decision sample = referee.random_move(dice).value_or(Decision{});
  const MoveForm* form = referee.rulebook().find_move(sample.move);
  if (form == nullptr) {
    return;
  }
  Value::Map picks;
  for (const MoveStep& step : form->steps) {
    const Value& pick = sample.choice.at(step.name);
    if (pick.is(ValueType::entity) && !step.explain.empty()) {
      const Value& kind = referee.world().get(pick.as_entity(), keys::kind);
      const std::vector<EntityId> alike = referee.world().all(to_label(kind));
      referee.try_pick({sample.move, Value::map(picks)},
                       alike.empty() ? pick : alike[dice(alike.size())]);
    }
    picks.emplace_back(step.name, pick);
  }
}

/// The random player, which also makes sure that the moves that it passes over can be written.
std::optional<Decision> choose_and_write_all(Referee& referee) {
  constexpr std::size_t enough = 2'000;
  list_moves(referee, enough);
  try_a_refusal(referee);
  return random_player()(referee);
}

/// One match of the check.
class Trial {
public:
  Trial(const Check& check, fs::path file, std::int64_t seed)
      : check_(&check), file_(std::move(file)), seed_(seed) {}

  void run(const std::shared_ptr<const Rulebook>& game, const Witness& witness,
           CheckReport& report) {
    {
      Match match = Match::create(file_, true, check_->host);
      match.set_witness(&witness);
      Moment tip = match.start(game, {seed_, check_->settings});
      std::int64_t changes = 0;
      while (tip.turn.number < check_->turns && changes < check_->changes &&
             !has_finished(match.world_at(tip)) &&
             !(check_->should_stop && check_->should_stop())) {
        const std::int64_t turns = std::min(draw().between(1, 8), check_->turns - tip.turn.number);
        const Outcome outcome = match.run(tip, {turns, choose_and_write_all});
        tip = outcome.end;
        changes += outcome.changes;
        report.turns += tip.turn.number - outcome.start.turn.number;
        fork_and_compare(match, tip);
      }
      report.finished += has_finished(match.world_at(tip)) ? 1 : 0;
    }
    // A new interpreter, and the rules as the file has them.
    Match reopened = Match::open(file_, Access::write, check_->host);
    fork_and_compare(reopened, reopened.find("main"));
    for (const Flaw& flaw : verify(reopened, {}, 1).flaws) {
      report_hidden_state(fmt::format("after reopening, at {}, {}",
                                      flaw.moment ? reopened.name(*flaw.moment) : "the end",
                                      flaw.what));
    }
  }

private:
  Draw draw() { return {static_cast<Hash>(seed_), draws_++}; }

  /// Goes back to any tick of an earlier turn, and plays the rest of that turn on a new branch.
  void fork_and_compare(Match& match, const Moment& tip) {
    if (tip.turn == Turn(0)) {
      return;
    }
    const Turn turn(draw().between(1, tip.turn.number));
    const TurnRecord original = match.history().turn(tip.branch, turn);
    const Tick tick(draw().between(0, std::max<std::int64_t>(original.last_tick().number - 1, 0)));
    const Moment from = original.changes.empty()
                            ? end_of_turn(match.history(), tip.branch, turn.previous())
                            : Moment{tip.branch, turn, tick};
    const Outcome outcome = match.run(from, {1, random_player()});
    const TurnRecord again = match.history().turn(outcome.end.branch, turn);
    if (again.changes != original.changes) {
      report_hidden_state(fmt::format("turn {} went another way after a rewind to {}", turn.number,
                                      match.name(outcome.start)));
    }
  }

  const Check* check_;
  fs::path file_;
  std::int64_t seed_;
  std::uint64_t draws_ = 0;
};

/// A match that only gives rare cards their chance. Returns how many changes it made.
std::int64_t play_in_memory(const Rulebook& game, const Check& check, std::int64_t seed,
                            const Witness& witness) {
  World world;
  Journal journal(world);
  Referee referee(game, journal, &witness);
  referee.set_up(seed, game.choose_options(check.settings));
  std::int64_t changes = 0;
  // Every decision counts as a change at least, so a turn that never ends is left too.
  while (!referee.is_finished() && referee.turn().number < check.turns && changes < check.changes) {
    const Journal::Mark before = journal.mark();
    if (referee.awaits_decision()) {
      try_a_refusal(referee);
      referee.play(ask_for_move(referee, random_player()).decision);
    } else {
      referee.run_world();
    }
    const Journal::Mark after = journal.mark();
    changes += static_cast<std::int64_t>(after.changes -
                                         (after.turns == before.turns ? before.changes : 0));
  }
  return changes;
}

std::vector<const Card*> cards_but(const Rulebook& game,
                                   const std::set<std::pair<CardKind, Text>>& ran) {
  std::vector<const Card*> cards = game.cards();
  for (const auto& entry : game.modifiers()) {
    cards.push_back(&entry.second.card);
  }
  std::erase_if(cards, [&ran](const Card* card) {
    return card->kind == CardKind::hook || ran.contains({card->kind, card->name});
  });
  return cards;
}

/// Whether more random play could run one of these cards, as it makes no move that is not listed.
bool is_any_within_reach(const Rulebook& game, std::vector<const Card*> cards) {
  for (const RuleDeclaration& rule : game.rules()) {
    if (const MoveForm* form = game.find_move(rule.name); form != nullptr && !form->listed) {
      std::erase_if(cards, [&rule](const Card* card) {
        return std::ranges::count(rule.prereqs, card->name, card_name) > 0 ||
               std::ranges::count(rule.actions, card->name, card_name) > 0;
      });
    }
  }
  return !cards.empty();
}

/// All the matches of one check, and what they have shown so far.
class Checker {
public:
  Checker(std::shared_ptr<const Rulebook> game, const Check& check)
      : game_(std::move(game)), check_(&check) {}

  CheckReport run() {
    const Witness witness{
        .card_ran = [this](const Card& card) { ran_.emplace(card.kind, card_name(card.name)); }};
    play_trials(witness);
    play_for_rare_cards(witness);
    report_.never_ran = cards_but(*game_, ran_);
    return report_;
  }

private:
  void play_trials(const Witness& witness) {
    const platform::ScratchFolder folder;
    while (report_.matches < check_->matches && !report_.stopped) {
      ++report_.matches;
      try_next([&](std::int64_t seed) {
        Trial(*check_, folder.path() / "check.db", seed).run(game_, witness, report_);
      });
      if (check_->progress) {
        check_->progress(report_.matches);
      }
    }
  }

  void play_for_rare_cards(const Witness& witness) {
    // Large worlds get fewer, so that a card which cannot run does not make the check slow.
    constexpr std::int64_t full_matches = 25;
    std::int64_t changes = 0;
    while (changes / full_matches < check_->changes && is_worth_a_further_match()) {
      ++report_.further_matches;
      try_next(
          [&](std::int64_t seed) { changes += play_in_memory(*game_, *check_, seed, witness); });
    }
  }

  bool is_worth_a_further_match() const {
    return report_.further_matches < check_->further_matches && !report_.stopped &&
           report_.findings.empty() && is_any_within_reach(*game_, cards_but(*game_, ran_));
  }

  /// Plays with the next seed, and makes a finding of a failure.
  void try_next(const std::function<void(std::int64_t seed)>& play) {
    const auto seed =
        static_cast<std::int64_t>(static_cast<std::uint64_t>(check_->seed) + played_++);
    try {
      play(seed);
    } catch (const Error& error) {
      if (is_interruption(error)) {
        throw;
      }
      add_finding(error, seed);
    }
    report_.stopped = check_->should_stop && check_->should_stop();
  }

  void add_finding(const Error& error, std::int64_t seed) {
    if (!faulty_lines_.insert(error.where()).second) {
      return;
    }
    const bool is_hidden = error.kind() == ErrorKind::hidden_state;
    // What the temporary file has kept is of no use to anyone.
    const Error plain(error.kind(), error.cause(), {error.where(), error.advice()});
    report_.findings.push_back(
        {is_hidden ? Finding::Kind::hidden_state : Finding::Kind::failing_card, plain.what(),
         seed});
  }

  std::shared_ptr<const Rulebook> game_;
  const Check* check_;
  CheckReport report_;
  std::set<std::pair<CardKind, Text>> ran_;
  std::set<std::string> faulty_lines_;
  std::uint64_t played_ = 0;
};

}  // namespace

CheckReport check_game(const std::shared_ptr<const Rulebook>& game, const Check& check) {
  game->choose_options(check.settings);  // A bad option is the caller's fault, not a finding.
  return Checker(game, check).run();
}

}  // namespace elsewhen
