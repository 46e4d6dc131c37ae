elsewhen_ide_library(style
  art.cpp
  colours.cpp
  controls.cpp
  discard.cpp
  elided_label.cpp
  game_folder.cpp
  icons.cpp
  line_wrap.cpp
  path_dialog.cpp
  picture_checks.cpp
  shape_painter.cpp
  theme.cpp)

target_link_libraries(elsewhen_ide_style PUBLIC elsewhen::ide_session Qt6::Svg Qt6::Widgets)

# The program's mark is what lies inside the file that the desktop gets.
file(STRINGS elsewhen.svg shapes REGEX "^  <")
list(JOIN shapes "" shapes)
file(CONFIGURE OUTPUT generated/mark.h CONTENT "#define ELSEWHEN_MARK R\"(@shapes@)\"\n" @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS elsewhen.svg)
set_source_files_properties(icons.cpp PROPERTIES
  COMPILE_OPTIONS "-isystem;${CMAKE_CURRENT_BINARY_DIR}/generated")
