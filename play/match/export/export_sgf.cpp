#include "export_sgf.h"

#include <algorithm>
#include <map>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/draft.h"
#include "elsewhen/error.h"
#include "elsewhen/standings.h"
#include "elsewhen/stats.h"

#include "formats/sgf_notes.h"
#include "transcriber.h"

namespace elsewhen {
namespace {

/// A moment as the game's `tags` describe it.
struct SgfPosition {
  std::map<std::string, std::string> stones{};  ///< `AB` or `AW`, by point.
  std::string mover{};                          ///< `B` or `W`.
  Tags others{};
};

SgfPosition position_of(Referee& referee) {
  const World& world = referee.world();
  SgfPosition position{.mover = player_in_turn(world) == player_of_colour(world, "W") ? "W" : "B"};
  for (MoveTree::Tag& tag : starting_tags(referee, sgf_format)) {
    if (tag.name != "AB" && tag.name != "AW") {
      position.others.push_back(std::move(tag));
      continue;
    }
    for (std::size_t at = 0; at < tag.value.size(); at += 3) {
      position.stones[tag.value.substr(at, 2)] = tag.name;
    }
  }
  return position;
}

void add_set_up(SgfNode& node, const SgfPosition& before, const SgfPosition& after) {
  for (const auto& [point, property] : after.stones) {
    const auto old = before.stones.find(point);
    if (old == before.stones.end() || old->second != property) {
      node.add(property, point);
    }
  }
  for (const auto& [point, property] : before.stones) {
    if (!after.stones.contains(point)) {
      node.add("AE", point);
    }
  }
}

bool gives_the_move(const Assignment& part) {
  return part.entity == world_entity && part.key == keys::to_move;
}

/// One game of the SGF, as it grows.
struct SgfRecord {
  SgfGame game{};
  SgfBoard board{};
  SgfPosition start{};
  EntityId first_player{};
  bool is_imported = false;
  /// For each node, the last moment that it stands for.
  std::vector<Moment> moments{};
  /// The results that notes give, by node.
  std::map<std::size_t, std::string> results{};
  /// The nodes of edits that did nothing but give the move to the other player.
  std::vector<std::size_t> handovers{};
};

/// A move says its own colour, so it needs no node before it for that.
void drop_handovers(SgfRecord& record) {
  std::vector<SgfNode>& nodes = record.game.nodes;
  for (const std::size_t index : record.handovers) {
    SgfNode& node = nodes[index];
    if (node.properties.size() == 1 && node.children.size() == 1 &&
        nodes[node.children.front()].find(node.value("PL")) != nullptr) {
      node = SgfNode(nodes[node.children.front()]);
    }
  }
}

class SgfTranscriber final : public Transcriber {
public:
  using Transcriber::Transcriber;

private:
  /// An edit is made again on a draft, which the next one in the turn can go on with. A draft of
  /// its own would read the whole turn anew, and some records are nothing but set-up nodes.
  struct Rehearsal {
    Rehearsal(Match& match, const Moment& from) : draft(match, from, {}), reached(from) {}

    Draft draft;
    Moment reached;
    SgfPosition position = position_of(draft.referee());
  };

  Spot add_root(const Branch& root, const Moment& start) override {
    rehearsal_.reset();
    Draft draft(match(), start, {});
    if (!has_sgf_format(draft.referee().rulebook())) {
      throw Error(ErrorKind::bad_request, "its game has no format 'sgf'",
                  {root.label.name, "Hide that branch, or name a moment."});
    }
    records_.push_back({.board = SgfBoard(draft.referee()),
                        .start = position_of(draft.referee()),
                        .first_player = player_of_colour(draft.referee().world(), "B"),
                        .is_imported = root.made_by == MadeBy::import,
                        .moments = {start}});
    return {.record = records_.size() - 1};
  }

  Spot add_move(Spot spot, const PlacedMove& placed) override {
    SgfRecord& record = records_[spot.record];
    if (std::optional<SgfNode> node = node_of(record, placed)) {
      spot.node = record.game.add(spot.node, std::move(*node));
      record.moments.push_back(placed.end);
    } else if (record.game.nodes[spot.node].children.empty()) {
      record.moments[spot.node] = placed.end;
    }
    return spot;
  }

