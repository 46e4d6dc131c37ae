#pragma once

#include <optional>
#include <string>
#include <vector>

#include "elsewhen/look_parts.h"
#include "elsewhen/stat_table.h"

/// Names and values as they are shown to players.

namespace elsewhen {

/// With spaces for its underscores.
std::string in_words(const Text& name);

/// With a capital, unless the first word is a name such as `w7`, which must stay as it is spelt.
std::string capitalised(std::string sentence);

/// A value in few characters: as to_label(), but a real has four digits and a list no brackets.
std::string brief_label(const Value& value);

/// The resource's `unit` if the amount is 1. None if the amount goes by the name of the stat.
std::optional<std::string> unit_for(const std::vector<ResourceLook>& resources, const Key& stat,
                                    const Value& amount);

/// Those in a card's name, as in `claim(n=2)`. None if they cannot be read.
std::vector<Stat> arguments_of(const Text& card);

}  // namespace elsewhen
