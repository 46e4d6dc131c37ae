elsewhen_ide_library(window
  main_window.cpp
  main_window_menus.cpp
  status_line.cpp
  commands/debug_commands.cpp
  commands/exporting.cpp
  commands/finder.cpp
  commands/key_list.cpp
  commands/key_routing.cpp
  commands/layout_commands.cpp
  commands/moment_field.cpp
  commands/seat_menu.cpp
  commands/transport.cpp
  commands/view_choice.cpp
  forms/form.cpp
  opening/known_matches.cpp
  opening/map_dialog.cpp
  opening/new_match_dialogs.cpp
  opening/opener.cpp
  opening/own_folder.cpp
  opening/preparation.cpp
  opening/seating_dialogs.cpp
  start/example_tile.cpp
  start/start_page.cpp
  workspace/invitations_dialog.cpp
  workspace/panel_screen.cpp
  workspace/strip.cpp
  workspace/view_banner.cpp
  workspace/visit_bar.cpp
  workspace/workspace.cpp)

target_link_libraries(elsewhen_ide_window PUBLIC
  elsewhen::ide_board elsewhen::ide_query elsewhen::ide_review elsewhen::ide_rules
  elsewhen::ide_timeline elsewhen::ide_balance elsewhen::ide_library)
