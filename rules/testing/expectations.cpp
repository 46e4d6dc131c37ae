#include "expectations.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/standings.h"

#include "lua/binding/userdata.h"
#include "state/charges.h"
#include "test_module.h"

namespace elsewhen {
namespace {

[[noreturn]] void miss(lua_State* lua, const std::string& message, std::string expected,
                       std::string actual) {
  TestModule& test = TestModule::of(lua);
  if (!test.failure) {
    test.failure = {test.running_line(lua), message, std::move(expected), std::move(actual)};
  }
  throw Error(ErrorKind::card_failed, message);
}

/// The note at a stack index, or else the usual words.
std::string note_at(lua_State* lua, int index, const std::string& usual) {
  return lua_isnoneornil(lua, index) ? usual : to_label(Binding::of(lua).value_at(index));
}

/// In a form in which 2.0 is 2, an entity is its name, and all that is empty is a list.
Value loosened(const Value& value) {
  constexpr double largest_exact = 0x1p53;
  if (value.is(ValueType::entity)) {
    return value.view();
  }
  if (value.is(ValueType::real) && std::abs(value.as_real()) <= largest_exact &&
      std::trunc(value.as_real()) == value.as_real()) {
    return static_cast<std::int64_t>(value.as_real());
  }
  if (value.is(ValueType::list)) {
    Value::List items = value.as_list();
    std::ranges::transform(items, items.begin(), loosened);
    return Value::list(std::move(items));
  }
  if (value.is(ValueType::map)) {
    Value::Map entries;
    for (const auto& [key, item] : value.as_map()) {
      entries.emplace_back(loosened(key), loosened(item));
    }
    return entries.empty() ? Value::list({}) : Value::map(std::move(entries));
  }
  return value;
}

void compare(lua_State* lua, const std::string& message, const Value& actual,
             const Value& expected) {
  if (loosened(actual) != loosened(expected)) {
    miss(lua, message, to_string(expected), to_string(actual));
  }
}

int equal(lua_State* lua) {
  Binding& binding = Binding::of(lua);
  if (lua_gettop(lua) < 2) {
    throw Error(ErrorKind::bad_request, "expect.equal needs the actual and the expected value");
  }
  compare(lua, note_at(lua, 3, "the values differ"), binding.value_at(1), binding.value_at(2));
  return 0;
}

int same_items(lua_State* lua) {
  const auto sorted = [lua](int index, std::string_view what) {
    Value::List items = Binding::of(lua).list_at(index, what);
    std::ranges::sort(items, {}, loosened);
    return Value::list(std::move(items));
  };
  const Value actual = sorted(1, "the actual items");
  compare(lua, note_at(lua, 3, "the items differ"), actual, sorted(2, "the expected items"));
  return 0;
}

int has(lua_State* lua) {
  Binding& binding = Binding::of(lua);
  const Value fields = binding.value_at(2);
  if (!fields.is(ValueType::map)) {
    binding.refuse(2, "the fields", "a table of values by name");
  }
  const EntityId* entity = binding.handle_at(1);
  if (entity == nullptr && !binding.is_table(1)) {
    miss(lua, note_at(lua, 3, "this is neither an entity nor a table"), to_string(fields),
         to_string(binding.value_at(1)));
  }
  Value::Map found;
  for (const auto& field : fields.as_map()) {
    binding.push(field.first);
    lua_gettable(lua, 1);
    found.emplace_back(field.first, binding.value_at(-1));
    lua_pop(lua, 1);
  }
  const std::string usual = entity != nullptr
                                ? fmt::format("the stats of {} differ", entity->view())
                                : "the fields differ";
  compare(lua, note_at(lua, 3, usual), Value::map(std::move(found)), fields);
  return 0;
}

int truthy(lua_State* lua) {
  if (lua_toboolean(lua, 1) == 0) {
    miss(lua, note_at(lua, 2, "the value is not true"), "anything but nil or false",
         to_string(Binding::of(lua).value_at(1)));
  }
  return 0;
}

int falsy(lua_State* lua) {
  if (lua_toboolean(lua, 1) != 0) {
    miss(lua, note_at(lua, 2, "the value is true"), "nil or false",
         lua_isfunction(lua, 1) ? "a function" : to_string(Binding::of(lua).value_at(1)));
  }
  return 0;
}

std::string move_at(lua_State* lua) {
  return Binding::of(lua).text_at(1, "the move").str();
}

std::string describe(const Verdict& verdict) {
  if (verdict.decision) {
    return "legal";
  }
  return verdict.prereq.empty()
             ? fmt::format("refused: {}", verdict.reason)
             : fmt::format("refused by {}: {}", verdict.prereq.view(), verdict.reason);
}

int legal(lua_State* lua) {
  const std::string move = move_at(lua);
  TestModule::match_of(lua).suppose([&](Referee& referee) {
    if (const Verdict verdict = referee.judge(move); !verdict.decision) {
      miss(lua, fmt::format("'{}' is not legal", move), "legal", describe(verdict));
    }
  });
  return 0;
}

/// A prereq's name must be the very one that refuses, with or without its arguments.
bool is_refused_for(const Rulebook& rulebook, const Verdict& verdict, const Text& why) {
  const std::string_view prereq = verdict.prereq.view();
  if (prereq == why.view() || prereq.substr(0, prereq.find('(')) == why.view()) {
    return true;
  }
  const Card* card = rulebook.find_card(CardKind::prereq, why);
  const bool is_name = why == forbidden_by_cost || (card != nullptr && card->name == why);
  return !is_name && verdict.reason.find(why.view()) != std::string::npos;
}

int refused(lua_State* lua) {
  const std::string move = move_at(lua);
  const Text why = lua_isnoneornil(lua, 2) ? Text() : Binding::of(lua).text_at(2, "the reason");
  const std::string expected = why.empty() ? "refused" : fmt::format("refused by {}", why.view());
  TestModule::match_of(lua).suppose([&](Referee& referee) {
    const Hash before = referee.world().hash();
    const Verdict verdict = referee.judge(move);
    if (verdict.decision) {
      miss(lua, fmt::format("'{}' is not refused", move), expected, describe(verdict));
    }
    if (!is_refused_for(referee.rulebook(), verdict, why)) {
      miss(lua, fmt::format("'{}' is refused for another reason", move), expected,
           describe(verdict));
    }
    if (referee.world().hash() != before) {
      miss(lua, fmt::format("refusing '{}' has changed the world", move), "no change", "a change");
    }
  });
  return 0;
}

int cost(lua_State* lua) {
  Binding& binding = Binding::of(lua);
  const std::string move = move_at(lua);
  const Value expected = binding.value_at(2);
  TestModule::match_of(lua).suppose([&](Referee& referee) {
    const Verdict verdict = referee.judge(move);
    if (!verdict.decision && verdict.prereq != forbidden_by_cost) {
      miss(lua, fmt::format("'{}' has no price", move), to_string(expected), describe(verdict));
    }
    const EntityId player = player_to_move(referee.world()).value();
    Cost wanted;  // By way of a Cost, an amount of 0 is the same as none.
    add_charges(wanted, referee.world(), player, expected);
    compare(lua, fmt::format("'{}' has another cost", move), as_declared(verdict.cost, player),
            as_declared(wanted, player));
  });
  return 0;
}

int fails(lua_State* lua) {
  Binding& binding = Binding::of(lua);
  const std::string text = lua_isnoneornil(lua, 2) ? "" : binding.text_at(2, "the text").str();
  if (!lua_isfunction(lua, 1) && lua_type(lua, 1) != LUA_TSTRING) {
    binding.refuse(1, "what is to fail", "a function or a move");
  }
  ScenarioMatch& match = TestModule::match_of(lua);
  std::optional<std::string> failure;
  try {
    match.try_out([&] {
      if (lua_isfunction(lua, 1)) {
        lua_pushvalue(lua, 1);
        binding.push_world();
        binding.sandbox().call(1, 0);
      } else {
        match.perform([&](Referee& referee) { referee.play(move_at(lua)); });
      }
    });
  } catch (const Error& error) {
    if (is_interruption(error) || TestModule::of(lua).failure) {
      throw;
    }
    failure = error.what();
  }
  if (!failure || failure->find(text) == std::string::npos) {
    miss(lua, failure ? "it fails in another way" : "it does not fail",
         text.empty() ? "an error" : fmt::format("an error with '{}'", text),
         failure.value_or("no error"));
  }
  return 0;
}

/// Sentences, with a list after one for those under it, as lines with their depths.
void flatten(const Value::List& items, std::size_t depth, std::vector<ReviewLine>& lines) {
  bool follows_sentence = false;
  for (const Value& item : items) {
    if (item.is(ValueType::text)) {
      lines.push_back({depth, std::string(item.view())});
    } else if (item.is(ValueType::list) && follows_sentence) {
      flatten(item.as_list(), depth + 1, lines);
    } else {
      throw Error(ErrorKind::bad_request,
                  fmt::format("a review holds sentences, each with at most one list after it, "
                              "and cannot have {} there",
                              to_string(item)));
    }
    follows_sentence = item.is(ValueType::text);
  }
}

using Lines = std::span<const ReviewLine>;

/// The lines that are nested under the one at `index`.
Lines under(Lines lines, std::size_t index) {
  const Lines rest = lines.subspan(index + 1);
  return {rest.begin(), std::ranges::find_if(rest, [&](const ReviewLine& line) {
            return line.depth <= lines[index].depth;
          })};
}

/// How many of the actual lines it takes to find all the expected ones. None if they are not there.
std::optional<std::size_t> find_in_order(Lines expected, Lines actual) {
  std::size_t used = 0;
  for (std::size_t index = 0; index < expected.size(); index += 1 + under(expected, index).size()) {
    std::optional<std::size_t> nested;
    for (; !nested && used < actual.size(); ++used) {
      if (actual[used].sentence == expected[index].sentence) {
        nested = find_in_order(under(expected, index), under(actual, used));
      }
    }
    if (!nested) {
      return std::nullopt;
    }
    used += *nested;
  }
  return used;
}

std::string indented(Lines lines) {
  constexpr std::size_t most = 60;
  std::string text;
  for (const auto& [depth, sentence] : lines.first(std::min(lines.size(), most))) {
    text += fmt::format("{}{}{}", text.empty() ? "" : "\n", std::string(2 * depth, ' '), sentence);
  }
  if (lines.size() > most) {
    text += fmt::format("\nand {} more", lines.size() - most);
  }
  return lines.empty() ? "nothing" : text;
}

int expect_review(lua_State* lua) {
  std::vector<ReviewLine> expected;
  flatten(Binding::of(lua).list_at(1, "the sentences"), 0, expected);
  if (expected.empty()) {
    throw Error(ErrorKind::bad_request, "expect.review needs a sentence to look for",
                {.advice = "For a review with none, write expect.equal(test.review(), {})."});
  }
  const std::vector<ReviewLine> actual =
      TestModule::match_of(lua).review(TestModule::of(lua).narrator);
  if (find_in_order(expected, actual)) {
    return 0;
  }
  std::size_t found = 0;
  while (find_in_order(Lines(expected).first(found + 1), actual)) {
    ++found;
  }
  const std::string& lacking = expected[found].sentence;
  const bool is_elsewhere = std::ranges::count(actual, lacking, &ReviewLine::sentence) > 0;
  miss(lua, fmt::format("the review lacks '{}'{}", lacking, is_elsewhere ? " in that place" : ""),
       indented(expected), indented(actual));
}

}  // namespace

void push_expectations(lua_State* lua) {
  lua_newtable(lua);
  add_methods(lua, {{"equal", guarded<equal>},
                    {"same_items", guarded<same_items>},
                    {"has", guarded<has>},
                    {"truthy", guarded<truthy>},
                    {"falsy", guarded<falsy>},
                    {"legal", guarded<legal>},
                    {"refused", guarded<refused>},
                    {"cost", guarded<cost>},
                    {"fails", guarded<fails>},
                    {"review", guarded<expect_review>}});
}

}  // namespace elsewhen
