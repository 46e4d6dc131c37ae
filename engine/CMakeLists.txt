elsewhen_library(engine
  branch.cpp
  cell.cpp
  error.cpp
  hash.cpp
  records.cpp
  rule_source.cpp
  text.cpp
  value.cpp
  value_json.cpp)

target_link_libraries(elsewhen_engine
  PUBLIC Boost::headers
  PRIVATE nlohmann_json::nlohmann_json PkgConfig::xxhash)
set_source_files_properties(hash.cpp PROPERTIES COMPILE_DEFINITIONS XXH_INLINE_ALL)
