add_subdirectory(sandbox)

elsewhen_library(rules
  agenda.cpp
  apply_edit.cpp
  assignment.cpp
  blame.cpp
  bundle.cpp
  card.cpp
  cost.cpp
  edit_between.cpp
  field.cpp
  firing.cpp
  game.cpp
  game_folder.cpp
  json_file.cpp
  look_sheet.cpp
  modifiers.cpp
  move_finder.cpp
  move_reader.cpp
  move_rule.cpp
  phrase.cpp
  picks.cpp
  progress.cpp
  referee.cpp
  referee_moves.cpp
  rehearsal.cpp
  result.cpp
  rulebook.cpp
  saved_board.cpp
  saved_decks.cpp
  scene.cpp
  selector.cpp
  sheet.cpp
  sheet_cells.cpp
  standings.cpp
  step_reader.cpp
  stepwise.cpp
  lua/binding.cpp
  lua/data_files.cpp
  lua/declarations.cpp
  lua/dice_methods.cpp
  lua/entity_methods.cpp
  lua/entity_userdata.cpp
  lua/frozen_userdata.cpp
  lua/graph_methods.cpp
  lua/move_form.cpp
  lua/play_methods.cpp
  lua/player_methods.cpp
  lua/script_function.cpp
  lua/script_loader.cpp
  lua/snippet.cpp
  lua/world_userdata.cpp)

target_link_libraries(elsewhen_rules PUBLIC elsewhen::engine PRIVATE elsewhen::sandbox)
set_source_files_properties(bundle.cpp PROPERTIES
  COMPILE_DEFINITIONS ELSEWHEN_SOURCE_TREE="${PROJECT_SOURCE_DIR}")
