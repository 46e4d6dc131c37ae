#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>

#include "elsewhen/records.h"

#include "branch_table.h"

namespace elsewhen::storage {

/// Consecutive moves of one turn, with their effects and changes.
struct RecordPart {
  Position start;  ///< Just before the first of them.
  std::span<const Move> moves;
  std::span<const Effect> effects;
  std::span<const Change> changes;
};

/// What is wrong with the way that the part's numbers point at each other, if anything. Nothing
/// unsound is written, and nothing unsound is handed out.
std::optional<std::string> flaw_in(const RecordPart& part);

}  // namespace elsewhen::storage
