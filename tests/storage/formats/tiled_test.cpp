#include "elsewhen/tiled.h"

#include <algorithm>
#include <set>
#include <sstream>

#include <gmock/gmock.h>

#include "elsewhen/value_json.h"

#include "support/errors.h"
#include "support/files.h"

namespace elsewhen {
namespace {

using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::IsEmpty;

const std::string png = "\x89PNG and so on";

Value stat_in(const std::vector<Stat>& stats, const Key& key) {
  const auto found = std::ranges::find(stats, key, &Stat::key);
  return found == stats.end() ? nil : found->value;
}

Value get(const MapFile& map, const std::string& place, const Key& key) {
  const auto node = std::ranges::find(map.nodes, place, &MapFile::Node::name);
  return node == map.nodes.end() ? Value("no such place") : stat_in(node->stats, key);
}

/// Each place with its stats but `x` and `y`.
std::string outline_of(const MapFile& map) {
  std::string text;
  for (const MapFile::Node& node : map.nodes) {
    text += (text.empty() ? "" : "; ") + node.name;
    for (const auto& [key, value] : node.stats) {
      text += key == "x" || key == "y" ? "" : " " + key.str() + "=" + to_label(value);
    }
  }
  return text;
}

std::string neighbours_of(const MapFile& map, const std::string& place) {
  std::multiset<std::string> names;
  for (const MapFile::Edge& edge : map.edges) {
    const std::string& from = map.nodes.at(edge.from).name;
    const std::string& to = map.nodes.at(edge.to).name;
    if (!edge.directed && (from == place || to == place)) {
      names.insert(from == place ? to : from);
    }
  }
  std::string text;
  for (const std::string& name : names) {
    text += (text.empty() ? "" : " ") + name;
  }
  return text;
}

/// The body starts on line 3.
std::string tmx(const std::string& attributes, const std::string& body) {
  return "<?xml version='1.0' encoding='UTF-8'?>\n<map tilewidth='32' tileheight='32' " +
         attributes + ">\n" + body + "\n</map>\n";
}

std::string row_of_four(const std::string& data) {
  return tmx("orientation='hexagonal' hexsidelength='16' width='4' height='1'",
             "<tileset firstgid='1' name='t'/><layer name='l' width='4' height='1'>\n" + data +
                 "</layer>");
}

std::string packed(const std::string& compression, const std::string& base64) {
  return "<data encoding='base64' compression='" + compression + "'>\n " + base64 + "\n</data>";
}

class Tiled : public testing::Test {
protected:
  MapFile read(const std::string& text) const { return read_tiled(folder.write("m.tmx", text)); }

  /// The line and the cause.
  std::string refusal(const std::string& text) const {
    const Error error = test::error_from([&] { read(text); });
    EXPECT_EQ(error.kind(), ErrorKind::bad_input);
    return error.where().substr((folder / "m.tmx:").string().size()) + ": " + error.cause();
  }

