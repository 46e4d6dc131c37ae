#pragma once

#include <string>
#include <vector>

#include "elsewhen/sql_query.h"

#include "ide/cursor.h"

/// Where a query's row leads, which is told by the names of its columns.

namespace elsewhen::ide {

/// Whether rows with these columns lead to a moment.
bool names_moments(const std::vector<std::string>& columns);

/// Goes to the row's `branch`, `turn` and `tick` or move `number`, and selects its `entity` or
/// `subject`, `key`, `card` and `rule`, as far as it has them. Says so if there is no such moment.
void jump_to_row(Cursor& cursor, const std::vector<std::string>& columns, const SqlRow& row);

}  // namespace elsewhen::ide
