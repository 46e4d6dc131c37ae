#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "elsewhen/csv.h"

/// Telling an edge list's titles and header from its edges.

namespace elsewhen {

using Rows = std::span<const CsvRow>;

/// In any spelling, such as `1,5` or `20 %`.
bool looks_like_number(std::string_view cell);

/// The columns that hold an edge's ends.
struct EndColumns {
  std::size_t from = 0;
  std::size_t to = 1;
};

/// If the row has the words by which a header names two ends: `source` and `target`, `From ID` and
/// `To ID`, `City A` and `City B`.
std::optional<EndColumns> ends_named_in(const CsvRow& row);

/// The columns of the ends, if the row is the header of those below it.
std::optional<EndColumns> as_header(const CsvRow& row, Rows below);

/// Whether another edge uses one of the names that this row would have as its ends.
bool shares_a_name(const CsvRow& row, Rows others, const EndColumns& ends = {});

/// Whether a row that was split at spaces has the commas or colons of prose.
bool is_sentence(const CsvRow& row);

/// Whether the first two cells start alike, as two names do and the words of `Old roads` do not.
bool is_uniform(const CsvRow& row);

}  // namespace elsewhen
