#include "table_top.h"

#include <algorithm>

#include <fmt/format.h>

#include "elsewhen/piles.h"
#include "elsewhen/plans.h"
#include "elsewhen/secrets.h"
#include "elsewhen/stats.h"

#include "wording.h"

namespace elsewhen::cli {
namespace {

constexpr Key round_key{"round"};
constexpr Key phase_key{"phase"};

/// From the top down, as far as the last that can be seen.
std::string cards_in_words(const World& world, const Look& look, std::vector<EntityId> cards,
                           bool all) {
  constexpr std::size_t most_named = 12;
  const std::size_t count = cards.size();
  while (!cards.empty() && is_face_down(world, cards.back())) {
    cards.pop_back();
  }
  cards.resize(all ? cards.size() : std::min(cards.size(), most_named));
  std::vector<std::string> titles;
  titles.reserve(cards.size());
  for (const EntityId& card : cards) {
    titles.push_back(is_face_down(world, card) ? "?" : look.title(world, card));
  }
  if (!cards.empty() && cards.size() < count) {
    titles.emplace_back("…");
  }
  return fmt::to_string(fmt::join(titles, ", "));
}

std::string who_sees(const World& world, const EntityId& pile) {
  const Value& sight = world.get(pile, keys::pile);
  const Value& owner = world.get(pile, keys::owner);
  if (sight != Value(piles::owner)) {
    return to_label(sight);
  }
  return owner.is_nil() ? "closed" : "open to " + to_label(owner);
}

struct OpenPlan {
  EntityId entity;
  Plan plan;
};

/// One that is not well formed is left out: it will only be cancelled.
std::vector<OpenPlan> open_plans(const World& world) {
  std::vector<OpenPlan> plans;
  for (const EntityId& entity : world.all(kinds::plan)) {
    try {
      plans.push_back({entity, read_plan(world, entity)});
    } catch (const Error&) {
      continue;
    }
  }
  std::erase_if(plans, [](const OpenPlan& open) { return open.plan.steps.empty(); });
  return plans;
}

std::string when_due(const std::vector<PlanStep>& steps) {
  const std::int64_t first = steps.front().turn.number;
  const std::int64_t last = steps.back().turn.number;
  return count_of(steps.size(), "step") + (first == last
                                               ? fmt::format(", in turn {}", first)
                                               : fmt::format(", in turns {} to {}", first, last));
}

}  // namespace

bool is_face_down(const World& world, const EntityId& thing) {
  const Value& location = world.get(thing, keys::location);
  return world.get(thing, masked_key).is_true() &&
         world.get(thing, keys::type) == Value(unknown_type) && location.is(ValueType::entity) &&
         is_pile(world, location.as_entity());
}

void print_round(Console& console, const World& world) {
  const Value& round = world.get(world_entity, round_key);
  const Value& phase = world.get(world_entity, phase_key);
  Line line;
  if (!round.is_nil()) {
    line.add("Round ").add(to_label(round), styles::strong);
  }
  if (!phase.is_nil()) {
    line.add(round.is_nil() ? "Phase " : ", phase ").add(to_label(phase), styles::strong);
  }
  if (line.width() > 0) {
    console.print(line.add("."));
  }
}

void print_piles(Console& console, const World& world, const Look& look, bool all) {
  std::vector<Row> rows;
  for (const EntityId& pile : all_piles(world)) {
    const std::vector<EntityId> cards = cards_in(world, pile);
    rows.push_back({Line(pile.view(), styles::name), Line(who_sees(world, pile), styles::faint),
                    cards.empty() ? "empty" : count_of(cards.size(), "card"),
                    cards_in_words(world, look, cards, all)});
  }
  if (!rows.empty()) {
    console.print();
    console.print(Line("piles", styles::strong));
    console.print_table(rows, 2);
  }
}

void print_plans(Console& console, const World& world, const Look& look) {
  std::vector<Row> rows;
  for (const auto& [entity, plan] : open_plans(world)) {
    rows.push_back({Line(entity.view(), styles::name), look.title(world, plan.subject),
                    look.title(world, entity), when_due(plan.steps)});
  }
  if (!rows.empty()) {
    console.print();
    console.print(Line("plans", styles::strong));
    console.print_table(rows, 2);
  }
}

Json::Fields table_top_fields(const World& world, const Look& look) {
  const auto pile_json = [&world](const EntityId& pile) {
    const auto name_if_seen = [&world](const EntityId& card) {
      return is_face_down(world, card) ? Json() : Json(card.view());
    };
    return Json::object({{"pile", pile.view()},
                         {"sight", Json::value(world.get(pile, keys::pile))},
                         {"size", world.contents(pile).size()},
                         {"cards", Json::array(cards_in(world, pile), name_if_seen)}});
  };
  const auto plan_json = [&](const OpenPlan& open) {
    const auto turn_of = [](const PlanStep& step) { return step.turn.number; };
    return Json::object({{"plan", open.entity.view()},
                         {"subject", open.plan.subject.view()},
                         {"type", Json::text_or_null(open.plan.type.view())},
                         {"title", look.title(world, open.entity)},
                         {"turns", Json::array(open.plan.steps, turn_of)}});
  };
  return {{"round", Json::value(world.get(world_entity, round_key))},
          {"phase", Json::value(world.get(world_entity, phase_key))},
          {"piles", Json::array(all_piles(world), pile_json)},
          {"plans", Json::array(open_plans(world), plan_json)}};
}

}  // namespace elsewhen::cli
