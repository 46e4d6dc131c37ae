elsewhen_ide_library(review inspector_panel.cpp review_panel.cpp)

target_link_libraries(elsewhen_ide_review PUBLIC elsewhen::ide_style)
