#include "firing.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/scene.h"

#include "blame.h"
#include "charges.h"

namespace elsewhen {

Step::Step(Referee& referee, const Text& rule, const EntityId& subject, const Text& event,
           Kind kind)
    : referee_(&referee),
      rule_(&rule),
      subject_(&subject),
      event_(&event),
      kind_(kind),
      start_(referee.journal_->mark()) {}

Hash Step::seed_key() const {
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
  return {key, other_draws_[key]++};
}

void Step::count_firings(std::size_t count) {
  const std::size_t most = referee_->rulebook().budgets().step_size;
  firings_ += count;
  if (firings_ > most) {
    throw Error(ErrorKind::card_failed,
                fmt::format("the rule '{}' on '{}' set off more than {} firings", rule_->view(),
                            subject_->view(), most));
  }
}

void Step::check_size() const {
  const std::size_t most =
      referee_->rulebook().budgets().step_size * (kind_ == Kind::setup ? 20 : 1);
  // A hypothetical may have run on into a later turn, whose changes count from its own start.
  const Journal::Mark now = referee_->journal_->mark();
  if (now.changes - (now.turns == start_.turns ? start_.changes : 0) > most) {
    throw Error(ErrorKind::card_failed, fmt::format("one step made more than {} changes", most),
                {.advice = "Look for a loop that never ends."});
  }
}

bool Step::close() {
  referee_->journal_->prune(start_);
  return referee_->journal_->mark().changes > start_.changes;
}

Firing::Firing(Step& step, const Text& rule, const EntityId& subject, const Text& event,
               const Firing* cause, std::size_t parent)
    : step_(&step),
      rule_(&rule),
      subject_(&subject),
      event_(&event),
      cause_(cause),
      parent_(parent),
      depth_(cause != nullptr ? cause->depth_ + 1 : 0),
      editor_(*step.referee().journal_, this) {}

Value Firing::call(Referee& referee, Firing* firing, const Card& card, const EntityId& subject,
                   const Value& detail, std::span<const Stat> arguments) {
  if (referee.witness_ != nullptr && referee.witness_->card_ran) {
    referee.witness_->card_ran(card);
  }
  Scene scene(referee, firing, card.name, subject, arguments);
  return blaming({kind_name(card.kind), card.name, card.source, subject, referee.turn()},
                 [&] { return card.run(subject, scene, detail); });
}

Value Firing::consult(Referee& referee, const Card& card, const EntityId& subject,
                      const Value& detail, std::span<const Stat> arguments) {
  return call(referee, nullptr, card, subject, detail,
              arguments.empty() ? card.parameters : arguments);
}

bool Firing::is_triggered(Referee& referee, const Rule& rule, const EntityId& subject,
                          const Value& detail) {
  return rule.triggers.empty() || std::ranges::any_of(rule.triggers, [&](const Card* trigger) {
           return consult(referee, *trigger, subject, detail).is_true();
         });
}

const Card* Firing::failing_prereq(Referee& referee, std::span<const Card* const> prereqs,
                                   const EntityId& subject, const Value& detail) {
  for (const Card* prereq : prereqs) {
    if (!consult(referee, *prereq, subject, detail).is_true()) {
      return prereq;
    }
  }
  return nullptr;
}

void Firing::run(const Rule& rule, const Value& detail) {
  Referee& referee = step_->referee();
  if (rule.flaw) {
    throw Error(*rule.flaw);
  }
  if (depth_ > referee.rulebook().budgets().depth) {
    refuse_depth(rule);
  }
  const Card* woken_by = nullptr;
  Value answer;
  for (const Card* trigger : rule.triggers) {
    answer = consult(referee, *trigger, *subject_, detail);
    if (answer.is_true()) {
      woken_by = trigger;
      break;
    }
  }
  if (!rule.triggers.empty() && woken_by == nullptr) {
    tell_witness(Hearing::Outcome::no_trigger, nullptr);
    return;
  }
  // A plain `true` says nothing, so it does not displace an event's detail.
  const bool keeps_detail = answer.is_nil() || (answer.is(ValueType::boolean) && !detail.is_nil());
  const Value& passed_on = keeps_detail ? detail : answer;
  if (const Card* prereq = failing_prereq(referee, rule.prereqs, *subject_, passed_on)) {
    tell_witness(Hearing::Outcome::prereq_failed, prereq);
    return;
  }
  act(rule, passed_on, woken_by);
}

void Firing::make(const Rule& rule, const Value& choice, const std::optional<Cost>& cost) {
  if (cost) {
    step_->referee().journal_->begin_effect({.rule = *rule_, .card = "pay", .subject = *subject_});
    pay(editor_, *cost);
    if (is_awaited(events::paid)) {
      wake(events::paid, *subject_,
           Value::map(
               {{"move", *rule_}, {"choice", choice}, {"cost", as_declared(*cost, *subject_)}}),
           true);
    }
  }
  if (const std::optional<Value> cleared = clear_move(rule, choice)) {
    act(rule, *cleared);
  } else {
    dispatch();
  }
}

std::optional<Value> Firing::clear_move(const Rule& rule, const Value& choice) {
  if (!is_awaited(events::before_move)) {
    return choice;
  }
  const auto move = std::make_shared<Occurrence>(
      Occurrence{events::move, Value::map({{"move", rule.name}, {"choice", choice}})});
  std::vector<Waiting> after_the_actions = std::exchange(waiting_, {});
  wake(events::before_move, *subject_, move->detail, true);
  for (Waiting& next : waiting_) {
    next.parent = 0;
    next.occurrence = move;
  }
  dispatch();
  waiting_ = std::move(after_the_actions);
  return move->cancelled ? std::nullopt : std::optional(move->detail.at("choice"));
}

void Firing::act(const Rule& rule, const Value& detail, const Card* woken_by) {
  const Journal& journal = *step_->referee().journal_;
  const std::size_t changes_before = journal.present().changes.size();
  for (const Card* action : rule.actions) {
    perform(*action, detail);
  }
  dispatch();
  const bool changed = journal.present().changes.size() > changes_before;
  tell_witness(changed ? Hearing::Outcome::fired : Hearing::Outcome::changed_nothing, woken_by);
}

void Firing::perform(const Card& card, const Value& detail) {
  Referee& referee = step_->referee();
  referee.journal_->begin_effect({*rule_, card.name, card.source, *event_, *subject_, parent_});
  call(referee, this, card, *subject_, detail, card.parameters);
}

void Firing::dispatch() {
  // An event about what this very firing has destroyed is meant to be heard all the same.
  for (Waiting& next : waiting_) {
    next.needs_subject = next.needs_subject || (next.event != events::destroyed &&
                                                step_->referee().world().exists(next.subject));
  }
  for (const Waiting& next : std::exchange(waiting_, {})) {
    if ((next.needs_subject && !step_->referee().world().exists(next.subject)) ||
        (next.occurrence && next.occurrence->cancelled)) {
      continue;
    }
    Firing firing(*step_, next.rule->name, next.subject, next.event, this, next.parent);
    if (next.occurrence && next.event != next.occurrence->event) {
      firing.occurrence_ = next.occurrence.get();
    }
    firing.run(*next.rule, next.occurrence ? Value(next.occurrence->detail) : next.detail);
  }
}

Firing::Occurrence& Firing::occurrence(std::string_view deed) const {
  if (occurrence_ == nullptr) {
    throw Error(ErrorKind::bad_request,
                fmt::format("only a rule that runs before an event can {} it", deed),
                {.advice = "Give the rule a `when` such as \"before hit\"."});
  }
  return *occurrence_;
}

void Firing::leave_trace(const Key& key, const Value& value) {
  step_->referee().journal_->write(world_entity, key, value);
  step_->referee().journal_->write(world_entity, key, nil);
}

void Firing::alter(const Value& detail) {
  Occurrence& altered = occurrence("alter");
  if (altered.event == events::move && detail.at("move") != altered.detail.at("move")) {
    throw Error(ErrorKind::bad_request, "a move cannot be altered into another",
                {.advice = "Write world:alter { move = detail.move, choice = … }."});
  }
  if (detail != altered.detail) {
    leave_trace(altered_key,
                Value::map({{"event", altered.event}, {"old", altered.detail}, {"new", detail}}));
    altered.detail = detail;
  }
}

void Firing::cancel() {
  Occurrence& cancelled = occurrence("cancel");
  leave_trace(cancelled_key, cancelled.event);
  cancelled.cancelled = true;
}

void Firing::emit(const Text& event, const EntityId& subject, const Value& detail) {
  if (events::is_built_in(event)) {
    throw Error(ErrorKind::bad_request,
                fmt::format("the event '{}' is the engine's, and cannot be emitted", event.view()),
                {.advice = "Choose another name for it."});
  }
  if (step_->kind() == Step::Kind::edit) {
    throw Error(ErrorKind::bad_request, "an edit cannot emit an event",
                {.advice = "Only a card can. To try it out, use world:imagine."});
  }
  if (step_->referee().agenda()->woken_before(event).empty()) {
    announce(event, subject, detail);
    return;
  }
  const std::size_t first = waiting_.size();
  announce(std::string(events::before) + event.str(), subject, detail);
  announce(event, subject, detail);
  const auto occurrence = std::make_shared<Occurrence>(Occurrence{event, detail});
  for (Waiting& next : std::span(waiting_).subspan(first)) {
    next.occurrence = occurrence;
  }
}

void Firing::announce(const Text& event, const EntityId& subject, const Value& detail) {
  if (!is_awaited(event)) {
    return;
  }
  if (subject != world_entity) {
    wake(event, subject, detail, false);
    return;
  }
  Referee& referee = step_->referee();
  const std::size_t parent = referee.journal_->present().effects.size();
  for (const Rule* rule : referee.agenda()->woken_by(event)) {
    const std::vector<EntityId> subjects = rule->on.subjects(referee.world());
    step_->count_firings(subjects.size());
    for (const EntityId& each : subjects) {
      waiting_.push_back({referee.agenda(), rule, each, event, detail, parent, true});
    }
  }
}

bool Firing::is_awaited(const Text& event) const {
  return step_->kind() != Step::Kind::setup && step_->kind() != Step::Kind::edit &&
         !step_->referee().agenda()->woken_by(event).empty();
}

void Firing::wake(const Text& event, const EntityId& subject, const Value& detail,
                  bool needs_subject) {
  Referee& referee = step_->referee();
  const std::size_t parent = referee.journal_->present().effects.size();
  for (const Rule* rule : referee.agenda()->woken_by(event)) {
    if (rule->on.suits(referee.world(), subject)) {
      step_->count_firings(1);
      waiting_.push_back({referee.agenda(), rule, subject, event, detail, parent, needs_subject});
    }
  }
}

void Firing::created(const EntityId& entity) {
  if (is_awaited(events::created)) {
    wake(events::created, entity, nil, true);
  }
}

void Firing::destroying(const EntityId& entity) {
  if (is_awaited(events::destroyed)) {
    Value::Map last_stats;
    for (const auto& [key, value] : step_->referee().world().stats(entity)) {
      last_stats.emplace_back(key, value);
    }
    wake(events::destroyed, entity, Value::map(std::move(last_stats)), false);
  }
}

void Firing::changed(const Change& change) {
  if (change.key == keys::location && is_awaited(events::moved)) {
    wake(events::moved, change.entity,
         Value::map({{"from", change.old_value}, {"to", change.new_value}}), true);
  }
  if (is_awaited(events::changed)) {
    wake(events::changed, change.entity,
         Value::map({{"key", change.key}, {"old", change.old_value}, {"new", change.new_value}}),
         true);
  }
}

void Firing::tell_witness(Hearing::Outcome outcome, const Card* card) const {
  const Referee& referee = step_->referee();
  if (referee.witness_ != nullptr && referee.witness_->rule_heard && referee.imagined_depth_ == 0) {
    referee.witness_->rule_heard(
        {*rule_, *subject_, *event_, outcome, card != nullptr ? card->name : Text()});
  }
}

void Firing::refuse_depth(const Rule& rule) const {
  // The loop is the stretch of the chain back to where this rule last fired.
  constexpr std::size_t longest_shown = 20;
  std::string loop;
  const Firing* link = this;
  for (std::size_t length = 0; link != nullptr && length < longest_shown; ++length) {
    const std::string name =
        fmt::format("'{}' on '{}'", link->rule_->view(), link->subject_->view());
    loop = loop.empty() ? name : fmt::format("{} sets off {}", name, loop);
    link = length > 0 && *link->rule_ == *rule_ ? nullptr : link->cause_;
  }
  const Referee& referee = step_->referee();
  throw Error(ErrorKind::card_failed,
              fmt::format("effects set each other off more than {} deep in turn {}: {}",
                          referee.rulebook().budgets().depth, referee.turn().number, loop),
              {.where = rule.actions.empty() ? "" : rule.actions.front()->source.str(),
               .advice = "Give one of these rules a prereq that ends the loop."});
}

}  // namespace elsewhen