  test::ScratchFolder folder;
};

TEST_F(Tiled, EveryEncodingGivesTheSameTilesWithAllFourFlagsCleared) {
  const std::string zstd = "KLUv/SAQgQAAAQAAAAIAAIADAAAQAAAAAA==";
  const std::string json = R"({"orientation": "hexagonal", "tilewidth": 8, "tileheight": 8,
      "width": 4, "height": 1, "layers": [{"type": "tilelayer", )";
  const std::string packed_json = "\xEF\xBB\xBF\r\n" + json +
                                  R"("encoding": "base64", "compression": "zstd", "data": ")" +
                                  zstd + "\"}]}";
  for (const std::string& text :
       {row_of_four("<data encoding='csv'>\n1,2147483650,268435459,0\n</data>"),
        row_of_four("<data><tile gid='1'/><tile gid='2147483650'/><tile gid='268435459'/>"
                    "<tile/></data>"),
        row_of_four(packed("", "AQAAAAIAAIAD\n AAAQAAAAAA==")),
        row_of_four(packed("zlib", "eJxjZGBgYGJgaGBmYBAAMhkABSAAlw==")),
        row_of_four(packed("gzip", "H4sIAAAAAAACA2NkYGBgYmBoYGZgEAAyGQB11NImEAAAAA==")),
        row_of_four(packed("zstd", zstd)), json + R"("data": [1, 2147483650, 268435459, 0]}]})",
        packed_json}) {
    EXPECT_EQ(outline_of(read(text)), "1,1 tile=1; 2,1 flip=h tile=2; 3,1 flip=r tile=3") << text;
  }
  EXPECT_EQ(outline_of(read(row_of_four(
                "<data encoding='csv'>1073741825,536870913,4026531841,2147483648</data>"))),
            "1,1 flip=v tile=1; 2,1 flip=d tile=1; 3,1 flip=hvdr tile=1");
}

TEST_F(Tiled, CellsThatShareASideAreJoined) {
  const auto around_the_middle = [&](const std::string& grid) {
    return neighbours_of(read(tmx("width='3' height='3' hexsidelength='16' " + grid,
                                  "<layer><data encoding='csv'>1,1,1,1,1,1,1,1,1</data></layer>")),
                         "2,2");
  };
  EXPECT_EQ(around_the_middle("orientation='orthogonal'"), "1,2 2,1 2,3 3,2");
  EXPECT_EQ(around_the_middle("orientation='isometric'"), "1,2 2,1 2,3 3,2");
  const std::string staggered = "orientation='staggered' ";
  EXPECT_EQ(around_the_middle(staggered + "staggeraxis='y' staggerindex='odd'"), "2,1 2,3 3,1 3,3");
  EXPECT_EQ(around_the_middle(staggered + "staggeraxis='x' staggerindex='even'"),
            "1,1 1,2 3,1 3,2");
  const std::string hexagonal = "orientation='hexagonal' ";
  EXPECT_EQ(around_the_middle(hexagonal + "staggeraxis='y' staggerindex='odd'"),
            "1,2 2,1 2,3 3,1 3,2 3,3");
  EXPECT_EQ(around_the_middle(hexagonal + "staggeraxis='y' staggerindex='even'"),
            "1,1 1,2 1,3 2,1 2,3 3,2");
  EXPECT_EQ(around_the_middle(hexagonal + "staggeraxis='x' staggerindex='odd'"),
            "1,2 1,3 2,1 2,3 3,2 3,3");
  EXPECT_EQ(around_the_middle(hexagonal + "staggeraxis='x' staggerindex='even'"),
            "1,1 1,2 2,1 2,3 3,1 3,2");
}

TEST_F(Tiled, ChunksOfAnInfiniteMapLieWhereTheySayAndAreJoined) {
  for (const std::string& text :
       {tmx("orientation='orthogonal' width='9' height='9' infinite='1'", R"(
          <layer><data encoding='csv'>
            <chunk x='-2' y='-1' width='2' height='1'>0,5</chunk>
            <chunk x='0' y='-1' width='1' height='2'>6,7</chunk>
          </data></layer>
          <layer><data encoding='csv'/></layer>)"),
        std::string(R"({"orientation": "orthogonal", "tilewidth": 8, "tileheight": 8,
          "infinite": true, "layers": [{"type": "tilelayer", "chunks": [
            {"x": -2, "y": -1, "width": 2, "height": 1, "data": [0, 5]},
            {"x": 0, "y": -1, "width": 1, "height": 2, "data": [6, 7]}]},
          {"type": "tilelayer", "chunks": [], "width": 16, "height": 16}]})")}) {
    const MapFile map = read(text);
    EXPECT_EQ(outline_of(map), "0,0 tile=5; 1,0 tile=6; 1,1 tile=7");
    EXPECT_EQ(neighbours_of(map, "1,0"), "0,0 1,1");
  }
}

const std::string island_tmx = tmx("orientation='orthogonal' width='3' height='1'", R"(
  <properties><property name='title' value='Île'/><property name='width' value='wide'/></properties>
  <tileset firstgid='1' source='sets/land.tsx'/>
  <layer name='Ground'><data encoding='csv'>1,2,0</data></layer>
  <group offsetx='2' opacity='0.5' tintcolor='#ff0000' visible='0'>
    <properties><property name='blocked' type='bool' value='true'/></properties>
    <layer name='Walls' offsetx='3' opacity='0.5'><data encoding='csv'>0,3,3</data></layer>
  </group>
  <objectgroup name='Things'>
    <object id='1' name='Start' type='spawn' x='4' y='4'><point/></object>
    <object id='2' template='chest.tx' x='32' y='32'>
      <properties><property name='gold' type='int' value='9'/></properties>
    </object>
    <object id='3' x='500' y='0'><polygon points='0,0 4,0 0,2.5'/></object>
  </objectgroup>)");

const std::string island_tmj = R"({"type": "map", "orientation": "orthogonal", "width": 3,
  "height": 1, "tilewidth": 32, "tileheight": 32,
  "properties": [{"name": "title", "value": "Île"}, {"name": "width", "value": "wide"}],
  "tilesets": [{"firstgid": 1, "source": "sets/land.tsj"}],
  "layers": [{"type": "tilelayer", "name": "Ground", "data": [1, 2, 0]},
    {"type": "group", "offsetx": 2, "opacity": 0.5, "tintcolor": "#ff0000", "visible": false,
     "properties": [{"name": "blocked", "type": "bool", "value": true}],
     "layers": [{"type": "tilelayer", "name": "Walls", "offsetx": 3, "opacity": 0.5,
                 "data": [0, 3, 3]}]},
    {"type": "objectgroup", "name": "Things", "objects": [
      {"id": 1, "name": "Start", "class": "spawn", "x": 4, "y": 4, "point": true},
      {"id": 2, "template": "chest.tx", "x": 32, "y": 32,
       "properties": [{"name": "gold", "type": "int", "value": 9}]},
      {"id": 3, "x": 500, "y": 0,
       "polygon": [{"x": 0, "y": 0}, {"x": 4, "y": 0}, {"x": 0, "y": 2.5}]}]}]})";

