elsewhen_ide_library(query
  row_choice.cpp
  console/console_input.cpp
  console/console_panel.cpp
  console/console_reader.cpp
  console/transcript.cpp
  problems/problem_list.cpp
  problems/problems_panel.cpp
  sql/row_jump.cpp
  sql/sql_editor.cpp
  sql/sql_panel.cpp
  sql/sql_rows.cpp
  sql/sql_runner.cpp
  sql/sql_table.cpp)

target_link_libraries(elsewhen_ide_query PUBLIC elsewhen::ide_style)
