#include "step.h"

#include <algorithm>

#include <fmt/core.h>

#include "elsewhen/bulk.h"
#include "elsewhen/engine_cards.h"
#include "elsewhen/error.h"
#include "elsewhen/standings.h"

#include "rulebook/waking.h"

namespace elsewhen {
namespace {

/// `excess` has a blank for the budget.
void require_within(std::size_t amount, std::size_t budget, std::string_view excess) {
  if (amount > budget) {
    throw Error(ErrorKind::card_failed, fmt::format(fmt::runtime(excess), budget),
                over_budget("Look for a loop that never ends"));
  }
}

}  // namespace

Step::Step(Referee& referee, const Text& rule, const EntityId& subject, const Text& event,
           Kind kind)
    : referee_(&referee),
      rule_(&rule),
      subject_(&subject),
      event_(&event),
      kind_(kind),
      start_(referee.journal_->mark()),
      unsettled_(start_) {
  if (referee.recording_ == nullptr && referee.imagined_depth_ == 0 &&
      (kind == Kind::play || kind == Kind::edit)) {
    referee.recording_ = this;
  }
}

Step::~Step() {
  if (referee_->recording_ == this) {
    referee_->recording_ = nullptr;
  }
}

Hash Step::seed_key() const {
  if (kind_ == Kind::view) {
    throw Error(ErrorKind::bad_request, "a facade cannot draw dice",
                {.advice = "Draw them in an action, and keep the outcome in a stat."});
  }
  ++referee_->rolls_;
  return hash_value(referee_->world().get(world_entity, keys::seed), referee_->dice_salt_);
}

Draw Step::draw(const Text& rule, const EntityId& subject) {
  if (!dice_key_) {
    Hash key = hash_number(static_cast<std::uint64_t>(referee_->turn().number), seed_key());
    key = hash_number(referee_->decisions_this_turn(), key);
    dice_key_ =
        hash_text(event_->view(), hash_text(subject_->view(), hash_text(rule_->view(), key)));
  }
  if (rule == *rule_ && subject == *subject_) {
    return {*dice_key_, opening_draws_++};
  }
  const Hash key = hash_text(subject.view(), hash_text(rule.view(), *dice_key_));
  if (!other_draws_) {
    other_draws_ = std::make_unique<decltype(other_draws_)::element_type>();
  }
  return {key, (*other_draws_)[key]++};
}

void Step::count_firings(std::size_t count) {
  const std::size_t most = referee_->rulebook().budgets().step_size;
  firings_ += count;
  if (firings_ > most) {
    throw Error(ErrorKind::card_failed,
                fmt::format("the rule '{}' on '{}' set off more than {} firings", rule_->view(),
                            subject_->view(), most),
                over_budget("Look for rules that set each other off"));
  }
}

void Step::count_birth(const EntityId& entity) {
  // One verb may make a whole grid.
  check_size();
  // An endless set-up looks like a large world, but most of a large world is portals.
  if (kind_ == Kind::setup && !referee_->world().is(entity, kinds::portal)) {
    require_within(++births_, referee_->rulebook().budgets().step_size * 3 / 2,
                   "it made more than {} places and things");
  }
}

void Step::count_bulk(const Value& value) {
  bulk_ += bulk_of(value);
  require_within(bulk_, referee_->rulebook().budgets().memory,
                 "one step passed on more than {} bytes of lists and texts");
}

void Step::check_size_exactly() const {
  const Budgets& budgets = referee_->rulebook().budgets();
  const World& world = referee_->world();
  // A set-up earns its further changes by what it builds.
  constexpr std::size_t earned_by_a_stat = 8;
  constexpr std::size_t most_times_the_budget = 20;
  std::size_t most = budgets.step_size;
  if (kind_ == Kind::setup) {
    most = std::min(most + (earned_by_a_stat * world.size()), most_times_the_budget * most);
  }
  // A hypothetical may have run on into a later turn, whose changes count from its own start.
  const Journal::Mark now = referee_->journal_->mark();
  require_within(now.changes - (now.turns == start_.turns ? start_.changes : 0), most,
                 "one step made more than {} changes");
  require_within(world.size(), budgets.world_size, "the world holds more than {} stats");
  require_within(now.changes, budgets.world_size, "one turn made more than {} changes");
  require_within(world.bulk(), budgets.memory,
                 "the world holds more than {} bytes of lists and texts");
  require_within(now.bulk, budgets.memory, "one turn wrote more than {} bytes of lists and texts");
}

bool Step::is_out_of_time() {
  const Budgets& budgets = referee_->rulebook().budgets();
  return time_.is_due() &&
         time_.is_passed(budgets, budgets.instructions / 2, referee_->world().size() + firings_);
}

bool Step::is_suspended() const {
  const World& world = referee_->world();
  return std::ranges::any_of(suspension_.questions, [&world](const Asked& asked) {
    return !has_dropped_out(world, asked.question.player) && !has_finished(world);
  });
}

Archive::Reader Step::reader() const {
  return {*rule_, *subject_, *event_, static_cast<std::int64_t>(referee_->decisions_this_turn())};
}

Value Step::look_up(const Archive::Lookup& lookup) {
  const auto known = std::ranges::find(lookups_, lookup, &decltype(lookups_)::value_type::first);
  if (known != lookups_.end()) {
    return known->second;
  }
  // What could not be recorded when the step closes is refused now, at the card's line.
  [[maybe_unused]] const Value recordable =
      lookup.stat ? Value::list({lookup.moment, lookup.stat->entity, lookup.stat->key})
                  : Value(lookup.moment);
  if (referee_->archive_ != nullptr) {
    return lookups_.emplace_back(lookup, referee_->archive_->look_up(lookup, reader())).second;
  }
  if (lookup.stat) {
    throw Error(ErrorKind::bad_request,
                fmt::format("there is no moment '{}', as this play has no match file",
                            lookup.moment.view()));
  }
  return nil;
}

void Step::record_lookups() {
  journal().begin_effect(
      {.rule = *rule_, .card = engine_cards::read, .event = *event_, .subject = *subject_});
  for (const auto& [lookup, value] : lookups_) {
    journal().write(world_entity, read_key,
                    Value::map({{"moment", lookup.moment},
                                {"entity", lookup.stat ? Value(lookup.stat->entity) : nil},
                                {"key", lookup.stat ? Value(lookup.stat->key) : nil},
                                {"value", value},
                                {"decisions", reader().decisions}}));
    journal().write(world_entity, read_key, nil);
  }
}

void Step::record_questions() {
  if (!is_suspended()) {
    return;
  }
  Suspension suspension = std::exchange(suspension_, {});
  std::erase_if(suspension.questions, [this](const Asked& asked) {
    return has_dropped_out(referee_->world(), asked.question.player);
  });
  const Asked& first = suspension.questions.front();
  journal().begin_effect(
      {.card = engine_cards::ask, .subject = first.question.player, .parent = first.parent});
  write_suspension(journal(), suspension);
}

bool Step::close() {
  if (!suspension_.questions.empty()) {
    record_questions();
  }
  if (!lookups_.empty()) {
    record_lookups();
  }
  journal().prune(start_);
  if (journal().present().changes.size() == start_.changes) {
    return false;
  }
  if (!referee_->agenda()->watchers().empty()) {
    const std::shared_ptr<const Agenda> agenda = referee_->agenda();
    wake_watchers(journal(), *agenda, start_.changes);
  }
  return true;
}

void Step::settle() {
  record_questions();
  const std::shared_ptr<const Agenda> agenda = referee_->agenda();
  wake_watchers(journal(), *agenda,
                journal().mark().turns == unsettled_.turns ? unsettled_.changes : 0);
  catch_up();
}

}  // namespace elsewhen
