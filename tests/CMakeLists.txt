find_package(GTest REQUIRED)
include(GoogleTest)

set(ELSEWHEN_TEST_SECONDS 300 CACHE STRING "After how long a test counts as hung")

add_subdirectory(support)

# elsewhen_test_program(NAME SOURCES … USES …) makes a program of GoogleTest's.
function(elsewhen_test_program name)
  cmake_parse_arguments(PARSE_ARGV 1 suite "" "" "SOURCES;USES")
  add_executable(${name} ${suite_SOURCES})
  target_link_libraries(${name} PRIVATE elsewhen_test_support GTest::gmock_main ${suite_USES})
  elsewhen_unite_by_folder(${name})
  # Optimising GoogleTest's macros takes far longer than running them.
  target_compile_options(${name} PRIVATE -O0)
  if(elsewhen_ide_test_support IN_LIST suite_USES)
    target_precompile_headers(${name} REUSE_FROM elsewhen_ide_test_support)
  else()
    target_precompile_headers(${name} REUSE_FROM elsewhen_test_support)
  endif()
  set_target_properties(${name} PROPERTIES
    CXX_EXTENSIONS OFF
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
endfunction()

# elsewhen_tests(NAME SOURCES … USES …) makes the suite NAME_tests.
function(elsewhen_tests name)
  elsewhen_test_program(${name}_tests ${ARGN})
  gtest_discover_tests(${name}_tests
    TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES PROPERTIES TIMEOUT ${ELSEWHEN_TEST_SECONDS})
endfunction()

add_subdirectory(engine)
add_subdirectory(storage)
add_subdirectory(storage/formats)
add_subdirectory(rules/sandbox)
add_subdirectory(rules)
add_subdirectory(play)
add_subdirectory(play/net)
add_subdirectory(cli)
add_subdirectory(examples)
add_subdirectory(faults)
add_subdirectory(fuzz)
add_subdirectory(packaging)
add_subdirectory(manual)
add_subdirectory(bench)

if(ELSEWHEN_IDE)
  add_subdirectory(ide)
endif()
