# Refuses, in plain words, the compilers that would fail with pages about templates.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 12)
  message(FATAL_ERROR "Elsewhen needs g++ 12 or later, and this is ${CMAKE_CXX_COMPILER_VERSION}.")
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL Clang AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR
    "Elsewhen needs clang 16 or later, as ${CMAKE_CXX_COMPILER_VERSION} cannot compile the standard "
    "library's ranges. On Debian 12, install clang-16 and configure a new folder with CXX=clang++-16.")
endif()
