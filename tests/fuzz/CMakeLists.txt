add_library(elsewhen_promises STATIC promises.cpp)
target_link_libraries(elsewhen_promises PUBLIC elsewhen::net PRIVATE elsewhen_test_support fmt::fmt)
elsewhen_strict(elsewhen_promises)
elsewhen_optimise_lightly(elsewhen_promises)

# Every build compiles this, but only that of `./dev fuzz` has libFuzzer to link.
add_library(elsewhen_fuzz_entry OBJECT entry.cpp)
target_link_libraries(elsewhen_fuzz_entry PUBLIC elsewhen_promises fmt::fmt)
elsewhen_strict(elsewhen_fuzz_entry)

if(ELSEWHEN_FUZZ)
  add_executable(elsewhen_fuzz)
  target_link_libraries(elsewhen_fuzz PRIVATE elsewhen_fuzz_entry)
  target_link_options(elsewhen_fuzz PRIVATE -fsanitize=fuzzer)
  elsewhen_strict(elsewhen_fuzz)
else()
  elsewhen_tests(fuzz SOURCES seeds_test.cpp USES elsewhen_promises)
endif()
