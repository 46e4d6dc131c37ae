elsewhen_ide_library(style
  art.cpp controls.cpp game_folder.cpp icons.cpp picture_checks.cpp shape_painter.cpp theme.cpp)

target_link_libraries(elsewhen_ide_style PUBLIC elsewhen::ide_session Qt6::Svg Qt6::Widgets)
