# Every build compiles all of this, but only that of `./dev fuzz` has libFuzzer to link.
add_library(elsewhen_promises STATIC promises.cpp entry.cpp)
target_link_libraries(elsewhen_promises PRIVATE
  elsewhen::formats elsewhen::storage elsewhen_test_support fmt::fmt)
elsewhen_strict(elsewhen_promises)
elsewhen_optimise_lightly(elsewhen_promises)

if(ELSEWHEN_FUZZ)
  # Moments are all that is needed of the match, which would bring the rules and Lua with it.
  add_executable(elsewhen_fuzz ${PROJECT_SOURCE_DIR}/play/match/branch_names.cpp)
  foreach(target elsewhen_fuzz elsewhen_promises)
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/play/match/include)
  endforeach()
  target_link_libraries(elsewhen_fuzz PRIVATE elsewhen_promises elsewhen::engine fmt::fmt)
  target_link_options(elsewhen_fuzz PRIVATE -fsanitize=fuzzer)
  elsewhen_strict(elsewhen_fuzz)
else()
  target_link_libraries(elsewhen_promises PRIVATE elsewhen::match)
  elsewhen_tests(fuzz SOURCES seeds_test.cpp USES elsewhen_promises)
endif()
