#pragma once

#include <string>
#include <string_view>

#include "elsewhen/error.h"

namespace elsewhen {

inline constexpr std::string_view end_of_budget_advice = ", or raise the budget.";

/// The advice for a spent budget, from a remedy such as "Offer fewer". An error keeps its advice
/// however it is passed on and reworded, so is_runaway() goes by this.
inline std::string or_raise_the_budget(std::string_view remedy) {
  return std::string(remedy).append(end_of_budget_advice);
}

/// Whether a card ran past a budget. Whoever passes over failing cards must not go on asking after
/// such a failure, as each may take seconds.
inline bool is_runaway(const Error& error) {
  return error.advice().ends_with(end_of_budget_advice);
}

}  // namespace elsewhen
