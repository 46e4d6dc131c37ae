elsewhen_library(sandbox
  base_library.cpp
  bytecode.cpp
  failures.cpp
  key_order.cpp
  libraries.cpp
  meter.cpp
  modules.cpp
  pattern.cpp
  pattern_library.cpp
  printing.cpp
  sandbox.cpp
  sealed_tables.cpp
  sealing.cpp
  string_library.cpp
  table_library.cpp
  time_limit.cpp
  traversal.cpp
  upvalue_watch.cpp)

target_link_libraries(elsewhen_sandbox PUBLIC elsewhen::engine PkgConfig::lua PRIVATE elsewhen::platform)
