#pragma once

#include <cstddef>

#include "elsewhen/branch_summary.h"
#include "elsewhen/difference.h"
#include "elsewhen/outlook.h"

#include "console/json.h"

/// The JSON that several commands share. Scripts rely on it: `docs/json.md` is the
/// contract, and a field may be added but never changed.

namespace elsewhen::cli {

Json moment_json(const Match& match, const Moment& moment);
Json moment_json(const Outlook& outlook, const Moment& moment);
/// For a moment whose name is known already.
Json moment_json(std::string_view name, const Branch& branch, const Moment& moment);
Json name_json(const std::optional<EntityId>& entity);
Json note_json(const Match& match, const Note& note);
Json branch_json(const Match& match, const BranchSummary& summary);
Json difference_json(const Difference& difference);
Json change_json(const Change& change, Tick tick);

Json::Fields effect_fields(const Effect& effect);
Json::Fields move_fields(const Move& move, std::size_t number);
/// Whose move it is, or the result.
Json::Fields status_fields(const World& world);
/// With the status at its end.
Json::Fields outcome_fields(Match& match, const Outcome& outcome);
/// Without the status. A viewer is not told the number of changes.
Json::Fields course_fields(const Outlook& outlook, const Outcome& outcome);

}  // namespace elsewhen::cli
