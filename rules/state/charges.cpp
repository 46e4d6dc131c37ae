#include "charges.h"

#include <map>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/error.h"

#include "values/numbers.h"

namespace elsewhen {
namespace {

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
  if (!stat.is(ValueType::text) || !amount.is_number() || amount.as_real() < 0) {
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
  if (!available.is_nil() && !available.is_number()) {
    throw Error(ErrorKind::bad_request,
                fmt::format("a cost is taken from {}.{}, which is {} and not a number",
                            payer.view(), resource.view(), to_string(available)));
  }
  cost.push_back({payer, resource, amount, available.is_nil() ? Value(0) : available});
}

}  // namespace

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

}  // namespace elsewhen
