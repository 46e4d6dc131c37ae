elsewhen_library(storage
  audit.cpp
  backlog.cpp
  branch_table.cpp
  database.cpp
  dictionary.cpp
  file_header.cpp
  file_kind.cpp
  file_refusals.cpp
  index_audit.cpp
  library_file.cpp
  library_schema.cpp
  life_index.cpp
  match_file.cpp
  move_feed.cpp
  note_table.cpp
  open_file.cpp
  page_scan.cpp
  record_reader.cpp
  record_shape.cpp
  record_writer.cpp
  results_file.cpp
  results_schema.cpp
  review_table.cpp
  row_rescue.cpp
  rule_table.cpp
  salvage.cpp
  schema.cpp
  sql_guide.cpp
  sql_query.cpp
  sql_text.cpp
  state_reader.cpp
  views.cpp
  window_index.cpp)

target_link_libraries(elsewhen_storage
  PUBLIC elsewhen::engine elsewhen::platform
  PRIVATE SQLiteCpp SQLite::SQLite3 Threads::Threads)
