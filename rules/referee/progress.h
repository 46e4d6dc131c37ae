#pragma once

#include "elsewhen/referee.h"

namespace elsewhen {

/// What a rule's `when` must hold for it to run in that stage of the world's phase.
const Text& occasion_of(Referee::Progress::Stage stage);

/// How far the journal's present turn has got: just after its last recorded step.
Referee::Progress read_progress(Journal& journal, const Rulebook& rulebook);

}  // namespace elsewhen
