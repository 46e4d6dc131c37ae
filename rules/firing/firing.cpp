#include "firing.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/engine_cards.h"
#include "elsewhen/error.h"
#include "elsewhen/platform/this_thread.h"
#include "elsewhen/scene.h"
#include "elsewhen/standings.h"

#include "blame.h"
#include "rulebook/require_card.h"
#include "state/charges.h"
#include "state/pile_order.h"

namespace elsewhen {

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
  if (depth_ > 0) {
    check_chain(rule);
  }
  const Card* woken_by = nullptr;
  Value answer;
  for (const Card* trigger : rule.triggers) {
    answer = consult(referee, *trigger, *subject_, detail);
    if (answer.is_true()) {
      step_->count_bulk(answer);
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

void Firing::make(const Rule& rule, const Value& choice, const Value& cost) {
  Cost charges;
  add_charges(charges, editor_.world(), *subject_, cost);
  // Since it was chosen, an earlier seat may have taken the means, or its player's place.
  if (!is_affordable(charges) || has_dropped_out(editor_.world(), *subject_) ||
      has_finished(editor_.world())) {
    step_->journal().begin_effect(
        {.rule = *rule_, .card = "lapse", .subject = *subject_, .parent = parent_});
    leave_trace(cancelled_key, *rule_);
    return;
  }
  if (!cost.is_nil()) {
    step_->journal().begin_effect(
        {.rule = *rule_, .card = engine_cards::pay, .subject = *subject_, .parent = parent_});
    pay(editor_, charges);
    if (is_awaited(events::paid)) {
      wake(events::paid, *subject_,
           Value::map({{"move", *rule_}, {"choice", choice}, {"cost", cost}}), IfGone::drop);
    }
  }
  if (is_awaited(events::before_move)) {
    make_unless_prevented(rule, choice);
  } else {
    act(rule, choice);
  }
}

void Firing::make_unless_prevented(const Rule& rule, const Value& choice) {
  const auto move = std::make_shared<Occurrence>(
      Occurrence{events::move, Value::map({{"move", rule.name}, {"choice", choice}})});
  const std::shared_ptr<const Agenda> agenda = step_->referee().agenda();
  std::vector<Waiting> after_the_actions = std::exchange(waiting_, {});
  wake(events::before_move, *subject_, move->detail, IfGone::drop);
  for (Waiting& next : waiting_) {
    next.parent = parent_;
    next.occurrence = move;
  }
  dispatch();
  waiting_ = std::move(after_the_actions);
  if (!move->cancelled && !step_->is_suspended()) {
    act(rule, move->detail.at("choice"));
    return;
  }
  if (const Rule* current = agenda->find(events::move, rule.name)) {
    waiting_.insert(waiting_.begin(), {.agenda = agenda,
                                       .rule = current,
                                       .subject = *subject_,
                                       .event = events::move,
                                       .parent = parent_,
                                       .occurrence = move});
  }
  dispatch();
}

void Firing::answer(const Asked& asked, const Value& choice, Suspension rest) {
  const Text& use = asked.question.card;
  // Through a facade another's question has no card, and so an imagined answer does nothing.
  if (!use.empty()) {
    Card card = card_as_used(step_->referee().rulebook(), CardKind::action, use);
    card.parameters.push_back({"detail", asked.question.detail});
    occurrence_ = asked.occurrence;
    resumable_ = &rest.waiting;
    perform(card, choice);
    resumable_ = nullptr;
    dispatch();
  }
  go_on(std::move(rest));
}

void Firing::go_on(Suspension rest) {
  std::ranges::move(rest.questions, std::back_inserter(step_->suspension().questions));
  waiting_ = std::move(rest.waiting);
  dispatch();
}

void Firing::ask(Question question) {
  step_->count_firings(1);
  step_->count_bulk(question.detail);
  step_->suspension().questions.push_back(
      {std::move(question), *rule_, step_->journal().present().effects.size(), occurrence_});
}

std::vector<Value> Firing::resumable() const {
  std::vector<Value> described;
  for (const Waiting& next : resumable_ != nullptr ? *resumable_ : std::vector<Waiting>{}) {
    if (!next.occurrence || !next.occurrence->cancelled) {
      described.push_back(describe(next));
    }
  }
  return described;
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
  if (waiting_.empty()) {
    return;
  }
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
    if (step_->is_suspended()) {
      step_->suspension().waiting.push_back(next);
    } else {
      resume(next);
    }
  }
}

void Firing::resume(const Waiting& next) {
  const bool is_move = next.event == events::move;
  Firing firing(*step_, next.rule->name, next.subject, is_move ? no_name : next.event, this,
                next.parent);
  const Value detail = next.occurrence ? next.occurrence->detail : next.detail;
  if (is_move && next.occurrence) {
    firing.act(*next.rule, detail.at("choice"));
  } else if (is_move) {
    firing.make(*next.rule, detail.at("choice"), detail.at("cost"));
  } else {
    if (next.occurrence && next.event != next.occurrence->event) {
      firing.occurrence_ = next.occurrence;
    }
    firing.run(*next.rule, detail);
  }
}

Occurrence& Firing::occurrence(std::string_view deed) const {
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
  if (!occurrence_ && resumable_ != nullptr) {
    for (const Waiting& dropped : std::exchange(*resumable_, {})) {
      leave_trace(cancelled_key, dropped.event);
    }
    return;
  }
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
  if (step_->kind() == Step::Kind::view) {
    throw Error(ErrorKind::bad_request, "a facade cannot emit an event");
  }
  if (step_->kind() == Step::Kind::edit) {
    throw Error(ErrorKind::bad_request, "an edit cannot emit an event",
                {.advice = "Only a card can. To try it out, use world:imagine."});
  }
  step_->count_bulk(detail);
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
    wake(event, subject, detail, IfGone::run);
    return;
  }
  Referee& referee = step_->referee();
  const std::size_t parent = referee.journal_->present().effects.size();
  for (const Rule* rule : referee.agenda()->woken_by(event)) {
    const std::vector<EntityId> subjects = rule->on.subjects(referee.world());
    step_->count_firings(subjects.size());
    for (const EntityId& each : subjects) {
      waiting_.push_back({.agenda = referee.agenda(),
                          .rule = rule,
                          .subject = each,
                          .event = event,
                          .detail = detail,
                          .parent = parent,
                          .needs_subject = true});
    }
  }
}

void Firing::wake(const Text& event, const EntityId& subject, const Value& detail, IfGone if_gone) {
  Referee& referee = step_->referee();
  const std::size_t parent = referee.journal_->present().effects.size();
  for (const Rule* rule : referee.agenda()->woken_by(event)) {
    if (rule->on.suits(referee.world(), subject)) {
      step_->count_firings(1);
      waiting_.push_back({.agenda = referee.agenda(),
                          .rule = rule,
                          .subject = subject,
                          .event = event,
                          .detail = detail,
                          .parent = parent,
                          .needs_subject = if_gone == IfGone::drop});
    }
  }
}

void Firing::created(const EntityId& entity) {
  step_->count_birth(entity);
  keep_pile_order(step_->journal(), entity, nil);
  if (is_awaited(events::created)) {
    wake(events::created, entity, nil, IfGone::drop);
  }
}

void Firing::destroying(const EntityId& entity) {
  if (is_awaited(events::destroyed)) {
    Value::Map last_stats;
    for (const auto& [key, value] : step_->referee().world().stats(entity)) {
      last_stats.emplace_back(key, value);
    }
    wake(events::destroyed, entity, Value::map(std::move(last_stats)), IfGone::run);
  }
}

void Firing::changed(const Change& change) {
  if (change.key == keys::location && is_awaited(events::moved)) {
    wake(events::moved, change.entity,
         Value::map({{"from", change.old_value}, {"to", change.new_value}}), IfGone::drop);
  }
  if (is_awaited(events::changed)) {
    wake(events::changed, change.entity,
         Value::map({{"key", change.key}, {"old", change.old_value}, {"new", change.new_value}}),
         IfGone::drop);
  }
  if (change.key == keys::location) {
    // Copies, as the record that holds the change is about to grow.
    keep_pile_order(step_->journal(), EntityId(change.entity), Value(change.old_value));
  }
}

void Firing::tell_witness(Hearing::Outcome outcome, const Card* card) const {
  const Referee& referee = step_->referee();
  if (referee.witness_ != nullptr && referee.witness_->rule_heard && referee.imagined_depth_ == 0 &&
      step_->kind() != Step::Kind::view) {
    referee.witness_->rule_heard(
        {*rule_, *subject_, *event_, outcome, card != nullptr ? card->name : Text()});
  }
}

void Firing::check_chain(const Rule& rule) const {
  const Budgets& budgets = step_->referee().rulebook().budgets();
  if (depth_ > budgets.depth) {
    refuse_chain(rule, fmt::format("more than {} deep", budgets.depth));
  }
  // A wide step may honestly take long, as each of many subjects has a card's whole budget.
  constexpr std::size_t shallow = 4;
  if (depth_ <= shallow) {
    return;
  }
  if (!platform::has_stack_room()) {
    refuse_chain(rule, fmt::format("{} deep, which fills the program's stack,", depth_));
  }
  if (step_->is_out_of_time()) {
    refuse_chain(rule, fmt::format("past the budget of {} s of processor time", budgets.seconds));
  }
}

void Firing::refuse_chain(const Rule& rule, std::string_view how_far) const {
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
  throw Error(ErrorKind::card_failed,
              fmt::format("effects set each other off {} in turn {}: {}", how_far,
                          step_->referee().turn().number, loop),
              over_budget("Give one of these rules a prereq that ends the loop",
                          rule.actions.empty() ? "" : rule.actions.front()->source.str()));
}

}  // namespace elsewhen
