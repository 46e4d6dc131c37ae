#include "plan_sentence.h"

#include <algorithm>

#include <fmt/core.h>

#include "elsewhen/engine_cards.h"
#include "elsewhen/plans.h"

#include "changes_in_words.h"
#include "look/guises.h"

namespace elsewhen {
namespace {

std::string mismatch(const EffectView& view, const Value& why) {
  const EntityId entity = why.at("entity").as_entity();
  const Key key = to_label(why.at("key"));
  const Value& found = why.at("found");
  const Value& expected = why.at("expected");
  const std::string title = view.title(entity);
  if (why.at("reason") == Value(entity.str() + " is gone")) {
    return title + " is gone";
  }
  if (key == keys::location && !found.is_nil() && expected.is(ValueType::entity)) {
    return fmt::format("{} is in {}, and not in {}", title, view.say(found), view.say(expected));
  }
  const bool read_alike = view.say(found) == view.say(expected);
  const auto said = [&](const Value& value) -> std::string {
    if (value.is_nil()) {
      return "nothing";
    }
    return read_alike ? to_string(value) : view.say(value);
  };
  return fmt::format("{}{} is {}, and not {}", entity == world_entity ? "the " : title + "'s ",
                     in_words(key), said(found), said(expected));
}

}  // namespace

std::string reason_for_cancelling(const EffectView& view) {
  const auto change = std::ranges::find(view.recorded(), contradiction_key, &Change::key);
  if (change == view.recorded().end() || !change->new_value.is(ValueType::map)) {
    return "";
  }
  const Value& why = change->new_value;
  if (why.at("entity").is(ValueType::entity)) {
    return mismatch(view, why);
  }
  const Value subject = view.get(change->entity, keys::subject);
  std::string reason = to_label(why.at("reason"));
  return reason == to_label(subject) + " is gone" ? view.say(subject) + " is gone" : reason;
}

std::string whose_plan(const EffectView& view, const EntityId& plan) {
  const Value subject = view.get(plan, keys::subject);
  const bool is_own = !subject.is_nil() && subject != Value(world_entity);
  const std::string title = view.title(plan);
  return (is_own ? view.say(subject) + "'s " : "the ") +
         (view.get(plan, plan_title_key).is_nil() ? title : fmt::format("plan \"{}\"", title));
}

const LookSheet::PlanWords* words_for_plan(const EffectView& view, const EntityId& plan) {
  const auto words = view.sheet().plans.find(to_label(view.get(plan, keys::type)));
  return words == view.sheet().plans.end() ? nullptr : &words->second;
}

std::string plan_sentence(const EffectView& view, const EntityId& plan) {
  const bool is_cancelled = view.is_engines(engine_cards::cancel_plan);
  if (const LookSheet::PlanWords* words = words_for_plan(view, plan)) {
    if (auto sentence = view.first_of(is_cancelled ? words->cancelled : words->step)) {
      return std::move(*sentence);
    }
  }
  if (is_cancelled) {
    const std::string reason = reason_for_cancelling(view);
    return capitalised(whose_plan(view, plan) + " is cancelled" +
                       (reason.empty() ? "" : ": " + reason));
  }
  std::string changes = changes_in_words(view);
  if (changes.empty()) {
    const bool is_done = std::ranges::count(view.recorded(), keys::kind, &Change::key) > 0;
    return capitalised(whose_plan(view, plan) + (is_done ? " is done" : " goes on"));
  }
  const bool has_title = !view.get(plan, plan_title_key).is_nil();
  return has_title ? fmt::format("{}: {}", capitalised(view.title(plan)), changes) : changes;
}

}  // namespace elsewhen
