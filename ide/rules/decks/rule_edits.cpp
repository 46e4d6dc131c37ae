#include "rule_edits.h"

#include <algorithm>
#include <map>

#include "elsewhen/rulebook.h"
#include "elsewhen/stats.h"

namespace elsewhen::ide {
namespace {

using Edit = std::vector<Assignment>;

/// Where the card is by now.
std::optional<std::size_t> place_of(const RuleList& rules, const Spot& card) {
  const RuleEntry* rule = find_rule(rules, card.rule);
  if (rule == nullptr) {
    return std::nullopt;
  }
  const std::vector<Text>& deck = rule->deck(card.kind);
  if (card.index < deck.size() && deck[card.index] == card.card) {
    return card.index;
  }
  const auto found = std::ranges::find(deck, card.card);
  if (found == deck.end()) {
    return std::nullopt;
  }
  return static_cast<std::size_t>(found - deck.begin());
}

std::int64_t last_order(const RuleList& rules) {
  std::int64_t last = 0;
  for (const RuleEntry& rule : rules) {
    if (rule.order.is(ValueType::integer) && rule.order.as_integer() < INT32_MAX) {
      last = std::max(last, rule.order.as_integer());
    }
  }
  return last;
}

/// Deals the orders that these rules hold out again, so that they run in this sequence.
void deal_orders(const RuleList& peers, Edit& edit) {
  std::vector<Value> orders;
  for (const RuleEntry& peer : peers) {
    orders.push_back(peer.order);
  }
  std::ranges::sort(orders);
  const bool usable =
      std::ranges::adjacent_find(orders) == orders.end() &&
      std::ranges::all_of(orders, [](const Value& order) { return order.is(ValueType::integer); });
  for (std::size_t index = 0; index < peers.size(); ++index) {
    const Value order = usable ? orders[index] : Value(static_cast<std::int64_t>(index) + 1);
    if (order != peers[index].order) {
      edit.push_back({rule_entity(peers[index].name), keys::order, order});
    }
  }
}

/// `place` counts the rules without the one that moves.
Edit put_rule(RuleList rules, std::ptrdiff_t from, std::ptrdiff_t place) {
  if (from >= std::ssize(rules) || place == from || place < 0 || place >= std::ssize(rules)) {
    return {};
  }
  RuleEntry moved = *(rules.begin() + from);
  rules.erase(rules.begin() + from);
  const auto next = rules.begin() + place;
  const Value own = moved.priority;
  if (next != rules.end() && next->priority.as_real() > own.as_real()) {
    moved.priority = next->priority;
  } else if (next != rules.begin() && std::prev(next)->priority.as_real() < own.as_real()) {
    moved.priority = std::prev(next)->priority;
  }
  Edit edit;
  if (moved.priority != own) {
    edit.push_back({rule_entity(moved.name), keys::priority, moved.priority});
  }
  rules.insert(next, moved);
  std::erase_if(rules, [&moved](const RuleEntry& rule) {
    return rule.priority.as_real() != moved.priority.as_real();
  });
  deal_orders(rules, edit);
  return edit;
}

std::ptrdiff_t index_of(const RuleList& rules, const Text& name) {
  return std::ranges::find(rules, name, &RuleEntry::name) - rules.begin();
}

Edit moved_card(const RuleList& rules, const Spot& from, const Spot& to) {
  std::map<Text, std::vector<Text>> decks;
  std::size_t gap = to.index;
  if (from.is(Spot::Part::card)) {
    const std::optional<std::size_t> place = place_of(rules, from);
    if (!place) {
      return {};
    }
    std::vector<Text>& deck = decks[from.rule] = find_rule(rules, from.rule)->deck(from.kind);
    deck.erase(deck.begin() + static_cast<std::ptrdiff_t>(*place));
    if (to.rule == from.rule && gap > *place) {
      --gap;
    }
  }
  if (to.is(Spot::Part::deck)) {
    const RuleEntry* rule = find_rule(rules, to.rule);
    if (rule == nullptr) {
      return {};
    }
    std::vector<Text>& deck = decks.try_emplace(to.rule, rule->deck(from.kind)).first->second;
    deck.insert(deck.begin() + static_cast<std::ptrdiff_t>(std::min(gap, deck.size())), from.card);
  }
  Edit edit;
  for (const auto& [rule, deck] : decks) {
    if (deck != find_rule(rules, rule)->deck(from.kind)) {
      edit.push_back({rule_entity(rule), deck_key(from.kind), name_list(deck)});
    }
  }
  return edit;
}

}  // namespace

RuleEdit move_card(const Spot& from, const Spot& to) {
  return [from, to](const RuleList& rules) { return moved_card(rules, from, to); };
}

RuleEdit shift_card(const Spot& card, int places) {
  return [card, places](const RuleList& rules) {
    const std::optional<std::size_t> place = place_of(rules, card);
    if (!place) {
      return Edit();
    }
    const auto gap = static_cast<std::ptrdiff_t>(*place) + places + (places > 0 ? 1 : 0);
    return moved_card(rules, card,
                      {Spot::Part::deck, card.rule, card.kind,
                       static_cast<std::size_t>(std::max<std::ptrdiff_t>(gap, 0))});
  };
}

RuleEdit replace_card(const Spot& card, const Text& use) {
  return [card, use](const RuleList& rules) {
    const std::optional<std::size_t> place = place_of(rules, card);
    if (!place || use == card.card) {
      return Edit();
    }
    std::vector<Text> deck = find_rule(rules, card.rule)->deck(card.kind);
    deck[*place] = use;
    return Edit{{rule_entity(card.rule), deck_key(card.kind), name_list(deck)}};
  };
}

RuleEdit move_rule(const Text& rule, const std::optional<Text>& before) {
  return [rule, before](const RuleList& rules) {
    const std::ptrdiff_t from = index_of(rules, rule);
    const std::ptrdiff_t gap = before ? index_of(rules, *before) : std::ssize(rules);
    return put_rule(rules, from, gap > from ? gap - 1 : gap);
  };
}

RuleEdit shift_rule(const Text& rule, int places) {
  return [rule, places](const RuleList& rules) {
    const std::ptrdiff_t from = index_of(rules, rule);
    return put_rule(rules, from, from + places);
  };
}

RuleEdit switch_rule(const Text& rule) {
  return [rule](const RuleList& rules) {
    const RuleEntry* found = find_rule(rules, rule);
    return found == nullptr ? Edit() : Edit{{rule_entity(rule), keys::enabled, !found->enabled}};
  };
}

RuleEdit delete_rule(const Text& rule) {
  return [rule](const RuleList& rules) {
    return find_rule(rules, rule) == nullptr ? Edit() : Edit{{rule_entity(rule), keys::kind, nil}};
  };
}

RuleEdit make_rule(const Text& rule, const std::vector<Stat>& stats) {
  return [rule, stats](const RuleList& rules) {
    Edit edit{{rule_entity(rule), keys::kind, kinds::rule}};
    for (const auto& [key, usual] : rule_stats({.name = rule}, last_order(rules) + 1)) {
      const auto chosen = std::ranges::find(stats, key, &Stat::key);
      if (const Value& value = chosen == stats.end() ? usual : chosen->value; !value.is_nil()) {
        edit.push_back({rule_entity(rule), key, value});
      }
    }
    return edit;
  };
}

RuleEdit set_rule_stats(const Text& rule, const std::vector<Stat>& stats) {
  return [rule, stats](const RuleList& /*rules*/) {
    Edit edit;
    for (const auto& [key, value] : stats) {
      edit.push_back({rule_entity(rule), key, value});
    }
    return edit;
  };
}

}  // namespace elsewhen::ide
