find_package(CLI11 2.1 REQUIRED)

add_executable(elsewhen
  arguments.cpp
  balance_command.cpp
  balance_exports.cpp
  balance_output.cpp
  board_flag.cpp
  branch_colour.cpp
  branch_commands.cpp
  characters.cpp
  completion.cpp
  console.cpp
  diff_command.cpp
  edit_command.cpp
  entity_listing.cpp
  flags.cpp
  help.cpp
  host_command.cpp
  init_command.cpp
  join_command.cpp
  json.cpp
  lab_commands.cpp
  library_command.cpp
  line.cpp
  lineup_flags.cpp
  log_command.cpp
  log_text.cpp
  main.cpp
  man_page.cpp
  moves_command.cpp
  note_command.cpp
  output_file.cpp
  parser.cpp
  play_command.cpp
  record_commands.cpp
  recover_command.cpp
  replay_command.cpp
  review_command.cpp
  run_command.cpp
  scoreboard.cpp
  shapes.cpp
  show_command.cpp
  situation.cpp
  sql_command.cpp
  table_top.cpp
  terminal_seat.cpp
  test_command.cpp
  tree_command.cpp
  typed_lines.cpp
  verify_command.cpp
  why_command.cpp
  wording.cpp)

elsewhen_strict(elsewhen)
elsewhen_optimise_lightly(elsewhen)
target_link_libraries(elsewhen PRIVATE elsewhen::lab elsewhen::net CLI11::CLI11 fmt::fmt)
set_source_files_properties(main.cpp PROPERTIES
  COMPILE_DEFINITIONS ELSEWHEN_VERSION="${PROJECT_VERSION}")
target_precompile_headers(elsewhen REUSE_FROM elsewhen_engine)
