#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "elsewhen/assignment.h"
#include "elsewhen/history.h"

/// Stats and edits as a person types them. Names and keys may hold dots and equals signs, so the
/// text is split by what exists: at a stat that is there, or else after the longest entity's name.
/// Where that is not the one meant, a name or a key can stand in double quotes: `"a"."b.c"`.

namespace elsewhen {

/// Reads `ENTITY.KEY`, of any entity that has existed by that moment. If none fits, it splits at
/// the last dot. Throws an Error if there is no dot to split at.
StatName stat_from_text(const History& history, const Moment& at, std::string_view text);
/// The same, of an entity of that world. Throws an Error that lists them if none fits.
StatName stat_from_text(const World& world, std::string_view text);

/// Reads parts of the form `ENTITY.KEY=VALUE`, each of which sees the entities that those before it
/// make with `NAME.kind=thing`. A value is read by value_from_text(), but a bare name is an entity
/// where the stat holds one, or can hold nothing else.
///
/// Throws an Error that lists the entities for one that does not exist.
std::vector<Assignment> edit_from_text(const World& world, const std::vector<std::string>& parts);

struct TypedSetting {
  std::string name;
  std::string value;
};

/// Reads `NAME=VALUE`. A name that holds `=` stands in double quotes. None if there is no name.
std::optional<TypedSetting> setting_from_text(std::string_view text);

}  // namespace elsewhen
