elsewhen_library(formats
  move_tree.cpp
  text_file.cpp)

target_link_libraries(elsewhen_formats PUBLIC elsewhen::engine)
