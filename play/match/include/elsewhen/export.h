#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "elsewhen/outlook.h"

namespace elsewhen {

/// The formats that export_text() can write by these rules, sorted: `dot`, `graphml`, `html`,
/// `json`, `text`, and the game's own.
std::vector<std::string> export_formats(const Rulebook& rules);

/// A match as text that ends in a line break. `docs/records.md` describes the formats.
///
/// With a moment, `pgn`, `html` and `json` hold the line that leads to it; without, every branch
/// that is not hidden. The world that `json`, `graphml`, `dot` and a game's own formats such as
/// `fen` show is the one at the moment, or else at the tip of `main` (of the first root, if no
/// branch has that name).
///
/// Throws an Error that lists the game's formats if it lacks this one.
std::string export_text(Match& match, std::string_view format,
                        const std::optional<Moment>& at = std::nullopt);

/// The line that leads to a moment as the outlook's viewer saw it, without notes. Throws an Error
/// unless the format is `html`, `json`, `text`, `graphml` or `dot`.
std::string export_view(const Outlook& outlook, std::string_view format, const Moment& at);

/// The lines for extract(): the moment alone, or else the tip of every branch that is not hidden.
/// Throws an Error if all are.
std::vector<Moment> lines_to_export(const History& history,
                                    const std::optional<Moment>& at = std::nullopt);

}  // namespace elsewhen
