#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "elsewhen/value.h"

namespace elsewhen {

/// One name, or a list of names, as a list. Entities count as their names, and nil as none. Throws
/// an Error for anything else.
std::vector<Text> names_in(const Value& value);

/// Throws unknown_name() unless the name is among those that are known.
void require_among(const std::string& what, const std::string& name,
                   const std::vector<std::string>& known);
/// The same, and returns its index there.
std::size_t index_among(const std::string& what, const std::string& name,
                        const std::vector<std::string>& known);

}  // namespace elsewhen
