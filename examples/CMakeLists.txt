add_executable(elsewhen_embedding embedding/main.cpp)
target_link_libraries(elsewhen_embedding PRIVATE elsewhen::bots)
elsewhen_strict(elsewhen_embedding)
