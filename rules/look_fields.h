#pragma once

#include "elsewhen/look_sheet.h"

#include "field.h"

/// The readers that read_look() is made of. Each throws an Error that names the field at fault.

namespace elsewhen {

inline bool is_number(const Value& value) {
  return value.is(ValueType::integer) || value.is(ValueType::real);
}

/// Empty if it is not given.
std::string colour_in(const Field& field);
Phrase phrase_in(const Field& field);
std::optional<ShapeDiagram> shape_in(const Field& field);
/// An entry of `entities`: its variants, and then what they have in common.
std::vector<LookSheet::Guise> guises_in(const Field& field);

/// The cards, moves and blanks that the look speaks of must be the rulebook's.
void check_look_names(const Field& look, const Rulebook& rulebook);

}  // namespace elsewhen
