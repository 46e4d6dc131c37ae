#include "elsewhen/value.h"

#include <algorithm>
#include <limits>
#include <random>

#include <gmock/gmock.h>

#include "elsewhen/dice.h"
#include "elsewhen/hash.h"
#include "elsewhen/value_json.h"
#include "elsewhen/value_text.h"

#include "support/errors.h"

namespace elsewhen {
namespace {

using test::message_from;
using testing::ElementsAre;
using testing::HasSubstr;

std::vector<Value> values_that_all_differ() {
  return {nil,
          false,
          true,
          0,
          1,
          std::numeric_limits<std::int64_t>::min(),
          std::numeric_limits<std::int64_t>::max(),
          0.0,
          -0.0,
          1.0,
          0.1,
          1e300,
          5e-324,
          "",
          "1",
          "fifteen bytes..",
          "sixteen bytes...",
          std::string_view("a\0b", 3),
          "\"quoted\" \\ \n ♞",
          EntityId("1"),
          EntityId("sixteen bytes..."),
          Value::list({}),
          Value::map({}),
          Value::list({nil, 1, 1.0, EntityId("a")}),
          Value::list({Value::list({})}),
          Value::map({{"hp", 3}}),
          Value::map({{"$entity", "a"}}),
          Value::map({{2, "two"}, {EntityId("a"), true}})};
}

TEST(Value, ComesBackFromJsonWithTheTypeItWentInWith) {
  for (const Value& value : values_that_all_differ()) {
    EXPECT_EQ(from_json(to_json(value)), value) << to_json(value);
  }
}

TEST(Value, DiffersInEqualityOrderAndHashFromEveryOther) {
  const std::vector<Value> values = values_that_all_differ();
  const std::vector<Value> twins = values_that_all_differ();
  for (std::size_t i = 0; i < values.size(); ++i) {
    for (std::size_t j = 0; j < values.size(); ++j) {
      EXPECT_EQ(values[i] == twins[j], i == j) << values[i] << " and " << twins[j];
      EXPECT_EQ((values[i] <=> twins[j]) == 0, i == j);
      EXPECT_EQ(hash_value(values[i]) == hash_value(twins[j]), i == j);
    }
  }
}

TEST(Value, IsWrittenAsTheJsonThatTheViewsPromise) {
  EXPECT_EQ(to_json(Value::map({{"b", Value::list({EntityId("w1"), 2.0})}, {"a", true}})),
            R"({"a":true,"b":[{"$entity":"w1"},2.0]})");
}

TEST(Value, RefusesWhatAFileCouldNotGiveBack) {
  EXPECT_THAT(message_from([] { return Value(std::numeric_limits<double>::quiet_NaN()); }),
              HasSubstr("NaN"));
  EXPECT_THAT(message_from([] { return Value(-std::numeric_limits<double>::infinity()); }),
              HasSubstr("infinity"));
  for (const char* bytes : {"\xE9", "\xC0\x80", "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xE2\x99"}) {
    EXPECT_THAT(message_from([bytes] { return Value(bytes); }), HasSubstr("UTF-8"));
  }
}

TEST(Value, RefusesToNestOrDoubleWithoutEnd) {
  const auto grow = [](std::size_t copies) {
    for (Value value = 1; !value.is_nil();) {
      value = Value::list(Value::List(copies, value));
    }
  };
  EXPECT_THAT(message_from([&] { grow(1); }), HasSubstr("64 deep"));
  EXPECT_THAT(message_from([&] { grow(2); }), HasSubstr("at most 16777216 values"));
  EXPECT_THAT(
      message_from([] { from_json(std::string(100'000, '[') + std::string(100'000, ']')); }),
      HasSubstr("too deeply"));
}

TEST(Value, FindsEveryKeyOfALargeMap) {
  Value::Map entries;
  for (int i = 0; i < 100; ++i) {
    entries.emplace_back("key" + std::to_string(i), i);
  }
  const Value map = Value::map(entries);
  for (const auto& [key, item] : entries) {
    EXPECT_EQ(map.at(key), item);
  }
  EXPECT_EQ(map.at("key100"), nil);
}

TEST(Value, IsReadAsAPersonTypesIt) {
  EXPECT_EQ(value_from_text("-12"), Value(-12));
  EXPECT_EQ(value_from_text("+.5"), Value(0.5));
  EXPECT_EQ(value_from_text("2.0"), Value(2.0));
  EXPECT_EQ(value_from_text("false"), Value(false));
  EXPECT_EQ(value_from_text("nil"), nil);
  EXPECT_EQ(value_from_text("@1,2"), Value(EntityId("1,2")));
  EXPECT_EQ(value_from_text("\"12\""), Value("12"));
  EXPECT_EQ(value_from_text("[\"a\", 1]"), Value::list({"a", 1}));
  for (const char* word : {"", "nan", "inf", "1,2", "12 apples", "8/8/8 w - -", "+-1"}) {
    EXPECT_EQ(value_from_text(word), Value(word));
  }
  EXPECT_THAT(message_from([] { value_from_text("9223372036854775808"); }), HasSubstr("64 bits"));
  EXPECT_THAT(message_from([] { value_from_text("[1,"); }), HasSubstr("bad JSON"));
}

TEST(Text, SortsRunsOfDigitsAsNumbers) {
  std::vector<Text> names{"w10", "w2", "w02", "10,1", "2,10",
                          "2,9", "w",  "W3",  "w2a",  "w99999999999999999999"};
  std::ranges::sort(names);
  EXPECT_THAT(names, ElementsAre("2,9", "2,10", "10,1", "W3", "w", "w02", "w2", "w2a", "w10",
                                 "w99999999999999999999"));
}

TEST(Text, KeepsEveryByteAtEveryLength) {
  const std::string bytes = "\xFF\x80zyxwvutsrqpo\xFEnmlkjih";
  for (std::size_t length = 0; length <= bytes.size(); ++length) {
    EXPECT_EQ(Text(bytes.substr(0, length)).view(), bytes.substr(0, length));
  }
  static constexpr Text made_by_the_compiler("eleven long");
  EXPECT_EQ(made_by_the_compiler, Text(std::string("eleven long")));
}

TEST(Text, HasATotalOrder) {
  std::mt19937 random(1);
  std::vector<Text> names;
  for (int i = 0; i < 80; ++i) {
    std::string name(random() % 5, ' ');
    std::ranges::generate(name, [&] { return "001,9a"[random() % 6]; });
    names.emplace_back(name);
  }
  std::ranges::sort(names);
  for (std::size_t i = 0; i < names.size(); ++i) {
    for (std::size_t j = i + 1; j < names.size(); ++j) {
      EXPECT_TRUE(names[i] == names[j] || (names[i] < names[j] && !(names[j] < names[i])));
    }
  }
}

// The figure is xxHash's own published value. Stored matches depend on it.
TEST(Hash, IsXxh3) {
  EXPECT_EQ(to_hex(hash_text("")), "2d06800538d394c2");
}

TEST(Dice, FallEvenlyOnEveryFace) {
  constexpr int rolls = 60'000;
  std::array<int, 6> counts{};
  for (std::uint64_t roll = 0; roll < rolls; ++roll) {
    ++counts.at(static_cast<std::size_t>(Draw(7, roll).between(-2, 3) + 2));
  }
  double chi_squared = 0;
  for (const int count : counts) {
    chi_squared += (count - 10'000.0) * (count - 10'000.0) / 10'000;
  }
  EXPECT_LT(chi_squared, 20.5);  // Five degrees of freedom, one chance in a thousand.
}

TEST(Dice, StayFairOverRangesAsWideAsTheIntegers) {
  constexpr std::int64_t least = std::numeric_limits<std::int64_t>::min();
  constexpr std::int64_t third = std::int64_t{1} << 62U;
  int lowest_third = 0;
  for (std::uint64_t roll = 0; roll < 3000; ++roll) {
    lowest_third += Draw(1, roll).between(least, third - 1) < least + third ? 1 : 0;
  }
  EXPECT_NEAR(lowest_third, 1000, 100);  // A plain remainder would give 1500.
  EXPECT_NE(Draw(1, 1).between(least, -(least + 1)), Draw(1, 2).between(least, -(least + 1)));
  EXPECT_THAT(message_from([] { Draw(1, 1).between(2, 1); }), HasSubstr("from 2 to 1"));
}

TEST(ValueJson, TheDeepestValueComesBackAndDeeperJsonIsRefusedBeforeItIsParsed) {
  Value deepest = EntityId("[[\"{");
  for (std::size_t depth = 0; depth < Value::max_depth; ++depth) {
    deepest = Value::map({{1, deepest}});
  }
  EXPECT_EQ(from_json(to_json(deepest)), deepest);
  EXPECT_THAT(message_from([] { from_json(std::string(200, '[')); }),
              testing::HasSubstr("nested too deeply: the limit is 64"));
}

}  // namespace
}  // namespace elsewhen
