elsewhen_ide_library(library flat_list.cpp library_page.cpp library_text.cpp profile_view.cpp)

target_link_libraries(elsewhen_ide_library PUBLIC elsewhen::ide_style)
