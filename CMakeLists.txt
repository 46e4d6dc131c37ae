cmake_minimum_required(VERSION 3.25)

# SQLiteCpp's package configuration needs the C language.
project(Elsewhen
  VERSION 0.1.0
  DESCRIPTION "engine for turn-based games that keeps their whole history in SQLite"
  LANGUAGES C CXX)

option(ELSEWHEN_PROGRAMS "Build the command, and install it all" ${PROJECT_IS_TOP_LEVEL})
include(CMakeDependentOption)
cmake_dependent_option(ELSEWHEN_IDE "Build the IDE, which needs Qt 6" ON ELSEWHEN_PROGRAMS OFF)
cmake_dependent_option(ELSEWHEN_TESTS "Build the tests and the benchmark" ON ELSEWHEN_PROGRAMS OFF)
option(ELSEWHEN_WERROR "Treat compiler warnings in the source as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

include(GNUInstallDirs)
include(cmake/Compilers.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)

add_subdirectory(engine)
add_subdirectory(platform)
add_subdirectory(storage)
add_subdirectory(storage/formats)
add_subdirectory(rules)
add_subdirectory(play/match)
add_subdirectory(play/bots)
add_subdirectory(play/lab)
add_subdirectory(play/net)

if(ELSEWHEN_IDE)
  find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Svg)
  add_subdirectory(ide)
endif()

if(ELSEWHEN_PROGRAMS)
  add_subdirectory(cli)
  add_subdirectory(packaging)
endif()

if(ELSEWHEN_TESTS)
  enable_testing()
  add_subdirectory(examples)
  add_subdirectory(tests)
endif()

# Only `./dev lint` sets this.
if(ELSEWHEN_LINT)
  add_library(elsewhen_tidy_scope MODULE scripts/tidy_scope.cpp)
  target_include_directories(elsewhen_tidy_scope SYSTEM PRIVATE /usr/lib/llvm-22/include)
  target_compile_options(elsewhen_tidy_scope PRIVATE -O0)
  elsewhen_strict(elsewhen_tidy_scope)
endif()
