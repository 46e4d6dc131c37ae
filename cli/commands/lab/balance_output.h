#pragma once

#include "elsewhen/balance_report.h"

#include "console/console.h"

namespace elsewhen::cli {

/// As text or as JSON, whichever is wanted.
void print_balance(const BalanceReport& report, bool stopped, Console& console);

}  // namespace elsewhen::cli
