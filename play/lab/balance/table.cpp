#include "table.h"

#include <atomic>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/error.h"
#include "elsewhen/extract.h"
#include "elsewhen/platform/files.h"
#include "elsewhen/players.h"

#include "observer.h"

namespace elsewhen::lab {
namespace {

/// Stands in for the records that bare play does not keep, and tells if they were missed.
class NoArchive final : public Archive {
public:
  bool was_asked() const { return was_asked_; }

  Value own_past(Turn /*turn*/, const StatName& /*stat*/) const override { refuse(); }
  Value look_up(const Lookup& /*lookup*/, const Reader& /*reader*/) const override { refuse(); }

private:
  [[noreturn]] void refuse() const {
    was_asked_ = true;
    throw Error(ErrorKind::bad_request, "this play keeps no records");
  }

  mutable std::atomic<bool> was_asked_ = false;
};

MatchResult blank_result(const Study& study, const Fixture& fixture) {
  MatchResult result{.number = fixture.number,
                     .variant = fixture.variant,
                     .pair = fixture.pair,
                     .round = fixture.round,
                     .seed = fixture.seed};
  for (const std::string& player : study.variants[fixture.variant].seats) {
    const auto set = fixture.sets.find(set_option(player));
    const std::vector<std::string>& bots = fixture.players;
    result.seats.push_back({.bot = bots.empty() ? "" : bots[result.seats.size() % bots.size()],
                            .set = set == fixture.sets.end() ? "" : to_label(set->second)});
  }
  return result;
}

void reseed(Referee& referee, std::int64_t seed) {
  referee.edit({{world_entity, keys::seed, seed}});
}

/// One stretch of Match::run(): a decision with the opening before it, or a turn that needs none.
void play_next(Referee& referee, const Chooser& players, Observer& observer) {
  if (!referee.awaits_decision()) {
    referee.run_world();
    observer.has_played();
  }
  if (!referee.awaits_decision()) {
    return;
  }
  constexpr std::size_t most_decisions = 5'000;
  if (referee.decisions_this_turn() >= most_decisions) {
    throw Error(
        ErrorKind::card_failed,
        fmt::format("turn {} has not ended after {} moves", referee.turn().number, most_decisions),
        {.advice = "Let one of the game's moves call world:end_turn."});
  }
  const LegalMove chosen = ask_for_move(referee, players);
  observer.will_play(chosen);
  referee.play(chosen.decision, chosen.notation);
  observer.has_played();
}

/// `settle` does away with the journal's past after each stretch.
void play_out(Referee& referee, const Chooser& players, Observer& observer, std::int64_t turns,
              const std::function<void()>& settle) {
  if (referee.is_turn_over()) {
    observer.sample();
  }
  while (turns > 0 && !referee.is_finished()) {
    play_next(referee, players, observer);
    settle();
    if (referee.is_turn_over()) {
      observer.sample();
      --turns;
    }
  }
  observer.conclude();
}

void throw_if_stopped(const GameHost& host) {
  if (host.should_stop && host.should_stop()) {
    throw Error(ErrorKind::stopped, "the match was stopped");
  }
}

}  // namespace

Table::Table(const Study& study, const PositionFile* position, Seating seating)
    : study_(&study), position_(position), seating_(std::move(seating)) {
  seating_.host.budgets = study.budgets;
}

const std::shared_ptr<const Rulebook>& Table::rules(std::size_t variant) {
  std::shared_ptr<const Rulebook>& loaded = rules_[variant];
  if (!loaded) {
    loaded = load_stored_game(study_->variants[variant].rules, seating_.host);
  }
  return loaded;
}

Value Table::options(const Fixture& fixture) {
  return rules(fixture.variant)
      ->choose_options(fixture.sets, study_->variants[fixture.variant].options);
}

Chooser Table::players(const Fixture& fixture) const {
  return seat_players(fixture.players, study_->variants[fixture.variant].seats.size(), seating_);
}

void Table::change_rules(Draft& draft, std::size_t variant) {
  Settings settings;
  const Value& in_force = draft.referee().world().get(world_entity, keys::options);
  for (const auto& [name, value] : study_->variants[variant].options.as_map()) {
    if (value != in_force.at(name)) {
      settings[to_label(name)] = value;
    }
  }
  // The same rules keep any decks that were edited on the way there.
  const bool is_other = rules(variant)->version() != rules_version(draft.referee().world());
  draft.change_rules(is_other ? rules(variant) : nullptr, settings);
}

const Table::Start& Table::start(std::size_t variant) {
  if (!starts_.contains(variant)) {
    Match match = position_->open(seating_.host);
    Draft draft(match, position_->moment_in(match), {});
    change_rules(draft, variant);
    const Journal& journal = draft.sitting().journal();
    starts_.emplace(variant, Start{journal.world(), journal.present()});
  }
  return starts_.at(variant);
}

World Table::first_world(const Fixture& fixture) {
  if (position_ != nullptr) {
    return start(fixture.variant).world;
  }
  World world;
  Journal journal(world);
  Referee(*rules(fixture.variant), journal).set_up(fixture.seed, options(fixture));
  return world;
}

Moment Table::begin(Match& match, const Fixture& fixture) {
  std::optional<Draft> draft;
  if (position_ == nullptr) {
    draft.emplace(match, rules(fixture.variant), fixture.seed, options(fixture),
                  Draft::Destination{"main"});
  } else {
    const Match source = position_->open(seating_.host);
    extract(source.history(), {position_->moment_in(source)}, match.history());
    draft.emplace(match, position_->moment_in(match), Draft::Destination{});
    change_rules(draft.value(), fixture.variant);
    reseed(draft.value().referee(), fixture.seed);
  }
  draft.value().keep();
  match.commit();
  return draft.value().outcome().end;
}

void Table::play_bare(const Fixture& fixture, const Archive& archive, MatchResult& result) {
  Start from = position_ != nullptr ? start(fixture.variant) : Start{};
  Journal journal(from.world, std::move(from.turn));
  Referee referee(*rules(fixture.variant), journal, nullptr, &archive);
  if (position_ != nullptr) {
    reseed(referee, fixture.seed);
  } else {
    referee.set_up(fixture.seed, options(fixture));
  }
  Observer observer(*study_, journal, result);
  play_out(referee, players(fixture), observer, study_->turns, [&] {
    throw_if_stopped(seating_.host);
    journal.forget_past();
  });
}

void Table::play_recorded(const Fixture& fixture, MatchResult& result) {
  const platform::ScratchFolder folder;
  Match match = Match::create(folder.path() / "match.db", false, seating_.host);
  Draft draft(match, begin(match, fixture), {});
  Observer observer(*study_, draft.sitting().journal(), result);
  play_out(draft.referee(), players(fixture), observer, study_->turns, [&] {
    throw_if_stopped(seating_.host);
    draft.keep();
  });
}

MatchResult Table::play(const Fixture& fixture) {
  MatchResult result = blank_result(*study_, fixture);
  const NoArchive archive;
  try {
    if (needs_records_) {
      play_recorded(fixture, result);
    } else {
      play_bare(fixture, archive, result);
    }
  } catch (const Error& error) {
    if (is_interruption(error)) {
      throw;
    }
    result.ending = Ending::failed;
    result.error = error.what();
    result.uses.clear();
    result.samples.clear();
    // Whatever the failure left in the interpreter must not reach the next match.
    rules_.erase(fixture.variant);
  }
  if (archive.was_asked()) {
    needs_records_ = true;
    return play(fixture);
  }
  return result;
}

}  // namespace elsewhen::lab
