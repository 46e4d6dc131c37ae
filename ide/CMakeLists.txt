# elsewhen_ide_library(NAME SOURCES…) makes elsewhen::ide_NAME, and runs moc on the folder's headers.
function(elsewhen_ide_library name)
  file(GLOB headers CONFIGURE_DEPENDS *.h include/ide/*.h)
  elsewhen_library(ide_${name} ${ARGN} ${headers})
  set_target_properties(elsewhen_ide_${name} PROPERTIES AUTOMOC ON)
  # The engine has a method called emit.
  target_compile_definitions(elsewhen_ide_${name} PUBLIC QT_NO_KEYWORDS)
endfunction()

foreach(folder session style sprites board timeline review query rules window)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt)
    add_subdirectory(${folder})
  endif()
endforeach()

add_executable(elsewhen-ide main.cpp)
target_link_libraries(elsewhen-ide PRIVATE elsewhen::ide_window)
target_compile_definitions(elsewhen-ide PRIVATE ELSEWHEN_VERSION="${PROJECT_VERSION}")
elsewhen_strict(elsewhen-ide)
