#include "elsewhen/cost.h"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "elsewhen/error.h"

#include "charges.h"

namespace elsewhen {
namespace {

bool is_number(const Value& value) {
  return value.is(ValueType::integer) || value.is(ValueType::real);
}

const Value::Map& entries_of(const Value& declared) {
  static const Value::Map none;
  if (declared.is(ValueType::map)) {
    return declared.as_map();
  }
  if (declared.is_nil() || (declared.is(ValueType::list) && declared.as_list().empty())) {
    return none;
  }
  throw Error(ErrorKind::bad_request,
              fmt::format("a cost must be a table of amounts by stat, not {}", to_string(declared)),
              {.advice = "Write it as in { mana = 2 }."});
}

void add_charge(Cost& cost, const World& world, const EntityId& payer, const Value& stat,
                const Value& amount) {
  if (!stat.is(ValueType::text) || !is_number(amount) || amount.as_real() < 0) {
    throw Error(ErrorKind::bad_request,
                fmt::format("a cost needs a stat and a number of 0 or more, not {} = {}",
                            to_label(stat), to_string(amount)),
                {.advice = "Give a refund in an action."});
  }
  if (amount.as_real() == 0) {
    return;
  }
  const Key resource = stat.as_text();
  for (Charge& charge : cost) {
    if (charge.payer == payer && charge.resource == resource) {
      charge.amount = sum_of(charge.amount, amount);
      return;
    }
  }
  const Value& available = world.get(payer, resource);
  if (!available.is_nil() && !is_number(available)) {
    throw Error(ErrorKind::bad_request,
                fmt::format("a cost is taken from {}.{}, which is {} and not a number",
                            payer.view(), resource.view(), to_string(available)));
  }
  cost.push_back({payer, resource, amount, available.is_nil() ? Value(0) : available});
}

}  // namespace

Value sum_of(const Value& left, const Value& right) {
  if (!left.is(ValueType::integer) || !right.is(ValueType::integer)) {
    return left.as_real() + right.as_real();
  }
  std::int64_t sum = 0;
  if (__builtin_add_overflow(left.as_integer(), right.as_integer(), &sum)) {
    throw Error(ErrorKind::bad_request, fmt::format("{} + {} does not fit in 64 bits",
                                                    left.as_integer(), right.as_integer()));
  }
  return sum;
}

void add_charges(Cost& cost, const World& world, const EntityId& player, const Value& declared) {
  for (const auto& [key, value] : entries_of(declared)) {
    if (!key.is(ValueType::entity)) {
      add_charge(cost, world, player, key, value);
      continue;
    }
    for (const auto& [stat, amount] : entries_of(value)) {
      add_charge(cost, world, key.as_entity(), stat, amount);
    }
  }
}

Value as_declared(const Cost& cost, const EntityId& player) {
  std::map<EntityId, Value::Map> by_payer;
  for (const Charge& charge : cost) {
    by_payer[charge.payer].emplace_back(charge.resource, charge.amount);
  }
  Value::Map declared = by_payer[player];
  for (const auto& [payer, amounts] : by_payer) {
    if (payer != player) {
      declared.emplace_back(payer, Value::map(amounts));
    }
  }
  return Value::map(std::move(declared));
}

void pay(Editor& editor, const Cost& cost) {
  for (const auto& [payer, resource, amount, available] : cost) {
    const Value taken =
        amount.is(ValueType::integer) ? Value(-amount.as_integer()) : Value(-amount.as_real());
    editor.set(payer, resource, sum_of(available, taken));
  }
}

bool is_affordable(const Cost& cost) {
  return std::ranges::all_of(cost, &Charge::is_affordable);
}

std::string describe(const Cost& cost, const EntityId& player) {
  std::vector<std::string> parts;
  parts.reserve(cost.size());
  for (const Charge& charge : cost) {
    parts.push_back(fmt::format("{} {}{}", to_label(charge.amount), charge.resource.view(),
                                charge.payer == player ? "" : " of " + charge.payer.str()));
  }
  return parts.empty() ? "nothing" : listing(parts);
}

}  // namespace elsewhen
