#include "export_pgn.h"

#include <algorithm>
#include <map>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/draft.h"
#include "elsewhen/error.h"
#include "elsewhen/forfeit.h"
#include "elsewhen/parse_number.h"

#include "formats/pgn_hooks.h"
#include "transcriber.h"

namespace elsewhen {
namespace {

/// One game of the PGN, as it grows.
struct PgnRecord {
  MoveTree tree{};
  Tags start{};
  PgnNumbering numbering{};
  /// For each node, the last moment that it stands for on the branch that recorded it.
  std::vector<Moment> moments{};
  /// The results that notes give, by node.
  std::map<std::size_t, std::string> results{};
  std::string origin{};  ///< The edit that it starts from, in words.
  bool goes_on_after_edit = false;

  /// Whether it is only a position on the way to another.
  bool says_nothing() const {
    return goes_on_after_edit && tree.nodes.size() == 1 && tree.tags.empty() &&
           tree.nodes.front().comments.empty();
  }
};

std::optional<int> glyph_number(std::string_view text) {
  const std::optional<int> number = parse_number<int>(text);
  return number >= 0 ? number : std::nullopt;
}

void add_note(PgnRecord& record, std::size_t index, const Note& note) {
  MoveTree::Node& node = record.tree.nodes[index];
  const bool is_prose = note.kind != note_kinds::mark && note.kind != note_kinds::property;
  const bool follows_move = index != MoveTree::root;
  if (is_result_tag(note)) {
    record.results[index] = note.text;
  } else if (note.kind == note_kinds::tag) {
    record.tree.tags.push_back({note.key, note.text});
  } else if (const auto glyph = glyph_number(note.text); glyph && note.kind == note_kinds::nag) {
    node.nags.push_back(*glyph);
  } else if (note.kind == note_kinds::preface && follows_move) {
    node.comments_before.push_back(note.text);
  } else if (note.kind == note_kinds::bookmark) {
    node.comments.push_back(note.text.empty() ? "Bookmark" : "Bookmark: " + note.text);
  } else if (is_prose && !note.text.empty()) {
    node.comments.push_back(note.text);
  }
}

class PgnTranscriber final : public Transcriber {
public:
  using Transcriber::Transcriber;

private:
  Spot add_root(const Branch& /*root*/, const Moment& start) override {
    return add_record(record_from(start));
  }

  Spot add_move(Spot spot, const PlacedMove& placed) override {
    if (placed.move.kind == MoveKind::edit) {
      if (std::optional<PgnRecord> edited = record_after_edit(placed)) {
        records_[spot.record].goes_on_after_edit = true;
        return add_record(std::move(*edited));
      }
    }
    PgnRecord& record = records_[spot.record];
    if (is_forfeit(placed)) {
      // PGN has no such move. The result tells it, and a comment gives the reason.
      record.tree.nodes[spot.node].comments.push_back(placed.move.notation);
    } else if (placed.move.kind == MoveKind::decision) {
      record.moments.push_back(placed.end);
      return {spot.record, record.tree.add(spot.node, {.notation = placed.move.notation})};
    }
    if (record.moments[spot.node].branch == placed.end.branch) {
      record.moments[spot.node] = placed.end;
    }
    return spot;
  }

  void annotate(Spot spot, const Note& note) override {
    add_note(records_[spot.record], spot.node, note);
  }

  std::string finish() override {
    std::string text;
    for (PgnRecord& record : records_) {
      if (record.says_nothing()) {
        continue;
      }
      MoveTree& tree = record.tree;
      override_tags(tree.tags, record.start);
      tree.tags.push_back({std::string(result_tag), result(record)});
      if (!record.origin.empty()) {
        std::vector<std::string>& comments = tree.nodes.front().comments;
        comments.insert(comments.begin(), record.origin);
      }
      text += write_pgn(tree, record.numbering);
    }
    return text;
  }

  PgnRecord record_from(const Moment& start) {
    Draft draft(match(), start, {});
    return {.start = starting_tags(draft.referee(), pgn_format),
            .numbering = next_numbering(draft.referee()),
            .moments = {start}};
  }

  Spot add_record(PgnRecord record) {
    records_.push_back(std::move(record));
    return {.record = records_.size() - 1};
  }

  bool is_forfeit(const PlacedMove& placed) {
    return placed.move.player && placed.move.notation.starts_with(forfeit_name.view()) &&
           !match().world_at(placed.end).get(*placed.move.player, forfeited_key).is_nil();
  }

  /// None if the edit leaves the position as it was, as new dice do.
  std::optional<PgnRecord> record_after_edit(const PlacedMove& edit) {
    const Hash hash_before = match().world_at(edit.start).hash();
    if (hash_before == edit.move.hash) {
      return std::nullopt;
    }
    const std::string moment = match().name(edit.end);
    if (format_hook(*match().rules_at(edit.end), pgn_format, "tags") == nullptr) {
      throw Error(ErrorKind::bad_request,
                  "PGN cannot hold an edit, and the game has no tags to start anew from one",
                  {moment, "Hide that branch, or export a line without edits."});
    }
    PgnRecord after = record_from(edit.end);
    if (after.start == record_from(edit.start).start) {
      return std::nullopt;
    }
    after.origin = fmt::format("From {}, after the edit {}", moment, edit.move.notation);
    return after;
  }

  std::string result(const PgnRecord& record) {
    const std::vector<std::size_t> main_line = record.tree.main_line();
    const std::size_t last = main_line.empty() ? MoveTree::root : main_line.back();
    if (const auto noted = record.results.find(last); noted != record.results.end()) {
      return noted->second;
    }
    return std::string(result_of(match().world_at(record.moments[last])));
  }

  std::vector<PgnRecord> records_;
};

}  // namespace

std::string export_pgn(Match& match, const std::vector<Moment>& lines) {
  return PgnTranscriber(match).transcribe(lines);
}

}  // namespace elsewhen
