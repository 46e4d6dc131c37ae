#include <array>
#include <filesystem>
#include <string>
#include <vector>

#include <fmt/core.h>
#include <sys/resource.h>

#include "child.h"
#include "sections.h"
#include "support/files.h"

namespace elsewhen::bench {
namespace {

/// A file that grows in one way: a start, a part that repeats, and an end.
struct Shape {
  std::string_view what;
  std::string_view file;
  int count = 0;  ///< Of the parts in the smaller file. It is enough to outweigh the start-up.
  std::string_view start;
  std::string_view part;  ///< `#` stands for its number.
  std::string_view end;
  std::string_view closing{};  ///< Comes before the end, once for each part.
};

constexpr auto shapes = std::to_array<Shape>({
    {"one long game", "a.pgn", 300, "1. ", "Nf3 Nf6 Ng1 Ng8 ", "*"},
    {"many games", "a.pgn", 100, "", "[Round \"#\"]\n\n1. e4 e5 *\n\n", ""},
    {"nested variations", "a.pgn", 20, "1. ", "Nf3 (Nf3 Nf6 (Nf6 Ng1 (Ng1 Ng8 (Ng8 ", "*", "))))"},
    {"sibling variations", "a.pgn", 300, "1. e4 ", "(1. d4) ", "*"},
    {"one huge comment", "a.pgn", 300'000, "1. e4 {", "word ", "} *"},
    {"many tags", "a.pgn", 20'000, "", "[Tag# \"x\"]\n", "\n1. e4 *"},
    {"one long game, nested", "a.sgf", 500, "(;SZ[9]", "(;B[aa](;W[bb]", ")", "))"},
    {"many games", "a.sgf", 100, "", "(;SZ[9]CA[UTF-8];B[aa];W[bb])\n", ""},
    {"sibling variations", "a.sgf", 300, "(;SZ[9]", "(;B[aa])", ")"},
    {"set-up nodes", "a.sgf", 500, "(;SZ[9]", ";AB[aa];AE[aa]", ")"},
    {"a comment that quotes CA", "a.sgf", 200'000, "(;C[", "CA[UTF-8] and ", "])"},
    {"many edges", "a.csv", 3000, "from,to,km\n", "hub,n#,#\n", ""},
    {"many nodes, each with a key", "a.graphml", 15'000, "<graphml><graph>",
     R"(<node id="n#"><data key="k#">1</data></node>)", "</graph></graphml>"},
    {"many edges on one line", "a.dot", 3000, "graph {", "hub -- n#; ", "}"},
    {"many objects", "a.tmx", 15'000,
     R"(<map orientation="orthogonal" tilewidth="8" tileheight="8" width="1" height="1">)"
     R"(<layer><data encoding="csv">1</data></layer><objectgroup>)",
     R"(<object id="#" x="1" y="1"/>)", "</objectgroup></map>"},
    {"many rows", "data.csv", 20'000, "name,cost\n", "n#,#.5\n", ""},
    {"many columns, and few filled", "data.csv", 20'000, "name,cost", ",", "\nlast,1", "\nx,1"},
    {"many objects", "data.json", 20'000, "[", R"({"name": "n#"},)", "{}]"},
});

std::string text_of(const Shape& shape, int count) {
  std::string text(shape.start);
  for (int number = 0; number < count; ++number) {
    for (const char byte : shape.part) {
      text += byte == '#' ? std::to_string(number) : std::string(1, byte);
    }
  }
  for (int number = 0; number < count; ++number) {
    text += shape.closing;
  }
  return text += shape.end;
}

double seconds_of_children() {
  rusage usage{};
  getrusage(RUSAGE_CHILDREN, &usage);
  return static_cast<double>(usage.ru_utime.tv_sec) +
         (static_cast<double>(usage.ru_utime.tv_usec) / 1e6);
}

/// The processor's seconds to read the file into a match, and to write a record or a map out again.
double seconds_for(const Shape& shape, int count) {
  const test::ScratchFolder folder;
  const std::filesystem::path file = folder.write(shape.file, text_of(shape, count));
  const std::filesystem::path match = folder / "match.db";
  const std::string format = file.extension().string().substr(1);
  const double before = seconds_of_children();
  if (file.stem() == "data") {
    folder.write("game.lua", fmt::format("require('elsewhen').data '{}'", shape.file));
    run_child({ELSEWHEN_COMMAND, "run", folder.path(), "-o", match, "--turns", "0"});
  } else if (format == "pgn" || format == "sgf") {
    run_child({ELSEWHEN_COMMAND, "import", file, "-o", match});
    run_child({ELSEWHEN_COMMAND, "export", match, "--format", format});
  } else {
    run_child({ELSEWHEN_COMMAND, "run", "--board", file, "-o", match});
    run_child({ELSEWHEN_COMMAND, "export", match, "--format", format == "dot" ? "dot" : "graphml"});
  }
  return seconds_of_children() - before;
}

}  // namespace

void measure_readers(Report& report) {
  Report::heading("Reading and writing ten times the input");
  // A square would give a hundred. Sorting and colder caches add a little to ten.
  constexpr double most_times = 15;
  for (const Shape& shape : shapes) {
    const Pair seconds{seconds_for(shape, shape.count), seconds_for(shape, 10 * shape.count)};
    report.within(fmt::format("{}: {}", shape.file, shape.what), seconds, "s", most_times);
  }
}

}  // namespace elsewhen::bench
