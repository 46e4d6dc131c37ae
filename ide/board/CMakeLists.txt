elsewhen_ide_library(board
  board_map.cpp board_panel.cpp board_view.cpp compare_panel.cpp compare_side.cpp comparison.cpp
  difference_model.cpp graph_layout.cpp grid_dialog.cpp ground.cpp map_editor.cpp map_edits.cpp
  map_palette.cpp move_picker.cpp move_strip.cpp outlines.cpp overlay.cpp scene.cpp stage.cpp
  board_view_keys.cpp stage_painting.cpp token_press.cpp
  card_face.cpp game_table.cpp hand_view.cpp prompt_bar.cpp result_view.cpp scoreboard.cpp
  step_picker.cpp step_tool.cpp turn_clock.cpp verdict_text.cpp
  board_notice.cpp close_up.cpp curtain.cpp hot_seat.cpp journey_tool.cpp mats.cpp pile_card.cpp
  pile_layout.cpp pile_picker.cpp pile_view.cpp question_view.cpp)

target_link_libraries(elsewhen_ide_board PUBLIC elsewhen::ide_style PRIVATE elsewhen::ide_sprites)
