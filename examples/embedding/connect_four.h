#pragma once

#include "elsewhen/rulebook.h"

/// Declares connect four, with cards in C++. Its moves are those of the Lua example: `drop 4`.
void declare_connect_four(elsewhen::Rulebook& game);
