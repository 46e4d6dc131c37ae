find_package(GTest REQUIRED)
include(GoogleTest)

add_subdirectory(support)

# elsewhen_tests(NAME SOURCES … USES …) makes the suite NAME_tests.
function(elsewhen_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 suite "" "" "SOURCES;USES")
  add_executable(${name}_tests ${suite_SOURCES})
  target_link_libraries(${name}_tests PRIVATE elsewhen_test_support GTest::gmock_main ${suite_USES})
  # Optimising GoogleTest's macros takes far longer than running them.
  target_compile_options(${name}_tests PRIVATE -O0)
  set_target_properties(${name}_tests PROPERTIES
    CXX_EXTENSIONS OFF
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  gtest_discover_tests(${name}_tests
    TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES PROPERTIES TIMEOUT 300)
endfunction()

foreach(folder engine storage storage/formats rules/sandbox rules play cli examples bench)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt)
    add_subdirectory(${folder})
  endif()
endforeach()

if(ELSEWHEN_IDE)
  add_subdirectory(ide)
endif()
