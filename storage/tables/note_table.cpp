#include "note_table.h"

#include <fmt/core.h>

namespace elsewhen::storage {

void require_note(Database& database, NoteId id) {
  if (!database.number("SELECT 1 FROM note_rows WHERE id = ?", id)) {
    throw Error(ErrorKind::bad_request, fmt::format("there is no note number {}", id.number),
                {.where = database.label()});
  }
}

std::vector<Note> read_notes(Database& database, BranchId branch) {
  std::vector<Note> notes;
  Query row = database.query(
      "SELECT id, turn, tick, kind, key, text FROM note_rows WHERE branch = ? "
      "ORDER BY turn, tick, id",
      branch);
  while (row.next()) {
    notes.push_back(
        {.id = NoteId(row.integer(0)),
         .moment = {.branch = branch, .turn = Turn(row.natural(1)), .tick = Tick(row.natural(2))},
         .kind = row.text(3),
         .key = row.text(4),
         .text = row.text(5)});
  }
  return notes;
}

NoteId add_note(Database& database, const Note& note) {
  return NoteId(database.insert("INSERT INTO note_rows VALUES (NULL, ?, ?, ?, ?, ?, ?)",
                                note.moment.branch, note.moment.turn, note.moment.tick, note.kind,
                                note.key, note.text));
}

void rewrite_note(Database& database, NoteId id, std::string_view text) {
  database.run("UPDATE note_rows SET text = ? WHERE id = ?", text, id);
}

void remove_note(Database& database, NoteId id) {
  database.run("DELETE FROM note_rows WHERE id = ?", id);
}

}  // namespace elsewhen::storage
