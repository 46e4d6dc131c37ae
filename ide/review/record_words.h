#pragma once

#include <cstddef>

#include <QString>

#include "elsewhen/records.h"

/// Records in a few words. None of these costs more for a large value than for a small one.

namespace elsewhen::ide {

/// On one line, and cut short if it is long.
QString brief(const Value& value);
/// "3 → 4".
QString before_and_after(const Change& change);
/// What was done: its notation, or what kind of move it is.
QString deed_of(const Move& move);

}  // namespace elsewhen::ide