void write_island_assets(const test::ScratchFolder& folder, const std::string& tileset) {
  folder.write("pictures/land.png", png);
  folder.write("sets/land.tsx", R"(<tileset name='land' tilewidth='32' tileheight='48' margin='1'>
    <tileoffset x='0' y='-4'/><image source='../pictures/land.png' trans='#ff00ff'/>
    <tile id='1' type='water'><properties>
      <property name='cost' type='float' value='2'/><property name='x' type='int' value='-7'/>
      <property name='loot' type='class'><properties>
        <property name='fish' type='int' value='3'/></properties></property>
      <property name='story'>one
two</property></properties></tile></tileset>)");
  folder.write("sets/land.tsj", R"({"name": "land", "tilewidth": 32, "tileheight": 48, "margin": 1,
    "tileoffset": {"x": 0, "y": -4}, "image": "../pictures/land.png", "transparentcolor": "#ff00ff",
    "tiles": [{"id": 1, "type": "water", "properties": [
      {"name": "cost", "type": "float", "value": 2}, {"name": "x", "type": "int", "value": -7},
      {"name": "loot", "type": "class", "value": {"fish": 3}},
      {"name": "story", "type": "string", "value": "one\ntwo"}]}]})");
  folder.write("chest.tx", "<template><tileset firstgid='11' source='" + tileset + R"('/>
    <object name='Chest' gid='14' width='32' height='32'><properties>
      <property name='gold' type='int' value='1'/><property name='locked' type='bool' value='true'/>
    </properties></object></template>)");
}

