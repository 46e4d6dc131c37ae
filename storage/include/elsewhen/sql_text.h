#pragma once

#include <string>

#include "elsewhen/sql_query.h"

/// A query's rows as text.

namespace elsewhen {

/// Two lower-case digits for each byte.
std::string hexadecimal(const SqlBlob& blob);
/// Whether it is an integer or a real.
bool is_number(const SqlCell& cell);

/// Empty for null.
std::string cell_as_text(const SqlCell& cell);

/// One line of CSV, with its line end. Text that a spreadsheet would take for a formula gets a `'`.
std::string csv_record(const SqlRow& row);

}  // namespace elsewhen
