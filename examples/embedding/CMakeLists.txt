# A project of its own. It uses an installed Elsewhen, or else builds the one in a git repository:
#
#   cmake -S . -B build [-DELSEWHEN_REPOSITORY=URL]
#   cmake --build build && build/embedding four.db
cmake_minimum_required(VERSION 3.25)
project(Embedding LANGUAGES CXX)

if(ELSEWHEN_REPOSITORY)
  set(ELSEWHEN_COMMIT main CACHE STRING "The branch, tag or commit to build")
  include(FetchContent)
  FetchContent_Declare(Elsewhen GIT_REPOSITORY ${ELSEWHEN_REPOSITORY} GIT_TAG ${ELSEWHEN_COMMIT})
  FetchContent_MakeAvailable(Elsewhen)
else()
  find_package(Elsewhen 0.1 REQUIRED)
endif()

add_executable(embedding main.cpp connect_four.cpp)
target_link_libraries(embedding PRIVATE elsewhen::bots)
