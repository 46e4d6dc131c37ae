#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "elsewhen/export.h"
#include "elsewhen/import.h"

#include "match_fixture.h"

namespace elsewhen::test {

/// A match that records of chess go into and come out of.
class WithRecords : public InAFile {
protected:
  ImportReport import_pgn(std::string_view bytes, Import request = {}) {
    request.name = "games.pgn";
    match.reset();
    match = Match::create(file, true);
    return import_record(*match, bytes, chess, request);
  }

  /// The moves that lead to a moment, separated by spaces.
  std::string line(std::string_view moment) const {
    const Moment end = at(moment);
    std::string text;
    for (Turn turn(1); turn <= end.turn; turn = turn.next()) {
      text += (text.empty() ? "" : " ") + match->history().moves(end.branch, turn).front().notation;
    }
    return text;
  }

  /// Each branch as `name: moves`.
  std::vector<std::string> lines() const {
    std::vector<std::string> found;
    for (const Branch& branch : match->history().branches()) {
      found.push_back(branch.label.name + ": " + line(branch.label.name));
    }
    return found;
  }

  /// Each note as `moment kind key=text`.
  std::vector<std::string> notes() const {
    std::vector<std::string> found;
    for (const Branch& branch : match->history().branches()) {
      for (const Note& note : match->history().notes(branch.id)) {
        found.push_back(match->name(note.moment) + " " + note.kind + " " +
                        (note.key.empty() ? "" : note.key + "=") + note.text);
      }
    }
    return found;
  }

  std::string fen(std::string_view moment) { return export_text(*match, "fen", at(moment)); }

  /// Leaves the match that the exported PGN gave.
  void expect_to_survive_export() {
    const std::vector<std::string> old_lines = lines();
    std::vector<std::string> old_notes = notes();
    EXPECT_THAT(import_pgn(export_text(*match, "pgn")).problems, testing::IsEmpty());
    EXPECT_EQ(lines(), old_lines);
    std::vector<std::string> new_notes = notes();
    std::ranges::sort(old_notes);
    std::ranges::sort(new_notes);
    EXPECT_EQ(new_notes, old_notes);
  }

  std::shared_ptr<const Rulebook> chess = load_game("chess");
};

}  // namespace elsewhen::test
