#include "picks.h"

#include <algorithm>
#include <numeric>
#include <span>
#include <utility>

namespace elsewhen {
namespace {

using Indexes = std::vector<std::size_t>;

Indexes first_numbers(std::size_t count) {
  Indexes numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

/// One step of a shuffle, so that a search which ends early has drawn little.
void shuffle_into(Indexes& order, std::size_t position, const Referee::Dice& dice) {
  std::swap(order[position], order[position + dice(order.size() - position)]);
}

Value list_at(const std::vector<Value>& choices, std::span<const std::size_t> indexes) {
  Value::List items;
  items.reserve(indexes.size());
  for (const std::size_t index : indexes) {
    items.push_back(choices[index]);
  }
  return Value::list(std::move(items));
}

/// The next rising list of indexes below `limit`. False after the last.
bool next_combination(Indexes& indexes, std::size_t limit) {
  for (std::size_t after = 0; after < indexes.size(); ++after) {
    const auto position = indexes.end() - 1 - static_cast<std::ptrdiff_t>(after);
    if (*position + 1 + after < limit) {
      std::iota(position, indexes.end(), *position + 1);
      return true;
    }
  }
  return false;
}

Value random_list(const std::vector<Value>& choices, std::size_t size, const Referee::Dice& dice) {
  Indexes order = first_numbers(choices.size());
  for (std::size_t position = 0; position < size; ++position) {
    shuffle_into(order, position, dice);
  }
  order.resize(size);
  std::ranges::sort(order);
  return list_at(choices, order);
}

bool visit_lists(const std::vector<Value>& choices, const StepOffer::Count& count,
                 const Referee::Dice* dice, const Stepwise::Visit& visit) {
  const std::size_t most = std::min(count.most, choices.size());
  if (count.least > most) {
    return true;
  }
  // The lists may be far too many to shuffle. Going through them all only proves that none will do.
  constexpr std::size_t draws_for_each_choice = 16;
  for (std::size_t left = draws_for_each_choice * choices.size(); dice != nullptr && left > 0;
       --left) {
    if (!visit(random_list(choices, count.least + (*dice)(most - count.least + 1), *dice))) {
      return false;
    }
  }
  for (std::size_t size = count.least; size <= most; ++size) {
    Indexes indexes = first_numbers(size);
    for (bool more = true; more; more = next_combination(indexes, choices.size())) {
      if (!visit(list_at(choices, indexes))) {
        return false;
      }
    }
  }
  return true;
}

}  // namespace

bool visit_picks(const Stepwise::Menu& menu, const Referee::Dice* dice,
                 const Stepwise::Visit& visit) {
  if (menu.count) {
    return visit_lists(menu.choices, *menu.count, dice, visit);
  }
  if (dice == nullptr) {
    return std::ranges::all_of(menu.choices, std::cref(visit));
  }
  Indexes order = first_numbers(menu.choices.size());
  for (std::size_t position = 0; position < order.size(); ++position) {
    shuffle_into(order, position, *dice);
    if (!visit(menu.choices[order[position]])) {
      return false;
    }
  }
  return true;
}

std::optional<Value> as_offered(const Stepwise::Menu& menu, const Value& pick) {
  if (!menu.count) {
    return std::ranges::count(menu.choices, pick) > 0 ? std::optional(pick) : std::nullopt;
  }
  if (!pick.is(ValueType::list)) {
    return std::nullopt;
  }
  Value::List wanted = pick.as_list();
  Value::List items;
  for (const Value& choice : menu.choices) {
    if (const auto found = std::ranges::find(wanted, choice); found != wanted.end()) {
      items.push_back(choice);
      wanted.erase(found);
    }
  }
  const bool fits =
      wanted.empty() && items.size() >= menu.count->least && items.size() <= menu.count->most;
  return fits ? std::optional(Value::list(std::move(items))) : std::nullopt;
}

}  // namespace elsewhen
