#include "elsewhen/draft.h"

#include <exception>
#include <utility>

#include "elsewhen/branch_names.h"
#include "elsewhen/error.h"
#include "elsewhen/secrets.h"
#include "elsewhen/stats.h"

namespace elsewhen {
namespace {

Journal& draft_from(Match& match, const std::optional<Moment>& from,
                    const Draft::Destination& destination) {
  if (!destination.name.empty()) {
    check_branch_name(match.history(), destination.name);
  }
  if (from) {
    match.timeline().seek(*from);
  } else {
    match.timeline().reset();
  }
  return match.timeline().draft();
}

MatchArchive::Line line_of(Match& match) {
  return [&timeline = match.timeline()] {
    const std::optional<Moment>& here = timeline.moment();
    return here ? std::optional(here->branch) : std::nullopt;
  };
}

}  // namespace

Draft::Draft(Match& match, const Moment& from, Destination destination)
    : match_(&match),
      destination_(std::move(destination)),
      sitting_(match.shelf(), draft_from(match, from, destination_), line_of(match),
               match.witness()) {
  outcome_.start = match.timeline().moment().value();
  outcome_.end = outcome_.start;
}

Draft::Draft(Match& match, const std::shared_ptr<const Rulebook>& game, std::int64_t seed,
             const Value& options, Destination destination)
    : match_(&match),
      destination_(std::move(destination)),
      sitting_(match.shelf(), draft_from(match, std::nullopt, destination_), line_of(match),
               match.witness()),
      rules_to_store_(game) {
  sitting_.set_up(game, seed, options);
}

Draft::~Draft() {
  if (std::uncaught_exceptions() > 0 && has_lost_what_it_kept()) {
    match_->timeline().reset();
  } else {
    match_->timeline().discard();
  }
}

/// A write may fail after keep() has returned, and the cursor then stands on nothing.
bool Draft::has_lost_what_it_kept() const noexcept {
  try {
    return branch_ && match_->history().branch(*branch_).tip < outcome_.end.time();
  } catch (const std::exception&) {
    return true;
  }
}

void Draft::change_rules(const std::shared_ptr<const Rulebook>& game, const Settings& settings) {
  const World& world = sitting_.journal().world();
  if (game) {
    bring_in(game, adopt_rules(world, *game), settings);
  } else {
    bring_in(match_->shelf().of(world), {}, settings);
  }
}

void Draft::change_decks(const std::shared_ptr<const Rulebook>& game,
                         const std::vector<RuleDeclaration>& decks) {
  bring_in(game, adopt_rules(sitting_.journal().world(), game->version(), decks), {});
}

void Draft::bring_in(const std::shared_ptr<const Rulebook>& rules, std::vector<Assignment> edit,
                     const Settings& settings) {
  const World& world = sitting_.journal().world();
  const Value options = world.get(world_entity, keys::options);
  edit.push_back({world_entity, keys::options, rules->choose_options(settings, options)});
  std::erase_if(edit, [&world](const Assignment& part) {
    return part.entity == world_entity && world.get(part.entity, part.key) == part.value;
  });
  if (!edit.empty()) {
    match_->shelf().add(rules);
    referee().edit(edit);
    rules_to_store_ = rules;
  }
}

BranchId Draft::choose_branch() {
  History& history = match_->history();
  const Timeline& timeline = match_->timeline();
  const std::optional<Moment>& here = timeline.moment();
  if (destination_.name.empty() && !destination_.always_fork && timeline.is_at_tip()) {
    return here.value().branch;
  }
  std::string name = destination_.name;
  if (name.empty()) {
    const std::string like = here ? history.branch(here->branch).label.name : "main";
    name = history.find_branch(like) ? free_branch_name(history, like) : like;
  }
  outcome_.forked = true;
  return history.add_branch({name}, destination_.made_by,
                            here ? std::optional(timeline.fork_point()) : std::nullopt);
}

void Draft::keep() {
  Timeline& timeline = match_->timeline();
  if (!timeline.world().get(world_entity, copy_for_key).is_nil()) {
    throw Error(ErrorKind::bad_request, "this is only what one guest saw of a hosted match",
                {.advice = "The whole match can be downloaded when it has finished."});
  }
  const bool is_new_root = !timeline.moment();
  const Tick kept_ticks = is_new_root ? Tick(0) : timeline.moment()->tick;
  try {
    if (rules_to_store_) {
      match_->history().add_rules(std::exchange(rules_to_store_, nullptr)->source());
    }
    if (!branch_) {
      branch_ = choose_branch();
    }
    outcome_.changes -= kept_ticks.number;
    for (const TurnRecord& record : timeline.drafted_turns()) {
      outcome_.changes += record.last_tick().number;
    }
    if (is_new_root) {
      outcome_.start = {*branch_, Turn(0),
                        timeline.drafted_turns().front().moves.front().last_tick};
    }
    timeline.keep(*branch_);
  } catch (...) {
    // The history may have dropped what the cursor stands on.
    match_->history().abandon();
    timeline.reset();
    throw;
  }
  outcome_.end = timeline.moment().value();
}

void Draft::discard() {
  match_->timeline().discard();
  sitting_.resume();
}

void Draft::commit_now_and_then(const Watch& watch) {
  if (branch_ && std::chrono::steady_clock::now() - last_commit_ >= std::chrono::seconds(1)) {
    match_->commit();
    last_commit_ = std::chrono::steady_clock::now();
    last_saved_ = match_->name(outcome_.end);
    if (watch.progress) {
      watch.progress(outcome_.end);
    }
  }
}

Moment start_of_step(Match& match, const Moment& at) {
  return Draft(match, at, {}).outcome().start;
}

}  // namespace elsewhen
