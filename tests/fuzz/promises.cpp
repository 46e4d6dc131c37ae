#include "promises.h"

#include <algorithm>
#include <array>
#include <optional>
#include <set>
#include <stdexcept>
#include <tuple>
#include <utility>

#include "elsewhen/ancestry.h"
#include "elsewhen/branch_names.h"
#include "elsewhen/csv_cells.h"
#include "elsewhen/error.h"
#include "elsewhen/map_world.h"
#include "elsewhen/match_file.h"
#include "elsewhen/pgn.h"
#include "elsewhen/protocol.h"
#include "elsewhen/read_map.h"
#include "elsewhen/sgf.h"
#include "elsewhen/text_file.h"
#include "elsewhen/tiled.h"
#include "elsewhen/utf8.h"
#include "elsewhen/value_json.h"
#include "elsewhen/value_text.h"
#include "elsewhen/write_map.h"

#include "support/files.h"

namespace elsewhen::fuzz {
namespace {

void promise(bool is_kept, const char* what) {
  if (!is_kept) {
    throw std::logic_error(what);
  }
}

void promise_utf8(std::string_view text) {
  promise(is_utf8(text), "text is UTF-8");
}

/// None if the input is refused. Anywhere else in a check, an Error is a broken promise.
template <typename Read>
auto unless_refused(const Read& read) -> std::optional<decltype(read())> {
  try {
    return read();
  } catch (const Error& error) {
    promise(!error.cause().empty(), "a refusal has a cause");
    promise_utf8(error.what());
    return std::nullopt;
  }
}

/// Whether two trees have one shape and alike nodes, however these are numbered.
template <typename Node, typename Alike>
bool are_same_tree(const std::vector<Node>& one, const std::vector<Node>& other,
                   const Alike& alike) {
  for (std::vector<std::pair<std::size_t, std::size_t>> waiting(1); !waiting.empty();) {
    const Node& left = one.at(waiting.back().first);
    const Node& right = other.at(waiting.back().second);
    waiting.pop_back();
    if (!alike(left, right) || left.children.size() != right.children.size()) {
      return false;
    }
    for (std::size_t child = 0; child < left.children.size(); ++child) {
      waiting.emplace_back(left.children[child], right.children[child]);
    }
  }
  return true;
}

void check_pgn_game(const MoveTree& game) {
  promise_utf8(game.problem.value_or(MoveTree::Problem()).cause);
  const std::string written = write_pgn(game);
  promise_utf8(written);
  promise(written.find('\t') == std::string::npos, "the export format has no tabs");
  PgnReader reader(written);
  const MoveTree back = reader.next().value_or(MoveTree{.problem = {{}}});
  promise(!back.problem && !reader.next(), "written PGN is one sound game");
  const auto alike = [](const MoveTree::Node& one, const MoveTree::Node& other) {
    return std::tie(one.notation, one.nags, one.comments, one.comments_before) ==
           std::tie(other.notation, other.nags, other.comments, other.comments_before);
  };
  promise(are_same_tree(game.nodes, back.nodes, alike), "PGN reads back as the same moves");
  for (const auto& [name, value] : game.tags) {
    promise(name == "Result" || back.tag(name) == game.tag(name), "PGN's tags read back");
  }
  promise(back.tag("Result") == back.termination, "the result is the same in both places");
}

bool check_pgn(std::string_view input) {
  PgnReader reader(input);
  std::size_t games = 0;
  while (const std::optional<MoveTree> game = reader.next()) {
    promise(++games <= input.size(), "the reader comes to an end");
    check_pgn_game(*game);
  }
  return games > 0;
}

/// Without those that the writer supplies itself.
auto own_properties(const SgfNode& node) {
  std::vector<std::pair<std::string, std::vector<std::string>>> own;
  for (const auto& [name, values, line] : node.properties) {
    if (name != "GM" && name != "FF" && name != "CA") {
      own.emplace_back(name, values);
    }
  }
  return own;
}

void check_sgf_game(const SgfGame& game) {
  promise(game.nodes.front().move() == nullptr, "the root has no move");
  for (const SgfNode& node : game.nodes) {
    std::set<std::string> names;
    for (const auto& [name, values, line] : node.properties) {
      promise(names.insert(name).second && !values.empty(), "a property comes once, with a value");
    }
    const auto count = [&names](const char* name) { return names.count(name); };
    const std::size_t set_up = count("AB") + count("AW") + count("AE") + count("PL");
    promise(count("B") + count("W") + (set_up > 0 ? 1 : 0) <= 1, "a node is one move or a set-up");
  }
  const std::string written = write_sgf(game);
  promise_utf8(written);
  const SgfCollection back = read_sgf(written, {});
  promise(back.games.size() == 1 && back.warnings.empty(), "written SGF is one sound game");
  const auto alike = [](const SgfNode& one, const SgfNode& other) {
    return own_properties(one) == own_properties(other);
  };
  promise(are_same_tree(game.nodes, back.games.front().nodes, alike), "SGF reads back the same");
}

bool check_sgf(std::string_view input) {
  const auto collection = unless_refused([input] { return read_sgf(input, {}); });
  if (!collection) {
    return false;
  }
  std::ranges::for_each(collection->warnings, promise_utf8);
  std::ranges::for_each(collection->games, check_sgf_game);
  return !collection->games.empty();
}

template <typename Read>
bool check_map(const Read& read) {
  const std::optional<MapFile> map = unless_refused(read);
  if (!map) {
    return false;
  }
  std::ranges::for_each(map->warnings, promise_utf8);
  std::set<std::string> names;
  for (const MapFile::Node& node : map->nodes) {
    promise_utf8(node.name);
    promise(names.insert(node.name).second, "each node has a name of its own");
  }
  for (const MapFile::Edge& edge : map->edges) {
    promise(std::max(edge.from, edge.to) < names.size(), "an edge joins two of the nodes");
  }
  const std::optional<World> board = unless_refused([&map] { return world_of(*map, {}); });
  if (board) {
    promise(world_of(read_graphml("", write_graphml(*board)), {}).hash() == board->hash(),
            "a board comes back from GraphML");
    promise(world_of(read_dot("", write_dot(*board)), {}).hash() == board->hash(),
            "a board comes back from DOT");
  }
  return board.has_value();
}

template <MapFile (*read)(const std::string&, std::string_view)>
bool check_map_of(std::string_view input) {
  return check_map([input] { return read("map", input); });
}

bool check_tiled(std::string_view input) {
  // With these, the reader would open whatever files the input happens to name.
  const std::string text = decode_text(input);
  for (const char* word : {"source", "template", "image", "\\u"}) {
    if (text.find(word) != std::string::npos) {
      return false;
    }
  }
  static const test::ScratchFolder folder;
  return check_map([input] { return read_tiled(folder.write("map", input)); });
}

bool check_values(std::string_view input) {
  if (!is_utf8(input)) {
    return unless_refused([input] { return from_json(input); }).has_value();
  }
  const std::optional<Value> value = unless_refused([input] { return value_from_text(input); });
  if (value) {
    const std::string json = to_json(*value);
    promise_utf8(json);
    promise(from_json(json) == *value, "a value comes back from JSON");
    promise(value_from_text(json) == *value, "a value's JSON can be typed");
  }
  return value.has_value();
}

/// Roots with awkward names, each with turns 0 to 2 of three ticks.
class Roots {
public:
  Roots() {
    for (const char* name : {"main", "a@b", "1.5", "x@1.y", "@", "東京"}) {
      const BranchId root = history_->add_branch({.name = name}, MadeBy::play, std::nullopt);
      for (std::int64_t turn = 0; turn < 3; ++turn) {
        history_->append(root, record_of(turn), 0);
      }
    }
    history_->commit();
  }

