elsewhen_library(engine
  error.cpp
  graph/grid.cpp
  graph/networks.cpp
  graph/paths.cpp
  graph/squares.cpp
  history/ancestry.cpp
  history/branch.cpp
  history/records.cpp
  history/review_store.cpp
  history/rule_source.cpp
  history/steps.cpp
  history/timeline.cpp
  text/csv.cpp
  text/csv_cells.cpp
  text/spelling.cpp
  text/text_file.cpp
  text/utf8.cpp
  values/cell.cpp
  values/dice.cpp
  values/hash.cpp
  values/text.cpp
  values/value.cpp
  values/value_json.cpp
  values/value_text.cpp
  world/difference.cpp
  world/editor.cpp
  world/journal.cpp
  world/stat_table.cpp
  world/world.cpp
  world/world_tables.cpp)

elsewhen_optimise_fully(elsewhen_engine)
target_link_libraries(elsewhen_engine
  PUBLIC Boost::headers
  PRIVATE nlohmann_json::nlohmann_json PkgConfig::xxhash ${utf8proc_LINK_LIBRARIES})
# Not its imported target, which brings a macro that is meant for building utf8proc itself.
target_include_directories(elsewhen_engine SYSTEM PRIVATE ${utf8proc_INCLUDE_DIRS})
set_source_files_properties(values/hash.cpp PROPERTIES COMPILE_DEFINITIONS XXH_INLINE_ALL)
