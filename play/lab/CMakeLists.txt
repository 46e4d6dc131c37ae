elsewhen_library(lab check.cpp perft.cpp)

target_link_libraries(elsewhen_lab PUBLIC elsewhen::match PRIVATE elsewhen::bots)
