elsewhen_ide_library(window
  debug_commands.cpp
  dialogs.cpp
  example_tile.cpp
  exporting.cpp
  finder.cpp
  form.cpp
  key_routing.cpp
  main_window.cpp
  main_window_company.cpp
  main_window_menus.cpp
  memory.cpp
  opening.cpp
  seat_menu.cpp
  start_page.cpp
  status_line.cpp
  table_dialogs.cpp
  transport.cpp
  view_choice.cpp
  view_notices.cpp
  visit_bar.cpp
  workspace.cpp)

target_link_libraries(elsewhen_ide_window PUBLIC
  elsewhen::ide_board elsewhen::ide_query elsewhen::ide_review elsewhen::ide_rules
  elsewhen::ide_timeline elsewhen::ide_balance elsewhen::ide_library)
