add_library(elsewhen_test_support STATIC files.cpp)
target_include_directories(elsewhen_test_support PUBLIC include)
target_link_libraries(elsewhen_test_support PUBLIC elsewhen::engine PRIVATE GTest::gmock)
set_source_files_properties(files.cpp PROPERTIES
  COMPILE_DEFINITIONS ELSEWHEN_CHECKOUT="${PROJECT_SOURCE_DIR}")
target_compile_options(elsewhen_test_support PRIVATE -O0)
target_precompile_headers(elsewhen_test_support PRIVATE ${elsewhen_standard_headers} <gmock/gmock.h>)
set_target_properties(elsewhen_test_support PROPERTIES CXX_EXTENSIONS OFF)

add_library(elsewhen_test_process STATIC process.cpp)
target_link_libraries(elsewhen_test_process PUBLIC elsewhen_test_support)
target_compile_definitions(elsewhen_test_process PUBLIC ELSEWHEN_PROGRAM="$<TARGET_FILE:elsewhen>")
target_compile_options(elsewhen_test_process PRIVATE -O0)
add_dependencies(elsewhen_test_process elsewhen)

add_library(elsewhen_test_sockets STATIC sockets.cpp)
target_link_libraries(elsewhen_test_sockets PUBLIC elsewhen_test_support Threads::Threads)
target_compile_options(elsewhen_test_sockets PRIVATE -O0)
