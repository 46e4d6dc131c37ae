#include "plain_sentence.h"

#include <algorithm>

#include <fmt/core.h>

#include "elsewhen/card.h"
#include "elsewhen/error.h"
#include "elsewhen/figures.h"
#include "elsewhen/stats.h"

#include "changes_in_words.h"

namespace elsewhen {
namespace {

std::string without_changes(const EffectView& view) {
  const Effect& effect = view.effect();
  const auto is_figure = [](const Change& change) {
    return change.key.view().starts_with(figure_prefix);
  };
  const std::string card = capitalised(in_words(card_name(effect.card)));
  const std::string deed = effect.subject == world_entity
                               ? card
                               : fmt::format("{} on {}", card, view.title(effect.subject));
  if (view.changes().empty()) {
    return deed + " sets off other rules";
  }
  return std::ranges::all_of(view.changes(), is_figure) ? deed : std::string(nothing_changes);
}

std::string opening(const EffectView& view) {
  const Value players = view.get(world_entity, keys::players);
  std::vector<std::string> names;
  for (const Value& player : players.is(ValueType::list) ? players.as_list() : Value::List{}) {
    names.push_back(to_label(player));
  }
  return names.empty() ? "A new match begins" : "A new match begins for " + listing(names);
}

std::string payment(const EffectView& view) {
  const EntityId& player = view.effect().subject;
  std::vector<std::string> amounts;
  for (const Change& change : view.changes()) {
    if (is_engines_key(change.key)) {
      continue;
    }
    const Value amount = size_of(change);
    const std::string resource =
        unit_for(view.sheet().resources, change.key, amount).value_or(in_words(change.key));
    const std::string payer = change.entity == player ? "" : " of " + view.title(change.entity);
    amounts.push_back(fmt::format("{} {}{}", view.say(amount), resource, payer));
  }
  return capitalised(fmt::format("{} pays {}", view.title(player),
                                 amounts.empty() ? "nothing" : listing(amounts)));
}

}  // namespace

std::string plain_sentence(const EffectView& view) {
  if (view.is_payment()) {
    return payment(view);
  }
  const std::span<const Change> changes = view.changes();
  if (!changes.empty() && changes.front().entity == world_entity &&
      changes.front().key == keys::kind) {
    return opening(view);
  }
  std::string words = changes_in_words(view);
  return words.empty() ? without_changes(view) : words;
}

}  // namespace elsewhen