  const History& history() const { return *history_; }

private:
  static TurnRecord record_of(std::int64_t turn) {
    TurnRecord record{.turn = Turn(turn), .effects = {{.card = "make", .subject = EntityId("it")}}};
    for (const char* stem : {"a", "b", "c"}) {
      record.changes.push_back({EntityId(stem + std::to_string(turn)), "kind", nil, "thing", 1});
    }
    record.moves = {{.kind = turn == 0 ? MoveKind::setup : MoveKind::world,
                     .last_effect = 1,
                     .last_tick = record.last_tick(),
                     .turn_over = true}};
    return record;
  }

  test::ScratchFolder folder_;
  std::unique_ptr<History> history_ = create_match_file(folder_ / "roots.db", false);
};

bool check_moments(std::string_view input) {
  static const Roots roots;
  const History& history = roots.history();
  // A command's messages quote what was typed, and its console spells out what is not UTF-8.
  const std::string text = decode_text(input);
  const std::optional<Moment> moment = unless_refused([&] { return parse_moment(history, text); });
  if (moment) {
    promise(Time() <= moment->time() && moment->turn <= Turn(2) && moment->tick <= Tick(3),
            "a moment exists");
    promise(parse_moment(history, moment_name(history, *moment)) == *moment,
            "a moment's name reads back");
    promise(history.find_branch(without_turn(text)) == moment->branch, "its branch is named");
    promise(parse_moment(history, without_tick(text)).turn == moment->turn, "its turn is named");
  }
  return moment.has_value();
}

bool check_requests(std::string_view input) {
  const auto request = unless_refused([input] { return net::read_request(input); });
  if (request) {
    const std::string text = net::write_request(*request);
    promise_utf8(text);
    promise(net::write_request(net::read_request(text)) == text, "a request reads back");
  }
  return request.has_value();
}

bool check_notices(std::string_view input) {
  const std::optional<net::Notice> notice =
      unless_refused([input] { return net::read_notice(input); }).value_or(std::nullopt);
  if (notice) {
    const std::string text = net::write_notice(*notice);
    promise_utf8(text);
    promise(net::read_notice(text).value().index() == notice->index(), "a notice reads back");
  }
  return notice.has_value();
}

bool check_text(std::string_view input) {
  const std::string text = decode_text(input);
  promise_utf8(text);
  promise(text.find('\r') == std::string::npos, "lines end in LF");
  promise(text.find("\uFEFF") == std::string::npos, "no byte order mark is left");
  return true;
}

std::string quoted_cells(const CsvRow& row) {
  std::string line;
  for (const std::string& cell : row.cells) {
    line += line.empty() ? "\"" : ",\"";
    for (const char byte : cell) {
      line.append(byte == '"' ? 2 : 1, byte);
    }
    line += '"';
  }
  return line;
}

bool check_csv(std::string_view input) {
  const std::optional<Csv> csv =
      unless_refused([input] { return read_csv("", decode_text(input)); });
  if (!csv) {
    return false;
  }
  const CellReader reader(*csv);
  for (const CsvRow& row : csv->rows) {
    for (const std::string& cell : row.cells) {
      promise_utf8(cell);
      unless_refused([&] { return reader.guess(cell); });
    }
    promise(row.filled() == 0 || read_csv("", quoted_cells(row), ',').rows.at(0).cells == row.cells,
            "any cell can be written in quotes");
  }
  return true;
}

}  // namespace

std::span<const Parser> parsers() {
  static constexpr auto all = std::to_array<Parser>({{"pgn", check_pgn},
                                                     {"sgf", check_sgf},
                                                     {"edges", check_map_of<read_edge_list>},
                                                     {"graphml", check_map_of<read_graphml>},
                                                     {"dot", check_map_of<read_dot>},
                                                     {"tiled", check_tiled},
                                                     {"values", check_values},
                                                     {"moments", check_moments},
                                                     {"requests", check_requests},
                                                     {"notices", check_notices},
                                                     {"text", check_text},
                                                     {"csv", check_csv}});
  return all;
}

}  // namespace elsewhen::fuzz
