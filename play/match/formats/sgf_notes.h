#pragma once

#include <cstddef>
#include <vector>

#include "elsewhen/note.h"
#include "elsewhen/sgf.h"

#include "sgf_hooks.h"

/// Which property of SGF is which note, for import and export alike.

namespace elsewhen {

/// All that the node of that index says besides its move and its set-up. The notes have no moment
/// yet.
std::vector<Note> notes_of(const SgfGame& game, std::size_t node, const SgfBoard& board);

/// The inverse. A tag goes to the root, and a note that SGF has no place for is passed over.
void add_note(SgfGame& game, std::size_t node, const Note& note, const SgfBoard& board);

}  // namespace elsewhen
