#pragma once

#include <string_view>
#include <vector>

#include "elsewhen/note.h"

#include "sqlite/database.h"

/// The rows of `note_rows`. The calls mean what History's do.

namespace elsewhen::storage {

/// Throws `bad_request` if there is no such note.
void require_note(Database& database, NoteId id);

std::vector<Note> read_notes(Database& database, BranchId branch);
NoteId add_note(Database& database, const Note& note);
void rewrite_note(Database& database, NoteId id, std::string_view text);
void remove_note(Database& database, NoteId id);

}  // namespace elsewhen::storage
