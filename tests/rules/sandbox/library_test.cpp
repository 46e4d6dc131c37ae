#include <clocale>
#include <sstream>
#include <string>

#include <gmock/gmock.h>

#include "game.h"
#include "support/errors.h"

/// The library's functions: as in stock Lua, but for what would differ from run to run.

namespace elsewhen::test {
namespace {

using testing::HasSubstr;

/// Lua that gives a script seeded dice and a log of calls with their results or errors.
const std::string trials = R"lua(
  local seed, log = 20240229, {}
  local function draw(n)
    seed = seed * 6364136223846793005 + 1442695040888963407
    return (seed >> 33) % n + 1
  end
  local function pick(list) return list[draw(#list)] end
  local function note(...)
    local line = table.pack(...)
    for i = 1, line.n do
      local text = type(line[i]) == "table" and "table" or tostring(line[i])
      line[i] = text:find("bad argument", 1, true) and "bad argument" or text
    end
    log[#log + 1] = table.concat(line, " | ")
  end
)lua";

void expect_same_log_as_stock_lua(const std::string& script, int least_lines) {
  const std::string body = trials + script + "\nreturn table.concat(log, '\\n')";
  std::istringstream ours(result_of(body));
  std::istringstream stock(stock_result_of(body));
  int lines = 0;
  std::string actual;
  for (std::string expected; std::getline(stock, expected); ++lines) {
    std::getline(ours, actual);
    ASSERT_EQ(actual, expected);
  }
  EXPECT_GE(lines, least_lines);
}

TEST(Patterns, RandomPatternsGiveWhatStockLuaGives) {
  expect_same_log_as_stock_lua(R"lua(
    local items = {"a", "a", "b", ".", ".", "%a", "%d", "%s", "%W", "%p", "%u", "%l", "%x", "%c",
      "%g", "%z", "%.", "%%", "%", "[ab]", "[^a]", "[a-c]", "[%d-]", "[]]", "[^]]", "[a-]", "[%]]",
      "[a-%%]", "[", "]", "*", "*", "+", "-", "-", "?", "^", "$", "(", ")", "()", "(a*)", "(.)",
      "(.-)", "((%w)%w?)", "%1", "%2", "%0", "%b()", "%baa", "%b", "%f[%w]", "%f[%W]", "%f", "\0",
      "\xE9"}
    local letters = {"a", "a", "a", "b", "b", "c", "A", "1", " ", "(", ")", "]", "-", "%", ".", "^",
      "$", "\0", "\xE9"}
    local replacements = {"", "x", "%0%0", "<%1>", "%2", "%%", "%", "%x", 7, {a = "A", b = false, 1.5},
      {a = {}}, function(first, second) return second or first end, function() end}
    local function some(list, most)
      local text = ""
      for _ = 2, draw(most + 1) do text = text .. pick(list) end
      return text
    end
    local function all(...)
      local found = {}
      for first, second in string.gmatch(...) do found[#found + 1] = first .. "," .. (second or "") end
      return table.concat(found, ";")
    end
    for _ = 1, 12000 do
      local text, pattern = some(letters, 10), some(items, 5)
      local start = draw(3) == 1 and draw(25) - 13 or nil
      note(text, pattern, start, pcall(string.find, text, pattern, start, draw(8) == 1))
      note(text, pattern, start, pcall(string.match, text, pattern, start))
      note(text, pattern, start, pcall(all, text, pattern, start))
      note(text, pattern, start, pcall(string.gsub, text, pattern, pick(replacements), start))
    end
    for _, count in ipairs {32, 33, 199, 200, 201} do
      note(pcall(string.find, ("a"):rep(300), ("a?"):rep(count)))
      note(pcall(string.find, ("a"):rep(300), ("(a)"):rep(count)))
    end
    for _, start in ipairs {math.mininteger, math.maxinteger} do
      note(string.find("abc", "b", start), all("abc", ".", start))
    end)lua",
                               48'000);
}

TEST(Tables, RandomOperationsGiveWhatStockLuaGives) {
  expect_same_log_as_stock_lua(R"lua(
    local function near() return draw(10) - 3 end
    local operations = {
      function(t) return table.insert(t, "new") end,
      function(t) return table.insert(t, near(), "new") end,
      function(t) return table.insert(t, 1, 2, 3) end,
      function(t) return table.remove(t) end,
      function(t) return table.remove(t, near()) end,
      function(t) return table.move(t, near(), near(), near()) end,
      function(t) return table.move({7, 8, 9}, near(), near(), near(), t) end,
      function(t) return table.move(t, -1, math.maxinteger, 1) end,
      function(t) return table.move(t, 1, 3, math.maxinteger) end,
      function(t) return table.concat(t, "-", near(), near()) end,
      function(t) return table.concat(t) end,
      function(t) return table.unpack(t, near(), near()) end,
      function(t) return table.unpack(t, math.mininteger, math.maxinteger) end,
      function(t) return table.sort(t) end,
      function(t) return table.sort(t, function(a, b) return a > b end) end,
    }
    for _ = 1, 4000 do
      local t = {}
      for i = 1, draw(7) - 1 do t[i] = draw(9) + pick {0, 0.5} end
      note(pcall(pick(operations), t))
      note(t[-2], t[-1], t[0], t[1], t[2], t[3], t[4], t[5], t[6], t[7], t[8], t[9])
    end)lua",
                               8'000);
}

TEST(Strings, TheMeteredFunctionsGiveWhatStockLuaGives) {
  expect_same_log_as_stock_lua(R"lua(
    note(("%5s|%-5d|%%|%.2f|%q|%s|%x"):format(1.5, 3, 2, "a\n", nil, 255))
    note(pcall(string.format, "%d")) note(pcall(string.format, "%", 1))
    note(("ab"):rep(3, ","), ("ab"):rep(0), ("aB"):upper(), ("abc"):byte(-2, -1))
    note(string.unpack("zi2c3", string.pack("zi2c3", "a", 5, "xy")))
    note("10" + 5, -"2", tonumber("ff", 16), tonumber("x"), pcall(function() return "x" + 1 end))
    note(utf8.len("héé"), utf8.offset("héé", -1), utf8.offset("h", 5), utf8.codepoint("héé", 1, -1))
    note(tostring(1e100), tostring(-0.0), tostring(true), type(nil), type(print), type(2)))lua",
                               8);
}

TEST(Sort, EqualElementsKeepTheirOrder) {
  EXPECT_EQ(result_of(R"(local t = {"bb", "c", "aa", "a", "ab", "b"}
                         table.sort(t, function(a, b) return #a < #b end)
                         return table.concat(t, " "))"),
            "c a b bb aa ab");
}

TEST(Sort, AnInconsistentComparatorLosesNoElement) {
  EXPECT_EQ(result_of(trials + R"(
              local t = {} for i = 1, 9 do t[i] = i end
              table.sort(t, function() return draw(2) == 1 end)
              table.sort(t, function() t[1] = nil return true end)
              table.sort(t)
              return table.concat(t))"),
            "123456789");
}

TEST(Text, NoAddressOrSignOfNanIsShown) {
  Game game(R"(card(function()
    local nan = 0 / 0
    print({}, print, frozen {}, setmetatable({}, {__name = "Deck"}), entity "w1", nan, -nan)
    print(("%s %8s %f %g %s"):format({}, print, nan, -nan, nan), table.concat({nan, -nan}, " "))
    return string.pack("d", nan) == string.pack("d", -nan)
  end))");
  EXPECT_EQ(game.play(), "true");
  EXPECT_THAT(game.printed(), testing::ElementsAre("table\tfunction\ttable\tDeck\tw1\tnan\tnan",
                                                   "table function nan nan nan\tnan nan"));
  EXPECT_THAT(failure_of("string.format('%%%-20p', {})").cause(), HasSubstr("'%p' is not"));
}

TEST(Text, ScriptsRunInTheCLocaleAndLeaveTheHostsAsItWas) {
  const locale_t hosts = newlocale(LC_ALL_MASK, "C.UTF-8", nullptr);
  ASSERT_NE(hosts, nullptr);
  const locale_t before = uselocale(hosts);
  // Stands in for the dice to report the size of a character, which is 1 only in the C locale.
  const auto probe = [](lua_State* lua) {
    lua_pushinteger(lua, static_cast<lua_Integer>(MB_CUR_MAX));
    return 1;
  };
  Sandbox sandbox({}, {.random = probe});
  EXPECT_EQ(message_from([&] {
              sandbox.run({"game.lua", "error(math.random())"});
            }),
            "game.lua:1: 1");
  EXPECT_EQ(uselocale(before), hosts);
  freelocale(hosts);
}

TEST(Dice, AScriptHasNoneOfItsOwn) {
  EXPECT_THAT(failure_of("math.random(6)").cause(), HasSubstr("no dice"));
  EXPECT_EQ(failure_of("math.randomseed(1)").cause(), "math.randomseed is not available in a game");
}

}  // namespace
}  // namespace elsewhen::test
