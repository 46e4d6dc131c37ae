# The rules are a library of their own, so that the tests and the benchmark can play them too.
add_library(elsewhen_connect_four STATIC embedding/connect_four.cpp)
target_include_directories(elsewhen_connect_four PUBLIC embedding)
target_link_libraries(elsewhen_connect_four PUBLIC elsewhen::rules)
target_compile_definitions(elsewhen_connect_four INTERFACE
  ELSEWHEN_CONNECT_FOUR_IN_LUA="${CMAKE_CURRENT_SOURCE_DIR}/embedding/connect_four.lua")
elsewhen_strict(elsewhen_connect_four)

add_executable(elsewhen_embedding embedding/main.cpp)
target_link_libraries(elsewhen_embedding PRIVATE elsewhen_connect_four elsewhen::bots)
elsewhen_strict(elsewhen_embedding)
