elsewhen_ide_library(query
  console_input.cpp
  console_panel.cpp
  console_reader.cpp
  problems_panel.cpp
  row_choice.cpp
  row_jump.cpp
  sql_editor.cpp
  sql_panel.cpp
  sql_rows.cpp
  sql_runner.cpp
  transcript.cpp)

target_link_libraries(elsewhen_ide_query PUBLIC elsewhen::ide_style)