TEST_F(Tiled, PropertiesAndObjectsBecomeStatsAlikeFromXmlAndJson) {
  write_island_assets(folder, "sets/land.tsx");
  const MapFile map = read(island_tmx);
  EXPECT_THAT(map.warnings, IsEmpty());
  EXPECT_EQ(outline_of(map),
            R"(1,1 objects=[{class: "spawn", id: 1, name: "Start"}] tile=1; )"
            "2,1 blocked=true class=water cost=2.0 data_x=-7 loot={fish: 3} "
            R"(objects=[{id: 2, name: "Chest", properties: {gold: 9, locked: true}, tile: 4}] )"
            "story=one\ntwo tile=2 tile_2=3; 3,1 blocked=true tile_2=3");
  EXPECT_EQ(get(map, "2,1", "x"), Value(2));
  EXPECT_EQ(stat_in(map.stats, "title"), Value("Île"));
  EXPECT_EQ(stat_in(map.stats, "width"), Value(3));
  EXPECT_EQ(stat_in(map.stats, "data_width"), Value("wide"));
  EXPECT_EQ(map.art, (std::map<std::string, std::string>{{"art/map/land.png", png}}));
  const Value tiled = stat_in(map.stats, tiled_key);
  EXPECT_EQ(tiled.at("tilesets"), from_json(R"([{"art": "art/map/land.png", "firstgid": 1,
    "margin": 1, "name": "land", "tileheight": 48, "tilewidth": 32, "trans": "#ff00ff", "y": -4}])"));
  EXPECT_EQ(tiled.at("layers").as_list().at(1), from_json(R"({"name": "Walls", "number": 2,
    "offsetx": 5.0, "offsety": 0.0, "opacity": 0.25, "properties": {"blocked": true},
    "tints": ["#ff0000"], "visible": false})"));

  write_island_assets(folder, "sets/land.tsj");
  const MapFile from_tmj = read(island_tmj);
  EXPECT_EQ(outline_of(from_tmj), outline_of(map));
  EXPECT_EQ(from_tmj.stats, map.stats);
  EXPECT_EQ(from_tmj.art, map.art);
}

