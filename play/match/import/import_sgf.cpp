#include "import_sgf.h"

#include <algorithm>
#include <functional>
#include <iterator>
#include <utility>

#include <fmt/format.h>

#include "elsewhen/scene.h"
#include "elsewhen/standings.h"
#include "elsewhen/stats.h"

#include "formats/sgf_notes.h"

namespace elsewhen {
namespace {

/// For a hook: each property by its name, with spaces between its values.
Value::Map tags_of(const SgfNode& node) {
  Value::Map tags;
  for (const SgfNode::Property& property : node.properties) {
    tags.emplace_back(property.name, fmt::to_string(fmt::join(property.values, " ")));
  }
  return tags;
}

/// The root's properties, and what only the whole tree tells.
Value::Map tags_of(const SgfGame& game) {
  struct Way {
    std::int64_t moves = 0;
    std::int64_t passes = 0;  ///< In a row.
  };
  Way longest;
  std::vector<Way> ways(game.nodes.size());
  for (std::size_t index = 0; index < game.nodes.size(); ++index) {
    Way& way = ways[index];
    if (const SgfNode::Property* move = game.nodes[index].move()) {
      way = {way.moves + 1, move->values.front().empty() ? way.passes + 1 : 0};
    }
    longest = {std::max(longest.moves, way.moves), std::max(longest.passes, way.passes)};
    for (const std::size_t child : game.nodes[index].children) {
      ways[child] = way;
    }
  }
  Value::Map tags = tags_of(game.nodes.front());
  tags.insert(tags.end(), {{"PL", game.first_mover()},
                           {"columns", static_cast<std::int64_t>(game.columns)},
                           {"rows", static_cast<std::int64_t>(game.rows)},
                           {"moves", longest.moves},
                           {"passes", longest.passes}});
  return tags;
}

/// Plays one game into a match. Each node becomes one moment: a decision, or else an edit.
class SgfImporter {
public:
  /// Writes nothing yet, but throws an Error if the rules refuse the game's tags.
  SgfImporter(Importing& importing, const SgfGame& game, std::size_t number)
      : importing_(&importing), game_(&game), number_(number), line_(game.line) {
    blaming_the_record(
        [&] { options_ = options_for_tags(importing.rules(), sgf_format, tags_of(game)); });
  }

  void run() {
    blaming_the_record([&] {
      add_main_line();
      // A stack, as variations may nest to any depth.
      while (!waiting_.empty() && !importing_->has_stopped()) {
        const Variation variation = waiting_.back();
        waiting_.pop_back();
        add_variation(variation);
      }
    });
  }

private:
  struct Variation {
    Moment from;
    std::size_t node = 0;
  };

  void blaming_the_record(const std::function<void()>& act) const {
    try {
      act();
    } catch (const Error& error) {
      if (!is_fault_of_record(error)) {
        throw;
      }
      throw Error(ErrorKind::bad_input, fmt::format("game {}: {}", number_, error.cause()),
                  {.where = fmt::format("{}:{}", importing_->request().name, line_)});
    }
  }

  ImportedGame& tally() { return importing_->report().games.back(); }

  void add_main_line() {
    const std::unique_ptr<Draft> draft = importing_->set_up(number_, options_);
    board_ = SgfBoard(draft->referee());
    const Moment start = importing_->keep_root(*draft, number_);
    std::vector<Note> notes = notes_of(*game_, SgfGame::root, board_);
    const auto results = std::ranges::stable_partition(notes, std::not_fn(is_result_tag));
    add_notes({notes.begin(), results.begin()}, start);
    play_on(*draft, SgfGame::root);
    tally().plies = tally().moves;
    if (!importing_->report().stopped) {
      add_notes({results.begin(), results.end()}, draft->outcome().end);
    }
    importing_->commit_now_and_then(draft->outcome().end);
  }

