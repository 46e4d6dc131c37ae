#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "elsewhen/rulebook.h"

/// Rules as they stand in a match, on their way into `decks.json` or into another version.

namespace elsewhen {

inline constexpr std::string_view decks_file = "decks.json";

/// The text of `decks.json` for the world's rules. Those of `in_code` that the world lacks are
/// listed as deleted.
std::string write_decks(const World& world, const std::vector<Text>& in_code);

/// The rulebook's rules as that text arranges them. Throws an Error that names file and line.
std::vector<RuleDeclaration> read_decks(std::string_view text, const Rulebook& rulebook);

/// The rules of `next`, with those edits in the world that `next` does not overrule by differing
/// from `previous`. Throws an Error if an edited deck holds a card that `next` lacks.
std::vector<RuleDeclaration> carry_over(const World& world, const Rulebook& previous,
                                        const Rulebook& next);

}  // namespace elsewhen
