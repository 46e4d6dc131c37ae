#pragma once

#include <optional>
#include <string_view>

#include "elsewhen/rule_source.h"

#include "sqlite/database.h"

/// The stored versions of the rules. Versions share the files that they have in common.

namespace elsewhen::storage {

bool has_rules(Database& database, std::string_view version);
/// The version must be new.
void add_rules(Database& database, const RuleSource& source);
/// Throws BadRow if what is stored no longer has that version.
std::optional<RuleSource> read_rules(Database& database, std::string_view version);

}  // namespace elsewhen::storage
