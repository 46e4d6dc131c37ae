#pragma once

#include "elsewhen/look.h"

#include "console/console.h"

/// What lies beside the board: the round and phase, the piles and the plans.

namespace elsewhen::cli {

/// Each prints only what there is, which may be nothing.
void print_round(Console& console, const World& world);
void print_piles(Console& console, const World& world, const Look& look, bool all);
void print_plans(Console& console, const World& world, const Look& look);

Json::Fields table_top_fields(const World& world, const Look& look);

/// Whether it stands in for a card of a pile, and has nothing else to tell.
bool is_face_down(const World& world, const EntityId& thing);

}  // namespace elsewhen::cli
