#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "elsewhen/difference.h"
#include "elsewhen/outlook.h"

#include "console/console.h"

/// The words for people that several commands share.

namespace elsewhen::cli {

/// "1 turn", "1,200 turns". The plural adds "es" to a noun that ends in "ch".
std::string count_of(std::int64_t count, std::string_view noun);
std::string count_of(std::size_t count, std::string_view noun);

Line moment_line(const Match& match, const Moment& moment);
Line moment_line(const Outlook& outlook, const Moment& moment);
/// `entity.key`.
std::string stat_name(const EntityId& entity, const Key& key);
/// `old → new`.
Line transition(const Value& old_value, const Value& new_value);
/// Who made the move, and what it was.
Line move_line(const Move& move);
/// The card and its subject, then the rule, event and source.
Line effect_line(const Effect& effect);

/// Prints whose move it is, or the result. A simulation that goes on has neither.
void print_status(Console& console, const World& world);
/// The same, where only these of the players to move have yet to choose.
void print_status(Console& console, const World& world, const std::vector<EntityId>& deciding);

/// "a, b and c".
std::string names_of(const std::vector<EntityId>& entities);

/// Says where an act began, if that is not just where it was asked to: before a step, or on a new
/// branch.
void print_departure(Console& console, const Outlook& outlook, const Moment& asked,
                     const Outcome& outcome);

/// A row for each note: its `lead` cells, its kind and its text, which may take several lines.
void print_notes(Console& console, const std::vector<Note>& notes,
                 const std::function<Row(const Note&)>& lead, std::size_t indent);

/// A message of any number of lines, such as a card's failure, under the line before it.
void print_indented(Console& console, std::string_view message);

/// A table of stats, with a column for each of two moments.
void print_differences(Console& console, const std::vector<Difference>& differences,
                       const Line& left, const Line& right);

}  // namespace elsewhen::cli
