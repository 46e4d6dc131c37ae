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
  PRIVATE nlohmann_json::nlohmann_json PkgConfig::xxhash)
set_source_files_properties(hash.cpp PROPERTIES COMPILE_DEFINITIONS XXH_INLINE_ALL)
