#include "ide/game_host.h"

#include <utility>

namespace elsewhen::ide {
namespace {

Budgets& budgets_in_use() {
  static Budgets budgets;
  return budgets;
}

}  // namespace

void use_budgets(const Budgets& budgets) {
  budgets_in_use() = budgets;
}

GameHost game_host(std::function<bool()> should_stop) {
  return {.budgets = budgets_in_use(), .should_stop = std::move(should_stop)};
}

}  // namespace elsewhen::ide
