add_executable(elsewhen_bench
  balance.cpp
  bare_connect_four.cpp
  bare_loop.cpp
  big_worlds.cpp
  bots.cpp
  branches.cpp
  child.cpp
  import.cpp
  long_match.cpp
  main.cpp
  matches.cpp
  moves.cpp
  perft.cpp
  playouts.cpp
  readers.cpp
  report.cpp
  script_bots.cpp
  sleep.cpp
  spectators.cpp
  walkers.cpp)
target_link_libraries(elsewhen_bench PRIVATE
  elsewhen::lab elsewhen::net elsewhen_connect_four elsewhen_test_process elsewhen_test_sockets
  PkgConfig::lua SQLite::SQLite3 fmt::fmt)
target_compile_definitions(elsewhen_bench PRIVATE ELSEWHEN_COMMAND="$<TARGET_FILE:elsewhen>")
add_dependencies(elsewhen_bench elsewhen)
elsewhen_strict(elsewhen_bench)
# The baselines must not be optimised together with what times them.
set_target_properties(elsewhen_bench PROPERTIES UNITY_BUILD OFF)

if(ELSEWHEN_IDE)
  target_sources(elsewhen_bench PRIVATE ide.cpp)
  target_link_libraries(elsewhen_bench PRIVATE elsewhen::ide_window)
  target_compile_definitions(elsewhen_bench PRIVATE ELSEWHEN_IDE)
endif()
