#pragma once

#include "elsewhen/look_sheet.h"

#include "data/field.h"

/// The readers that read_look() is made of. Each throws an Error that names the field at fault.

namespace elsewhen {

/// Empty if it is not given.
std::string colour_in(const Field& field);
Phrase phrase_in(const Field& field);
/// One phrase, or a list of them.
std::vector<Phrase> phrases_in(const Field& field);
std::optional<ShapeDiagram> shape_in(const Field& field);
/// An entry of `entities`: its variants, and then what they have in common.
std::vector<LookSheet::Guise> guises_in(const Field& field);

}  // namespace elsewhen
