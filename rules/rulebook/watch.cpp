#include "watch.h"

#include <algorithm>

#include "elsewhen/error.h"
#include "elsewhen/rulebook.h"

#include "values/names.h"

namespace elsewhen {

Watched::Watched(const Text& rule, const Value& watch, const std::vector<Text>& when)
    : awake(std::string(awake_prefix) + rule.str()) {
  const auto comes_each_turn = [](const Text& event) {
    return event == events::each_turn || event == events::turn_start || event == events::turn_end;
  };
  if (std::ranges::none_of(when, comes_each_turn)) {
    throw Error(ErrorKind::bad_request, "a rule that waits only for events cannot have a watch",
                {.advice = "It sleeps until then anyway."});
  }
  std::vector<Text> names = watch.is(ValueType::map) ? std::vector<Text>{} : names_in(watch);
  for (const auto& [key, value] : watch.is(ValueType::map) ? watch.as_map() : Value::Map{}) {
    if (key.is(ValueType::integer)) {
      names.push_back(value.as_text());
    } else if (key == Value("within")) {
      within = value.as_integer();
    } else if (key == Value("layer")) {
      layer = value.as_text();
    } else {
      throw unknown_name("field of a watch called", to_label(key), {"within", "layer"});
    }
  }
  if (within.value_or(0) < 0 || (names.empty() && !within)) {
    throw Error(ErrorKind::bad_request, "a watch needs stats, or a `within` of 0 or more");
  }
  for (const Text& name : names) {
    if (const std::size_t dot = name.view().rfind('.'); dot != std::string_view::npos) {
      stats_of_others.push_back(
          {EntityId(name.view().substr(0, dot)), name.view().substr(dot + 1)});
    } else {
      stats.push_back(name);
    }
  }
}

}  // namespace elsewhen
