#pragma once

#include "elsewhen/look.h"
#include "elsewhen/look_sheet.h"

/// Putting an entity's looks together from the guises that apply to it.

namespace elsewhen {

Appearance appearance_of(const LookSheet& sheet, const World& world, const EntityId& entity);
Portrait portrait_of(const LookSheet& sheet, const World& world, const EntityId& entity);
/// Of a thing that is yet to be made. Its title is empty if the look gives it none.
Portrait portrait_of_specimen(const LookSheet& sheet, const World& world, const Text& type,
                              const EntityId& owner);
std::string colour_of_player(const LookSheet& sheet, const World& world, const EntityId& player);

}  // namespace elsewhen