  void annotate(Spot spot, const Note& note) override {
    SgfRecord& record = records_[spot.record];
    if (is_result_tag(note)) {
      record.results[spot.node] = note.text;
    } else {
      add_note(record.game, spot.node, note, record.board);
    }
  }

  std::string finish() override {
    std::string text;
    for (SgfRecord& record : records_) {
      add_result(record);
      drop_handovers(record);
      finish_root(record);
      text += write_sgf(record.game);
    }
    return text;
  }

  SgfPosition position_at(const Moment& moment) {
    rehearsal_.reset();
    Draft draft(match(), moment, {});
    return position_of(draft.referee());
  }

  /// None for what SGF does not write as a node, such as a resignation or new dice.
  std::optional<SgfNode> node_of(SgfRecord& record, const PlacedMove& placed) {
    const Move& move = placed.move;
    if (move.kind == MoveKind::edit) {
      return node_of_edit(record, placed);
    }
    const bool is_on_place = move.choice.is(ValueType::entity);
    if (!move.player || (!is_on_place && move.notation != pass_notation)) {
      return std::nullopt;
    }
    const std::string point = is_on_place ? record.board.point(move.choice.view()) : "";
    if (is_on_place && point.empty()) {
      throw Error(ErrorKind::bad_request,
                  fmt::format("SGF has no point for the move {}", move.notation),
                  {match().name(placed.end), "Hide that branch, or export another line."});
    }
    SgfNode node;
    node.add(move.player == record.first_player ? "B" : "W", point);
    return node;
  }

  std::optional<SgfNode> node_of_edit(SgfRecord& record, const PlacedMove& placed) {
    const std::vector<Assignment> edit = edit_from_choice(placed.move.choice);
    SgfNode node;
    const bool goes_on = rehearsal_ && rehearsal_->reached == placed.start;
    if (edit.empty()) {
      if (goes_on) {
        rehearsal_->reached = placed.end;
      }
      return node;
    }
    if (!goes_on) {
      rehearsal_.emplace(match(), placed.start);
    }
    rehearsal_->draft.referee().edit(edit);
    rehearsal_->reached = placed.end;
    const SgfPosition before =
        std::exchange(rehearsal_->position, position_of(rehearsal_->draft.referee()));
    const SgfPosition& after = rehearsal_->position;
    add_set_up(node, before, after);
    if (node.properties.empty() && before.mover != after.mover) {
      record.handovers.push_back(record.game.nodes.size());
    }
    if (std::ranges::any_of(edit, gives_the_move)) {
      node.add("PL", after.mover);
    }
    const bool is_node_of_record =
        match().history().branch(placed.end.branch).made_by == MadeBy::import;
    return node.properties.empty() && !is_node_of_record ? std::nullopt : std::optional(node);
  }

  void add_result(SgfRecord& record) {
    const std::size_t last = record.game.end_of_main_line();
    const Tags tags = position_at(record.moments[last]).others;
    const auto own = std::ranges::find(tags, "RE", &MoveTree::Tag::name);
    const auto noted = record.results.find(last);
    if (own == tags.end() && noted == record.results.end()) {
      return;
    }
    SgfNode& root = record.game.nodes.front();
    // A blank one may have been kept from the record.
    std::erase_if(root.properties, [](const auto& property) { return property.name == "RE"; });
    root.add("RE", own != tags.end() ? own->value : noted->second);
  }

  /// Puts the board and its stones before what the notes have added.
  static void finish_root(SgfRecord& record) {
    SgfNode& root = record.game.nodes.front();
    SgfNode board;
    for (const auto& [name, value] : record.start.others) {
      // An imported game has its own information, and gains none that it never gave.
      if (name == "SZ" || (!record.is_imported && name != "RE" && root.find(name) == nullptr)) {
        board.add(name, value);
      }
    }
    std::ranges::stable_partition(board.properties,
                                  [](const auto& property) { return property.name == "SZ"; });
    add_set_up(board, {}, record.start);
    if (!record.start.stones.empty() || record.start.mover != record.game.first_mover()) {
      board.add("PL", record.start.mover);
    }
    root.properties.insert(root.properties.begin(), board.properties.begin(),
                           board.properties.end());
  }

  std::vector<SgfRecord> records_;
  std::optional<Rehearsal> rehearsal_;
};

}  // namespace

std::string export_sgf(Match& match, const std::vector<Moment>& lines) {
  return SgfTranscriber(match).transcribe(lines);
}

}  // namespace elsewhen
