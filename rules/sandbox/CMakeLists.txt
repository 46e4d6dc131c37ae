# Each folder uses only those before it: bytecode, runtime, tables, library, sealing.
elsewhen_library(sandbox
  code_lines.cpp
  message_handler.cpp
  sandbox.cpp
  time_limit.cpp
  bytecode/defects.cpp
  bytecode/dump.cpp
  bytecode/pinned_stack.cpp
  library/base_library.cpp
  library/libraries.cpp
  library/modules.cpp
  library/pattern_library.cpp
  library/pattern_matcher.cpp
  library/string_library.cpp
  library/table_library.cpp
  library/utf8_library.cpp
  library/value_text.cpp
  library/wrapping.cpp
  runtime/allocator.cpp
  runtime/compiling.cpp
  runtime/error_messages.cpp
  runtime/meter.cpp
  runtime/raising.cpp
  sealing/seal_reachable.cpp
  sealing/upvalue_watch.cpp
  tables/host_tables.cpp
  tables/key_order.cpp
  tables/sealed_tables.cpp
  tables/traversal.cpp
  tables/weak_tables.cpp)

elsewhen_optimise_fully(elsewhen_sandbox)
target_link_libraries(elsewhen_sandbox PUBLIC elsewhen::engine PkgConfig::lua PRIVATE elsewhen::platform)
