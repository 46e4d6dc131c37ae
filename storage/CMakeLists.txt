elsewhen_library(storage
  backlog.cpp
  library_file.cpp
  match_file.cpp
  results_file.cpp
  study.cpp
  audit/audit.cpp
  audit/index_audit.cpp
  opening/file_refusals.cpp
  opening/open_file.cpp
  queries/move_feed.cpp
  queries/sql_guide.cpp
  queries/sql_query.cpp
  queries/sql_text.cpp
  salvage/page_scan.cpp
  salvage/row_rescue.cpp
  salvage/salvage.cpp
  schema/file_kind.cpp
  schema/library_schema.cpp
  schema/match_schema.cpp
  schema/match_views.cpp
  schema/results_schema.cpp
  sqlite/database.cpp
  sqlite/file_header.cpp
  sqlite/file_paths.cpp
  sqlite/query.cpp
  tables/branch_table.cpp
  tables/dictionary.cpp
  tables/life_index.cpp
  tables/note_table.cpp
  tables/record_reader.cpp
  tables/record_shape.cpp
  tables/record_writer.cpp
  tables/review_table.cpp
  tables/rule_table.cpp
  tables/state_reader.cpp
  tables/window_index.cpp)

target_include_directories(elsewhen_storage PRIVATE .)
target_link_libraries(elsewhen_storage
  PUBLIC elsewhen::engine elsewhen::platform
  PRIVATE SQLiteCpp SQLite::SQLite3 Threads::Threads)
