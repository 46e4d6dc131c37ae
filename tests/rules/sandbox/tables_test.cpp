#include <string>

#include <gmock/gmock.h>

#include "game.h"

/// The order of keys, weak tables, the host's tables, and copies.

namespace elsewhen::test {
namespace {

using testing::HasSubstr;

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
