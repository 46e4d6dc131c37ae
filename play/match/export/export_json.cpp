#include "export_json.h"

#include <algorithm>
#include <cstddef>
#include <string_view>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/value_json.h"

#include "lines/stretches.h"

namespace elsewhen {
namespace {

/// Names, with values that are JSON already. A Value could not hold a whole match.
using Fields = std::vector<std::pair<std::string, std::string>>;

constexpr std::size_t one_line = 0;

/// With a depth, each item goes on a line of its own, indented that many times.
std::string enclose(char opening, const std::vector<std::string>& items, char closing,
                    std::size_t depth) {
  const bool breaks = depth != one_line && !items.empty();
  const std::string indent = breaks ? '\n' + std::string(2 * depth, ' ') : "";
  std::string text(1, opening);
  for (const std::string& item : items) {
    if (text.size() > 1) {
      text += breaks ? "," : ", ";
    }
    text += indent;
    text += item;
  }
  return text + indent.substr(0, breaks ? indent.size() - 2 : 0) + closing;
}

std::string object(const Fields& fields, std::size_t depth = one_line) {
  std::vector<std::string> items;
  items.reserve(fields.size());
  for (const auto& [name, json] : fields) {
    items.push_back(fmt::format("{}: {}", to_json(name), json));
  }
  return enclose('{', items, '}', depth);
}

std::string text_or_null(std::string_view text) {
  return to_json(text.empty() ? nil : Value(text));
}

std::string state_json(const World& world) {
  Fields entities;
  for (const EntityId& entity : world.entities()) {
    Fields stats;
    for (const auto& [key, value] : world.stats(entity)) {
      stats.emplace_back(key.str(), to_json(value));
    }
    entities.emplace_back(entity.str(), object(stats));
  }
  return object(entities, 2);
}

std::string move_json(const PlacedMove& placed) {
  const Move& move = placed.move;
  return object({{"turn", to_json(placed.end.turn.number)},
                 {"tick", to_json(placed.end.tick.number)},
                 {"number", std::to_string(placed.number)},
                 {"kind", to_json(kind_name(move.kind))},
                 {"player", text_or_null(move.player ? move.player->view() : "")},
                 {"notation", text_or_null(move.notation)},
                 {"choice", to_json(move.choice)}});
}

std::string note_json(const Note& note) {
  return object({{"turn", to_json(note.moment.turn.number)},
                 {"tick", to_json(note.moment.tick.number)},
                 {"kind", to_json(note.kind)},
                 {"key", text_or_null(note.key)},
                 {"text", to_json(note.text)}});
}

std::string branch_json(const History& history, const Branch& branch, Turn last,
                        const std::vector<PlacedMove>& placed_moves, const std::vector<Note>& own) {
  std::vector<std::string> moves(placed_moves.size());
  std::ranges::transform(placed_moves, moves.begin(), move_json);
  std::vector<std::string> notes(own.size());
  std::ranges::transform(own, notes.begin(), note_json);
  const std::optional<ForkPoint>& fork = branch.fork;
  return object({{"branch", to_json(branch.label.name)},
                 {"parent", text_or_null(fork ? history.branch(fork->parent).label.name : "")},
                 {"fork_turn", to_json(fork ? Value(fork->turn.number) : nil)},
                 {"fork_tick", to_json(fork ? Value(fork->tick.number) : nil)},
                 {"last_turn", to_json(last.number)},
                 {"made_by", to_json(made_by_name(branch.made_by))},
                 {"colour", text_or_null(branch.label.colour)},
                 {"hidden", to_json(branch.label.hidden)},
                 {"moves", enclose('[', moves, ']', 4)},
                 {"notes", enclose('[', notes, ']', 4)}},
                3);
}

std::string document(const std::string& moment, const World& world,
                     const std::vector<std::string>& branches) {
  return object({{"version", "1"},
                 {"moment", to_json(moment)},
                 {"state", state_json(world)},
                 {"branches", enclose('[', branches, ']', 2)}},
                1) +
         '\n';
}

}  // namespace

std::string export_json(Match& match, const Moment& shown, const std::vector<Moment>& lines) {
  const History& history = match.history();
  std::vector<std::string> branches;
  for (const auto& [id, end] : stretch_ends(history, lines)) {
    const Branch branch = history.branch(id);
    branches.push_back(branch_json(history, branch, end.turn, own_moves(history, branch, end),
                                   own_notes(history, branch, end)));
  }
  return document(match.name(shown), match.world_at(shown), branches);
}

std::string export_json(const Outlook& outlook, const Moment& shown) {
  const History& history = outlook.match().history();
  std::vector<PlacedMove> moves;
  for (Turn turn(0); turn <= shown.turn; turn = turn.next()) {
    TurnRecord record = outlook.turn_on_the_way(shown, turn);
    Moment start{shown.branch, turn, Tick(0)};
    std::size_t number = 0;
    for (Move& move : record.moves) {
      const Moment end{shown.branch, turn, move.last_tick};
      moves.push_back({std::move(move), ++number, std::exchange(start, end), end});
    }
  }
  Branch line = history.branch(shown.branch);
  line.fork.reset();
  return document(outlook.stamp(shown).name, outlook.world(shown),
                  {branch_json(history, line, shown.turn, moves, {})});
}

}  // namespace elsewhen
