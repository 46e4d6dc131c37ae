#pragma once

#include <memory>

#include "elsewhen/rulebook.h"

#include "lua/binding/binding.h"

namespace elsewhen {

/// The parts of a move that are not cards, from the table at a stack index.
MoveForm move_form_at(const std::shared_ptr<Binding>& binding, int index);

}  // namespace elsewhen
