find_package(CLI11 2.1 REQUIRED)

add_executable(elsewhen
  main.cpp
  commands/at_moment.cpp
  commands/commands.cpp
  commands/files/export_command.cpp
  commands/files/import_command.cpp
  commands/files/recover_command.cpp
  commands/files/verify_command.cpp
  commands/lab/balance_command.cpp
  commands/lab/balance_exports.cpp
  commands/lab/balance_output.cpp
  commands/lab/check_command.cpp
  commands/lab/merge_command.cpp
  commands/lab/perft_command.cpp
  commands/lab/review_command.cpp
  commands/lab/review_output.cpp
  commands/lab/test_command.cpp
  commands/looking/diff_command.cpp
  commands/looking/log_command.cpp
  commands/looking/show_command.cpp
  commands/looking/sql_command.cpp
  commands/looking/tree_command.cpp
  commands/looking/why_command.cpp
  commands/notes/branch_command.cpp
  commands/notes/note_command.cpp
  commands/playing/edit_command.cpp
  commands/playing/fork_command.cpp
  commands/playing/init_command.cpp
  commands/playing/moves_command.cpp
  commands/playing/play_command.cpp
  commands/playing/replay_command.cpp
  commands/playing/run_command.cpp
  commands/together/commentary.cpp
  commands/together/host_command.cpp
  commands/together/join_command.cpp
  commands/together/library_command.cpp
  commands/together/library_output.cpp
  commands/together/terminal_seat.cpp
  console/characters.cpp
  console/console.cpp
  console/json.cpp
  console/line.cpp
  console/typed_lines.cpp
  display/branch_colour.cpp
  display/entity_listing.cpp
  display/json_shapes.cpp
  display/log_text.cpp
  display/scoreboard.cpp
  display/situation.cpp
  display/table_top.cpp
  display/wording.cpp
  flags/game_flags.cpp
  flags/lineup_flags.cpp
  flags/match_flags.cpp
  flags/output_file.cpp
  usage/arguments.cpp
  usage/completion.cpp
  usage/help.cpp
  usage/man_page.cpp
  usage/parser.cpp)

elsewhen_strict(elsewhen)
elsewhen_unite_by_folder(elsewhen)
elsewhen_optimise_lightly(elsewhen)
target_include_directories(elsewhen PRIVATE .)
target_link_libraries(elsewhen PRIVATE elsewhen::lab elsewhen::net CLI11::CLI11 fmt::fmt)
set_source_files_properties(main.cpp PROPERTIES
  COMPILE_DEFINITIONS ELSEWHEN_VERSION="${PROJECT_VERSION}")
target_precompile_headers(elsewhen REUSE_FROM elsewhen_engine)
