add_executable(elsewhen_bench
  balance.cpp
  big_worlds.cpp branches.cpp long_match.cpp
  bare_loop.cpp bots.cpp child.cpp main.cpp matches.cpp moves.cpp perft.cpp report.cpp script_bots.cpp
  sleep.cpp walkers.cpp)
target_link_libraries(elsewhen_bench PRIVATE
  elsewhen::bots elsewhen::lab elsewhen_test_support SQLite::SQLite3 fmt::fmt)
target_compile_definitions(elsewhen_bench PRIVATE ELSEWHEN_COMMAND="$<TARGET_FILE:elsewhen>")
add_dependencies(elsewhen_bench elsewhen)
elsewhen_strict(elsewhen_bench)

if(ELSEWHEN_IDE)
  target_sources(elsewhen_bench PRIVATE ide.cpp)
  target_link_libraries(elsewhen_bench PRIVATE elsewhen::ide_window)
  target_compile_definitions(elsewhen_bench PRIVATE ELSEWHEN_IDE)
endif()
