elsewhen_library(engine
  ancestry.cpp
  branch.cpp
  cell.cpp
  csv.cpp
  csv_cells.cpp
  dice.cpp
  difference.cpp
  editor.cpp
  error.cpp
  grid.cpp
  hash.cpp
  journal.cpp
  networks.cpp
  paths.cpp
  records.cpp
  review_store.cpp
  rule_source.cpp
  spelling.cpp
  squares.cpp
  stat_table.cpp
  steps.cpp
  text.cpp
  text_file.cpp
  timeline.cpp
  value.cpp
  value_json.cpp
  value_text.cpp
  world.cpp
  world_tables.cpp)

target_link_libraries(elsewhen_engine
  PUBLIC Boost::headers
  PRIVATE nlohmann_json::nlohmann_json PkgConfig::xxhash ${utf8proc_LINK_LIBRARIES})
# Not its imported target, which brings a macro that is meant for building utf8proc itself.
target_include_directories(elsewhen_engine SYSTEM PRIVATE ${utf8proc_INCLUDE_DIRS})
set_source_files_properties(hash.cpp PROPERTIES COMPILE_DEFINITIONS XXH_INLINE_ALL)
