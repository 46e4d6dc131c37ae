#include <clocale>
#include <sstream>
#include <string>

#include <gmock/gmock.h>

#include "game.h"
#include "support/errors.h"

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

const std::string keys_of = R"lua(
  local function keys(t)
    local by_pairs, by_next = {}, {}
    for key in pairs(t) do by_pairs[#by_pairs + 1] = tostring(key) end
    for key in next, t do by_next[#by_next + 1] = tostring(key) end
    assert(table.concat(by_pairs, " ") == table.concat(by_next, " "), "pairs and next differ")
    return table.concat(by_pairs, " ")
  end
)lua";

TEST(Order, KeysComeAsNumbersStringsBooleansAndEntities) {
  Game game(keys_of + R"(
    local function mixed()
      return {[entity "w10"] = 0, [true] = 0, w10 = 0, [2] = 0, [{}] = 0, [-1] = 0, [1.5] = 0,
              [entity "w2"] = 0, w2 = 0, [false] = 0, B = 0, [math.maxinteger] = 0, [2^63] = 0,
              [-math.huge] = 0}
    end
    local sealed = mixed()
    card(function() return keys(mixed()) end)
    card(function() return keys(sealed) end))");
  const std::string expected =
      "-inf -1 1.5 2 9223372036854775807 9.2233720368548e+18 B w2 w10 false true w2 w10 table";
  EXPECT_EQ(game.play(1), expected);
  EXPECT_EQ(game.play(2), expected);
  EXPECT_EQ(result_of(keys_of + "return keys {[3] = 0, [1] = 0, [2] = 0} .. keys {}"), "1 2 3");
}

TEST(Order, KeysWithNoStableOrderCannotBeGoneThrough) {
  for (const char* use : {"pairs {[{}] = 1, [{}] = 2}", "next {[{}] = 1, [print] = 2}",
                          "pairs {[entity 'a'] = 1, [entity 'a'] = 2}"}) {
    EXPECT_THAT(failure_of(use).cause(), HasSubstr("no stable order")) << use;
  }
}

TEST(Order, FieldsMayBeClearedOrAssignedOnTheWay) {
  for (const char* loop : {"pairs(t)", "next, t"}) {
    EXPECT_EQ(
        result_of(std::string("local t, seen = {a = 1, b = 2, c = 3, d = 4}, '' for k, v in ") +
                  loop + R"( do
                          seen = seen .. k .. v
                          t[k], t.b = nil, nil
                          if t.d then t.d = 9 end
                          for _ in next, t do end
                        end
                        return seen .. tostring(next(t)))"),
        "a1c3d9nil");
  }
}

TEST(Order, ANewWalkSeesKeysAddedSinceAnAbandonedOne) {
  EXPECT_EQ(
      result_of(keys_of + "local t = {a = 1, c = 1, e = 1} next(t, 'a') t.d = 1 return keys(t)"),
      "a c d e");
}

TEST(Order, AWholeWalkByNextIsNotQuadratic) {
  Game game(
      R"(local function large() local t = {} for i = 1, 20000 do t["k" .. i] = 1 end return t end
               local function sum(t) local n = 0 for _, v in next, t do n = n + v end return n end
               local sealed = large()
               card(function() return sum(large()) + sum(sealed) + sum(frozen(large())) end))",
      {.instructions = 20'000'000});
  EXPECT_EQ(game.play(), "60000");
}

TEST(Order, APairsMetamethodIsHonoured) {
  EXPECT_EQ(result_of("for _, v in pairs(setmetatable({}, {__pairs = function() "
                      "return ipairs {'own'} end})) do return v end"),
            "own");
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

TEST(Collector, FinalizersAndWeakTablesAreRefused) {
  EXPECT_THAT(failure_of("setmetatable({}, {__gc = true})").cause(), HasSubstr("'__gc' is not"));
  EXPECT_THAT(failure_of("setmetatable({}, {__mode = 'k'})").cause(), HasSubstr("'__mode' is not"));
  const std::string afterwards = "local meta = {}\nsetmetatable({}, meta)\nmeta.__mode = 'v'";
  EXPECT_THAT(failure_of(afterwards).what(), HasSubstr("game.lua:2: '__mode' is not"));
  EXPECT_THAT(failure_of_loading(afterwards).what(), HasSubstr("game.lua:2: '__mode' is not"));
}

TEST(HostTables, TheyReadAsTables) {
  EXPECT_EQ(result_of(keys_of + R"(
              local list, map = frozen {"x", "y", "z"}, frozen {b = 1, a = 2}
              local last for _, v in ipairs(list) do last = v end
              return table.concat({type(list), type(entity "e"), keys(list), keys(map), last,
                rawlen(list), rawget(map, "a"), next(map, "a"), table.concat(list),
                table.move(list, 2, 3, 1, {})[1], ("a"):gsub(".", map), table.unpack(list)}, " "))"),
            "table userdata 1 2 3 a b z 3 2 b xyz y 2 x y z");
}

TEST(HostTables, TheyCannotBeChanged) {
  for (const char* change :
       {"table.insert(list, 1)", "table.remove(list)", "table.sort(list)", "rawset(list, 1, 1)"}) {
    EXPECT_STREQ(failure_of(std::string("local list = frozen {2, 1} ") + change).what(),
                 "game.lua:1: this list is immutable");
  }
}

TEST(Copy, ItIsShallowPlainAndMutable) {
  Game game(keys_of + R"(
    local inner = {}
    local sealed = setmetatable({inner, n = 1}, {__index = {inherited = true}})
    card(function()
      local found = {}
      for i, source in ipairs {sealed, frozen {inner, n = 1}, {inner, n = 1}} do
        local copy = table.copy(source)
        copy.n, copy[2] = 2, "new"
        assert(copy[1] == inner and source.n == 1 and not getmetatable(copy))
        found[i] = keys(copy)
      end
      return table.concat(found, ", ")
    end))");
  EXPECT_EQ(game.play(), "1 2 n, 1 2 n, 1 2 n");
}

}  // namespace
}  // namespace elsewhen::test
