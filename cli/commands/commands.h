#pragma once

#include <vector>

#include "usage/command.h"

namespace elsewhen::cli {

/// In the order of the help.
std::vector<Command> all_commands();

Command init_command();
Command run_command();
Command moves_command();
Command play_command();
Command edit_command();
Command fork_command();
Command branch_command();
Command note_command();
Command show_command();
Command tree_command();
Command log_command();
Command diff_command();
Command why_command();
Command replay_command();
Command verify_command();
Command recover_command();
Command sql_command();
Command import_command();
Command export_command();
Command check_command();
Command test_command();
Command perft_command();
Command review_command();
Command balance_command();
Command merge_command();
Command host_command();
Command join_command();
Command library_command();

}  // namespace elsewhen::cli
