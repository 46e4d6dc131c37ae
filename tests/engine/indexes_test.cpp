#include <algorithm>
#include <cctype>
#include <map>
#include <random>
#include <set>

#include <gmock/gmock.h>

#include "elsewhen/difference.h"
#include "elsewhen/journal.h"
#include "elsewhen/stats.h"

#include "support/errors.h"

/// The world's quick structures against slow and obvious ones, on seeded random input.

namespace elsewhen {
namespace {

using testing::ElementsAreArray;
using testing::HasSubstr;
using testing::IsEmpty;

class Indexes : public testing::Test {
protected:
  std::size_t below(std::size_t count) { return dice_() % count; }
  std::int64_t number_below(std::size_t count) { return static_cast<std::int64_t>(below(count)); }

  /// Some are too long to lie in a cell.
  EntityId any_name(std::size_t count) {
    const std::size_t number = below(count);
    return EntityId((number % 5 == 0 ? "an entity with a long name " : "e") +
                    std::to_string(number));
  }

private:
  std::mt19937 dice_{7};
};

/// A key whose plain order is the natural order: each number as its length and its digits.
std::pair<std::string, std::string> spelt_out(const std::string& text) {
  std::string key;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t end = std::min(text.find_first_not_of("0123456789", at), text.size());
    if (end == at) {
      key += text[at++];
      continue;
    }
    const std::size_t start = std::min(text.find_first_not_of('0', at), end);
    key += '0';
    key += static_cast<char>(end - start);
    key += text.substr(start, end - start);
    at = end;
  }
  return {key, text};
}

TEST_F(Indexes, NamesSortAsIfTheirNumbersWereSpeltOut) {
  const std::string_view letters("001199/:a\xC3\0", 11);
  for (int round = 0; round < 100'000; ++round) {
    std::string left;
    for (std::size_t length = below(19); length > 0; --length) {
      left += letters[below(letters.size())];
    }
    std::string right = left;
    right.resize(below(2) == 0 ? left.size() : below(19), '1');
    for (std::size_t changes = below(3); changes > 0 && !right.empty(); --changes) {
      right[below(right.size())] = letters[below(letters.size())];
    }
    const std::strong_ordering expected = spelt_out(left) <=> spelt_out(right);
    ASSERT_TRUE((Text(left) <=> Text(right)) == expected) << left << " and " << right;
    ASSERT_TRUE(natural_order(left, right) == expected) << left << " and " << right;
    ASSERT_EQ(Text(left).is_short_and_plain(),
              left.size() < 16 && left.find_first_of(letters.substr(9)) == std::string::npos);
  }
}

TEST_F(Indexes, ASortedSetHoldsWhatASetHoldsAsItGrowsAndEmpties) {
  SortedSet<EntityId> quick;
  std::set<EntityId> plain;
  for (int step = 0; step < 8'000; ++step) {
    const bool is_growing = step % 2'000 < 500;
    const EntityId name =
        is_growing || plain.empty() || below(2) == 0 ? any_name(300) : *plain.begin();
    if (is_growing) {
      ASSERT_EQ(quick.insert(name), plain.insert(name).second);
    } else {
      quick.erase(name);
      plain.erase(name);
    }
    ASSERT_TRUE(std::ranges::equal(quick, plain));
    ASSERT_EQ(quick.empty(), plain.empty());
    const EntityId other = any_name(300);
    ASSERT_EQ(quick.contains(other), plain.contains(other));
    ASSERT_EQ(std::distance(quick.begin(), quick.lower_bound(other)),
              std::distance(plain.begin(), plain.lower_bound(other)));
  }
}

TEST_F(Indexes, FollowFromTheStatsWhateverOrderTheyComeAndGoIn) {
  constexpr std::size_t names = 700;
  World world;
  std::map<StatName, Value> plain;
  for (int step = 0; step < 40'000; ++step) {
    // Squares on both sides of the array that holds those of a board game.
    const std::array<Stat, 4> stats{{{keys::kind, below(4) > 0 ? kinds::place : kinds::thing},
                                     {keys::location, any_name(names)},
                                     {keys::x, number_below(30) - 2},
                                     {keys::y, number_below(30) - 2}}};
    const Stat& stat = stats.at(below(stats.size()));
    const Value value = below(10) < (step % 10'000 < 5'000 ? 9U : 1U) ? nil : stat.value;
    const EntityId entity = any_name(names);
    ASSERT_EQ(world.put(entity, stat.key, value), std::exchange(plain[{entity, stat.key}], value));
  }

  std::map<EntityId, std::vector<EntityId>> contents;
  std::map<std::pair<Value, Value>, std::vector<EntityId>> places;
  for (const auto& [name, value] : std::map(plain)) {
    ASSERT_EQ(world.get(name.entity, name.key), value);
    contents[name.entity];
    if (name.key == keys::location && !value.is_nil()) {
      contents[value.as_entity()].push_back(name.entity);
    } else if (value == Value(kinds::place)) {
      places[{plain[{name.entity, keys::x}], plain[{name.entity, keys::y}]}].push_back(name.entity);
    }
  }
  for (const auto& [container, things] : contents) {
    EXPECT_THAT(world.contents(container), ElementsAreArray(things));
  }
  for (std::int64_t at = 0; at < 900; ++at) {
    const Square square{(at % 30) - 2, (at / 30) - 2};
    const std::vector<EntityId>& there = places[{square.x, square.y}];
    if (there.size() > 1) {
      EXPECT_THAT(test::message_from([&] { world.find(square); }), HasSubstr("places have x ="));
    } else {
      const Entry* found = world.find(square);
      EXPECT_EQ(found != nullptr ? std::vector{found->name} : std::vector<EntityId>{}, there);
    }
  }
}

World rebuilt_from(const World& world) {
  World rebuilt;
  world.for_each(
      [&](const EntityId& name, const Stat& stat) { rebuilt.put(name, stat.key, stat.value); });
  return rebuilt;
}

TEST_F(Indexes, ARollbackOverManyTurnsRestoresWhoIsToMoveAndTheHash) {
  const std::array keys{keys::next, keys::to_move, keys::serial, keys::over, keys::out};
  World world;
  Journal journal(world);
  const auto play = [&](std::size_t turns) {
    for (std::size_t write = 0; write < 4 * turns; ++write) {
      if (below(4) == 0) {
        journal.begin_turn();
      }
      journal.begin_effect({});
      journal.write(below(4) > 0 ? world_entity : any_name(3), keys.at(below(keys.size())),
                    below(3) > 0 ? Value(any_name(9)) : nil);
    }
  };
  for (int round = 0; round < 200; ++round) {
    play(1);
    const World before = rebuilt_from(world);
    const TurnRecord record = journal.present();
    {
      const Sketch sketch(journal);
      play(below(6));
      ASSERT_EQ(world.hash(), rebuilt_from(world).hash());
    }
    ASSERT_THAT(differences(before, world), IsEmpty());
    ASSERT_EQ(world.hash(), before.hash());
    ASSERT_EQ(journal.present(), record);
    ASSERT_EQ(world.turn_stats().next, world.get(world_entity, keys::next));
    ASSERT_EQ(world.turn_stats().to_move, world.get(world_entity, keys::to_move));
    ASSERT_EQ(world.turn_stats().dropouts, before.turn_stats().dropouts);
  }
}

}  // namespace
}  // namespace elsewhen
