#pragma once

#include <vector>

#include <QString>

#include "elsewhen/value.h"

/// A rule's stats as they are typed into fields, and back. Any text can be read.

namespace elsewhen::ide {

/// With commas between them.
QString join_names(const std::vector<Text>& names);
std::vector<Text> split_names(const QString& text);

/// Of a rule's `on` or `watch`.
QString field_text(const Value& stat);
/// An `on`, such as `creature, name: heap, members: red`. Nil if the text is empty.
Value parse_subjects(const QString& text);
/// A `watch`, such as `energy, world.weather, within: 2`. Nil if the text is empty.
Value parse_watch(const QString& text);

}  // namespace elsewhen::ide
