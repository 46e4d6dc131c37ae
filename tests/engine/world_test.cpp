#include <algorithm>
#include <random>
#include <thread>

#include <gmock/gmock.h>

#include "elsewhen/difference.h"
#include "elsewhen/editor.h"
#include "elsewhen/grid.h"

#include "support/errors.h"

namespace elsewhen {
namespace {

using test::message_from;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr EntityId hall{"hall"};
constexpr EntityId yard{"yard"};
constexpr EntityId chest{"chest"};
constexpr EntityId coin{"coin"};
constexpr EntityId guild{"guild"};

class Castle : public testing::Test {
protected:
  Castle() {
    journal.begin_effect({});
    journal.write(world_entity, keys::kind, kinds::world);
    editor.create(kinds::place, hall);
    editor.create(kinds::place, yard);
    editor.connect(hall, yard);
    editor.connect(yard, hall, {{keys::layer, "wire"}});
    editor.create(kinds::thing, chest, {{keys::location, hall}, {keys::type, "box"}});
    editor.create(kinds::thing, coin, {{keys::location, chest}, {"worth", 5}});
    editor.create(kinds::character, guild);
    editor.join(chest, guild);
  }

  World world;
  Journal journal{world};
  Editor editor{journal};
};

TEST_F(Castle, KnowsWhatIsWhereFromTheStatsAlone) {
  EXPECT_THAT(world.contents(hall), ElementsAre(chest));
  EXPECT_THAT(world.all("thing"), ElementsAre(chest, coin));
  EXPECT_THAT(world.all("box"), ElementsAre(chest));
  EXPECT_THAT(world.members(guild), ElementsAre(chest));
  EXPECT_THAT(world.neighbours(hall, default_layer), ElementsAre(yard));
  EXPECT_THAT(world.neighbours(yard, default_layer), IsEmpty());
  EXPECT_THAT(world.neighbours(yard, "wire"), ElementsAre(hall));
}

TEST_F(Castle, DestroyingClearsPortalsAndMembershipsAndLeavesContentsNowhere) {
  editor.destroy(hall);
  EXPECT_THAT(world.all("portal"), IsEmpty());
  EXPECT_EQ(world.get(chest, keys::location), nil);
  EXPECT_THAT(world.contents(chest), ElementsAre(coin));

  editor.destroy(guild);
  EXPECT_EQ(world.get(chest, keys::member_of), nil);
}

TEST_F(Castle, ADestroyedNameCanBeUsedAgainAndStartsClean) {
  editor.destroy(coin);
  editor.create(kinds::place, coin);
  EXPECT_THAT(world.stats(coin), ElementsAre(Stat{keys::kind, "place"}));
}

TEST_F(Castle, RollingBackRestoresStatsIndexesAndHash) {
  const World before = world;
  const Journal::Mark mark = journal.mark();
  editor.destroy(hall);
  journal.begin_turn();
  journal.begin_effect({});
  editor.set(coin, keys::location, yard);
  editor.leave(chest, guild);
  EXPECT_NE(world.hash(), before.hash());

  journal.rollback(mark);
  EXPECT_THAT(differences(before, world), IsEmpty());
  EXPECT_EQ(world.hash(), before.hash());
  EXPECT_EQ(world.exits(hall), before.exits(hall));
  EXPECT_THAT(world.contents(yard), IsEmpty());
  EXPECT_THAT(world.members(guild), ElementsAre(chest));
}

TEST_F(Castle, TheOrderOfPutsMattersToNothing) {
  std::vector<Change> changes = journal.present().changes;
  std::ranges::shuffle(changes, std::mt19937(3));
  World loaded;
  for (const Change& change : changes) {
    loaded.put(change.entity, change.key, change.new_value);
  }
  EXPECT_EQ(loaded.hash(), world.hash());
  EXPECT_EQ(loaded.size(), world.size());
  EXPECT_EQ(loaded.entrances(hall), world.entrances(hall));
}

TEST_F(Castle, TheHashIgnoresTheSeedTheVersionAndTheDecksOnly) {
  const Hash before = world.hash();
  world.put(world_entity, keys::seed, 9);
  world.put(world_entity, keys::rules, "abc");
  editor.create(kinds::rule, EntityId("rule:a"), {{keys::actions, Value::list({"b"})}});
  EXPECT_EQ(world.hash(), before);
  editor.set(EntityId("rule:a"), "uses", 1);
  EXPECT_NE(world.hash(), before);
}

TEST_F(Castle, ARefusedVerbSaysWhyAndChangesNothing) {
  const Journal::Mark before = journal.mark();
  const auto refusal = [&](const auto& verb) {
    std::string message = message_from(verb);
    EXPECT_EQ(journal.mark(), before) << message;
    return message;
  };
  EXPECT_THAT(refusal([&] { editor.set(chest, keys::location, coin); }),
              HasSubstr("inside itself"));
  EXPECT_THAT(refusal([&] { editor.set(chest, keys::location, 3); }),
              HasSubstr("an entity or nil"));
  EXPECT_THAT(refusal([&] { editor.set(hall, keys::location, yard); }), HasSubstr("only a thing"));
  EXPECT_THAT(refusal([&] { editor.set(hall, "_seed", 1); }), HasSubstr("the engine's"));
  EXPECT_THAT(refusal([&] { editor.set(hall, keys::name, "x"); }), HasSubstr("the engine's"));
  EXPECT_THAT(refusal([&] { editor.set(EntityId("ghost"), "a", 1); }),
              HasSubstr("'ghost' does not"));
  EXPECT_THAT(refusal([&] { editor.create(kinds::thing, hall); }), HasSubstr("already a place"));
  EXPECT_THAT(refusal([&] { editor.create(kinds::thing, EntityId("rule:x")); }),
              HasSubstr("rules"));
  EXPECT_THAT(refusal([&] {
                editor.create(kinds::thing, {}, {{"a", 1}, {keys::location, guild}});
              }),
              HasSubstr("neither a place nor a thing"));
  EXPECT_THAT(refusal([&] { editor.connect(hall, EntityId("moon")); }), HasSubstr("'moon'"));
  EXPECT_THAT(refusal([&] { editor.join(coin, hall); }), HasSubstr("not a character"));
  EXPECT_THAT(refusal([&] { editor.destroy(world_entity); }), HasSubstr("cannot be destroyed"));
}

TEST_F(Castle, GeneratedNamesDependOnTheStateAlone) {
  editor.create(kinds::thing, EntityId("rat2"));
  const Journal::Mark mark = journal.mark();
  for (int attempt = 0; attempt < 2; ++attempt) {
    EXPECT_EQ(editor.create(kinds::thing, {}, {{keys::type, "rat"}}).str(), "rat1");
    EXPECT_EQ(editor.create(kinds::thing, {}, {{keys::type, "rat"}}).str(), "rat3");
    EXPECT_EQ(editor.connect(hall, yard).str(), "hall>yard#2");
    journal.rollback(mark);
  }
}

TEST_F(Castle, ListsItsPortalsInOrderWithAllElseOfThatType) {
  editor.connect(hall, hall, {}, EntityId("door10"));
  editor.connect(hall, hall, {}, EntityId("door9"));
  editor.create(kinds::thing, EntityId("gate"), {{keys::type, "portal"}});
  editor.destroy(EntityId("hall>yard"));
  EXPECT_THAT(world.all(kinds::portal), ElementsAre(EntityId("door9"), EntityId("door10"),
                                                    EntityId("gate"), EntityId("wire:yard>hall")));
}

TEST_F(Castle, AnEntityCanServeAsALargeDictionary) {
  const auto key = [](int i) { return Key("k" + std::to_string(i)); };
  for (int i = 0; i < 200; ++i) {
    editor.set(hall, key(i), i);
  }
  for (int i = 0; i < 200; i += 2) {
    editor.set(hall, key(i), nil);
  }
  for (int i = 0; i < 200; ++i) {
    EXPECT_EQ(world.get(hall, key(i)), i % 2 == 0 ? nil : Value(i));
  }
}

TEST_F(Castle, ACopyOnAnotherThreadSharesNothing) {
  editor.set(coin, "motto", "a text too long to lie in the value");
  World copy = world;
  std::thread([&copy] { copy.put(coin, keys::location, yard); }).join();
  EXPECT_THAT(differences(world, copy), ElementsAre(Difference{coin, keys::location, chest, yard}));
}

TEST_F(Castle, AGridHasPortalsBothWaysBetweenNeighbours) {
  const std::vector<EntityId> places = lay_grid(editor, {.width = 3, .height = 2});
  EXPECT_EQ(places.at(3).str(), "1,2");
  EXPECT_THAT(world.neighbours(EntityId("2,1"), default_layer),
              ElementsAre(EntityId("1,1"), EntityId("2,2"), EntityId("3,1")));
  EXPECT_THAT(message_from([&] { lay_grid(editor, {.width = 0, .height = 4}); }),
              HasSubstr("0 by 4"));
}

}  // namespace
}  // namespace elsewhen
