elsewhen_ide_library(library library_page.cpp profile_view.cpp)

target_link_libraries(elsewhen_ide_library PUBLIC elsewhen::ide_style)
