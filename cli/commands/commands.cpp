#include "commands.h"

namespace elsewhen::cli {

std::vector<Command> all_commands() {
  return {init_command(),  run_command(),    moves_command(),  play_command(),
          edit_command(),  fork_command(),   branch_command(), note_command(),
          show_command(),  tree_command(),   log_command(),    diff_command(),
          why_command(),   replay_command(), verify_command(), recover_command(),
          sql_command(),   import_command(), export_command(), check_command(),
          test_command(),  perft_command(),  review_command(), balance_command(),
          merge_command(), host_command(),   join_command(),   library_command()};
}

}  // namespace elsewhen::cli