  void add_variation(const Variation& variation) {
    const SgfNode::Property* move = game_->nodes[variation.node].move();
    std::string first = "setup";
    if (move != nullptr) {
      first = move->values.front().empty() ? pass_notation : board_.place(move->values.front());
    }
    const std::string number = fmt::format("{}.", variation.from.turn.next().number);
    Draft draft(importing_->match(), variation.from,
                importing_->branch_like(importing_->variation_name(number, first)));
    add_node(draft, variation.node);
    ++tally().branches;
    play_on(draft, variation.node);
  }

  /// Plays the line that goes on from a node, and puts its variations on the stack.
  void play_on(Draft& draft, std::size_t node) {
    std::vector<Variation> found;
    while (!game_->nodes[node].children.empty() && !importing_->has_stopped()) {
      const std::vector<std::size_t>& children = game_->nodes[node].children;
      for (const std::size_t child : std::span(children).subspan(1)) {
        found.push_back({draft.outcome().end, child});
      }
      node = children.front();
      add_node(draft, node);
    }
    std::ranges::reverse_copy(found, std::back_inserter(waiting_));
  }

  void add_node(Draft& draft, std::size_t index) {
    const SgfNode& node = game_->nodes[index];
    line_ = node.properties.empty() ? line_ : node.properties.front().line;
    if (const SgfNode::Property* move = node.move()) {
      play(draft.referee(), *move);
      ++tally().moves;
    } else {
      arrange(draft.referee(), node);
    }
    draft.keep();
    add_notes(notes_of(*game_, index, board_), draft.outcome().end);
    importing_->commit_now_and_then(draft.outcome().end);
  }

  void play(Referee& referee, const SgfNode::Property& move) {
    const EntityId player = player_of_colour(referee.world(), move.name);
    if (player_to_move(referee.world()) != player) {
      referee.edit({{world_entity, keys::to_move, player}});
    }
    referee.open();
    const std::string& point = move.values.front();
    std::string notation = point.empty() ? std::string(pass_notation) : board_.place(point);
    if (const Card* hook = format_hook(referee.rulebook(), sgf_format, "notation");
        hook != nullptr && !point.empty()) {
      notation = to_label(referee.ask(*hook, world_entity, EntityId(notation)));
    }
    referee.play(notation);
  }

  /// A node that sets up nothing still gets its edit, as its marks and text need a moment.
  static void arrange(Referee& referee, const SgfNode& node) {
    std::vector<Assignment> edit;
    if (node.find("AB") != nullptr || node.find("AW") != nullptr || node.find("AE") != nullptr) {
      const Card* hook = format_hook(referee.rulebook(), sgf_format, "arrange");
      if (hook == nullptr) {
        throw Error(ErrorKind::illegal_move, "the game cannot set up stones after the start");
      }
      edit = referee.rehearse(
          [&](Scene& scene) { hook->run(world_entity, scene, Value::map(tags_of(node))); });
    }
    if (const std::string colour = node.value("PL"); !colour.empty()) {
      edit.push_back({world_entity, keys::to_move, player_of_colour(referee.world(), colour)});
    }
    referee.edit(edit);
  }

  void add_notes(std::vector<Note> notes, const Moment& moment) {
    for (Note& note : notes) {
      note.moment = moment;
      importing_->add_note(note);
    }
  }

  Importing* importing_;
  const SgfGame* game_;
  std::size_t number_;
  std::size_t line_;  ///< Of the node that is being played.
  Value options_;
  SgfBoard board_;
  std::vector<Variation> waiting_;
};

}  // namespace

std::size_t import_sgf(Importing& importing, std::string_view bytes) {
  const Import& request = importing.request();
  SgfCollection collection = read_sgf(bytes, {request.name, request.game, request.encoding});
  importing.report().warnings = std::move(collection.warnings);
  std::vector<SgfImporter> importers;
  importers.reserve(collection.games.size());
  for (const SgfGame& game : collection.games) {
    importers.emplace_back(importing, game, request.game.value_or(importers.size() + 1));
  }
  for (SgfImporter& importer : importers) {
    if (!importing.has_stopped()) {
      importer.run();
    }
  }
  return collection.count;
}

}  // namespace elsewhen
