#include "elsewhen/map_world.h"

#include <map>
#include <random>

#include <gmock/gmock.h>

#include "elsewhen/editor.h"
#include "elsewhen/read_map.h"
#include "elsewhen/write_map.h"

#include "map_summary.h"

namespace elsewhen::test {
namespace {

using testing::IsEmpty;

std::map<std::string, std::string> contents_of(const World& world) {
  std::map<std::string, std::string> contents;
  for (const EntityId& entity : world.entities()) {
    contents[entity.str()] = stats_text(world.stats(entity));
  }
  return contents;
}

TEST(MapWorld, NamesThatAreTheEnginesGiveWay) {
  const World world = world_of(read_dot("m", R"(graph {
      world [name=1, data_name=2, _x=3, kind=4]; white -- world [layer=5]; world -- white })"),
                               {EntityId("white")});
  EXPECT_EQ(contents_of(world)["place_world"],
            R"({data__x: 3, data_data_name: 1, data_kind: 4, data_name: 2, kind: "place", )"
            R"(label: "world"})");
  EXPECT_EQ(world.get(EntityId("place_world>place_white"), "data_layer"), Value(5));
  EXPECT_EQ(world.get(EntityId("place_white>place_world#2"), keys::layer), Value("map"));
  EXPECT_EQ(world.all(kinds::portal).size(), 4);
}

/// Makes worlds of all that is hard to write down.
class AwkwardWorld {
public:
  explicit AwkwardWorld(unsigned seed) : dice_(seed) {
    world.put(world_entity, keys::kind, kinds::world);
    Journal journal(world);
    journal.begin_effect({});
    Editor editor(journal);
    std::vector<EntityId> ends{editor.create(kinds::character, EntityId("red"))};
    for (int count = 0; count < 12; ++count) {
      const EntityId name(text() + "." + std::to_string(count) + "x" + text());
      const bool is_thing = count > 6;
      ends.push_back(editor.create(is_thing ? kinds::thing : kinds::place, name, stats()));
      if (is_thing && below(4) > 0) {
        editor.set(name, keys::location, ends[1 + below(ends.size() - 2)]);
      }
      if (below(5) == 0) {
        editor.join(name, ends.front());
      }
    }
    editor.join(ends.back(), ends.front());
    for (int count = 0; count < 30; ++count) {
      std::vector<Stat> own = stats();
      own.push_back({keys::layer, below(3) == 0 ? Text("l" + text()) : default_layer});
      const EntityId& from = ends[below(3) == 0 ? below(ends.size()) : 1];
      const EntityId name("road " + std::to_string(count));
      editor.connect(from, ends[below(4)], own, below(4) == 0 ? std::optional(name) : std::nullopt);
    }
    editor.set(world_entity, "era", value());
  }

  World world;

private:
  std::size_t below(std::size_t count) { return dice_() % count; }

  std::string text() {
    static const std::vector<std::string> pieces{
        "\"", "\\", "\n", "\r", "\t", " ",    "<b>",  "&amp;",  "]]>", "Ж", "駅",   "🎲", "\\N",
        "%",  "'",  "1",  "0",  ".5", "true", "\x01", "\uFEFF", "e",   "-", "node", "#2"};
    std::string text;
    for (std::size_t left = below(4); left > 0; --left) {
      text += pieces[below(pieces.size())];
    }
    return text;
  }

  Value value() {
    const std::vector<Value> values{text(),
                                    text(),
                                    text(),
                                    true,
                                    -7,
                                    2.0,
                                    1e300,
                                    0.1,
                                    EntityId("red"),
                                    Value::list({1, text()}),
                                    Value::map({{3, text()}})};
    return values[below(values.size())];
  }

  std::vector<Stat> stats() {
    const std::vector<std::string> names{"x",    "y",    "label",         "pos",
                                         "key",  "type", "charset",       "Node",
                                         "edge", "size", "elsewhen_stats"};
    std::vector<Stat> stats;
    for (std::size_t left = below(5); left > 0; --left) {
      stats.push_back({below(4) == 0 ? "k" + text() : names[below(names.size())], value()});
    }
    return stats;
  }

  std::mt19937 dice_;
};

TEST(WriteMap, ReadingWhatWasWrittenGivesTheSameWorld) {
  for (unsigned seed = 1; seed <= 150; ++seed) {
    World world = AwkwardWorld(seed).world;
    if (seed == 1) {
      world.put(world_entity, "saga", std::string(40'000, 'a'));
    }
    for (const MapFile& map :
         {read_graphml("m", write_graphml(world)), read_dot("m", write_dot(world))}) {
      const World back = world_of(map);
      for (const auto& [name, stats] : contents_of(world)) {
        ASSERT_EQ(stats_text(back.stats(EntityId(name))), stats) << name << ", seed " << seed;
      }
      ASSERT_EQ(back.hash(), world.hash()) << seed;
      ASSERT_THAT(map.warnings, IsEmpty());
    }
  }
}

}  // namespace
}  // namespace elsewhen::test