TEST_F(Tiled, WhatIsMissingOrIsNoPictureIsAWarning) {
  folder.write("broken.tsx", "<tileset>\n<image></tileset>");
  folder.write("diary.png", "Dear diary");
  folder.write("Tree.PNG", png);
  folder.write("other/Tree.png", png + "2");
  const MapFile map = read(tmx("orientation='orthogonal' width='1' height='1'",
                               R"(<tileset firstgid='1' source='gone.tsx'/>
    <tileset firstgid='5' source='broken.tsx'/>
    <tileset firstgid='9'><tile id='0'><image source='gone.png'/></tile>
      <tile id='1'><image source='diary.png'/></tile>
      <tile id='2'><image source='C:\Art\tree.png'/></tile>
      <tile id='3'><image source='other\Tree.png'/></tile></tileset>
    <layer><data encoding='csv'>2</data></layer>)"));
  EXPECT_EQ(outline_of(map), "1,1 tile=2");
  EXPECT_THAT(map.warnings, ElementsAre(EndsWith("m.tmx:3: the tileset 'gone.tsx' is missing"),
                                        HasSubstr("broken.tsx:2: the tileset is left out: the XML"),
                                        EndsWith("m.tmx:5: the image 'gone.png' is missing"),
                                        HasSubstr("m.tmx:6: the image 'diary.png' is not a PNG")));
  EXPECT_EQ(map.art, (std::map<std::string, std::string>{{"art/map/Tree.png", png},
                                                         {"art/map/Tree-2.png", png + "2"}}));
}

TEST_F(Tiled, ABrokenMapNamesTheLineAndTheCause) {
  const std::string json = R"({"orientation": "orthogonal", "tilewidth": 8, "tileheight": 8,
      "width": 2, "height": 1, "layers": [{"type": "tilelayer", "data": [1,
      )";
  for (const auto& [text, words] : std::vector<std::pair<std::string, std::string>>{
           {"", "1: the file is empty"},
           {"\nhello", "2: a Tiled map is XML or JSON"},
           {"<tileset/>", "1: this is a 'tileset', and not a Tiled map"},
           {row_of_four("<data>"), "4: the XML is broken"},
           {tmx("", ""), "2: the map has no orientation"},
           {tmx("orientation='round'", ""), "2: the orientation 'round' is none of"},
           {tmx("orientation='isometric' width='-1'", ""), "2: the width of this map must be from"},
           {row_of_four(""), "3: the layer has no data"},
           {row_of_four("<data encoding='csv'>0,0,0,0</data>"), "2: no cell of the map has a tile"},
           {row_of_four("<data encoding='csv'>1,2,3</data>"),
            "4: 4 by 1 cells are 4, and the data has 3"},
           {row_of_four("<data encoding='csv'>\n1,\n2,x3,4</data>"), "6: 'x3' is not the number"},
           {row_of_four("<data encoding='csv'>1,2,3,4294967296</data>"), "4: '4294967296' is not"},
           {row_of_four("<data encoding='hex'/>"), "4: the encoding 'hex' is neither"},
           {row_of_four(packed("lzma", "AAAA")), "4: the compression 'lzma' is none of"},
           {row_of_four(packed("", "AA*A")), "5: the data holds a character"},
           {row_of_four(packed("zlib", "eJxjZGBgYGJg")), "4: the compressed tiles are damaged"},
           {row_of_four(packed("zstd", "AAAAAAAA")), "4: the compressed tiles are damaged"},
           {json + "true\n]}]}", "3: 'true' is not the number of a tile"},
           {json + "2]}\n}", "4: the JSON is broken"},
           {"{\"a\":" + std::string(9999, '['), "1: the JSON is nested too deeply"}}) {
    EXPECT_THAT(refusal(text), testing::StartsWith(words));
  }
}

TEST_F(Tiled, UnpacksNoMoreThanTheLayerHolds) {
  EXPECT_EQ(refusal(row_of_four(packed("zlib", "eNrtwTEBAAAAwqD1T20MH6AAAACAtwEPoAAB"))),
            "4: 4 by 1 cells are 4, and the data has more");
  EXPECT_THAT(refusal(tmx("orientation='orthogonal' width='900000' height='900000'",
                          "<layer>" + packed("zlib", "eNrt") + "</layer>")),
              HasSubstr("3: a layer may have 16777216 cells"));
}

TEST(TiledSamples, AgreeWithAnotherReader) {
  const auto data = test::outside_data();
  if (!data) {
    GTEST_SKIP() << "there are no sample files in ../shared/data";
  }
  std::istringstream table(test::bytes_of(*data / "boards/expected.tsv"));
  int compared = 0;
  for (std::string row; std::getline(table, row);) {
    std::istringstream cells(row);
    const std::vector<std::string> cell{std::istream_iterator<std::string>(cells), {}};
    if (!cell.at(0).ends_with(".tmx") && !cell.at(0).ends_with(".tmj")) {
      continue;
    }
    SCOPED_TRACE(cell[0]);
    const MapFile map = read_tiled(*data / "boards" / cell[0]);
    EXPECT_EQ(to_label(stat_in(map.stats, "width")), cell.at(5));
    EXPECT_EQ(to_label(stat_in(map.stats, "height")), cell.at(6));
    EXPECT_EQ(to_label(stat_in(map.stats, "orientation")), cell.at(7));
    const auto is_in_first_layer = [](const MapFile::Node& node) {
      return !stat_in(node.stats, "tile").is_nil();
    };
    EXPECT_EQ(std::ranges::count_if(map.nodes, is_in_first_layer), std::stoi(cell.at(8)));
    EXPECT_THAT(map.warnings, testing::Each(EndsWith("is missing")));
    ++compared;
  }
  EXPECT_GE(compared, 4);
}

}  // namespace
}  // namespace elsewhen
