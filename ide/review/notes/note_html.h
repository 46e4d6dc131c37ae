#pragma once

#include <cstdint>
#include <vector>

#include <QString>

#include "elsewhen/note.h"

#include "ide/theme.h"

namespace elsewhen::ide {

// The schemes of the links that follow a note. A link's path is the note's number.
inline constexpr const char* edit_note_scheme = "edit";
inline constexpr const char* remove_note_scheme = "remove";

enum class NoteLinks : std::uint8_t { none, edit_and_remove };

/// The notes on one move, in reading order, with their text escaped. Empty if they say nothing.
QString notes_html(const std::vector<Note>& notes, NoteLinks links);

/// For the classes that notes_html() uses.
QString notes_style_sheet(const Theme& theme);

}  // namespace elsewhen::ide
