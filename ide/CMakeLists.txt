# elsewhen_ide_library(NAME SOURCES…) makes elsewhen::ide_NAME, and runs moc on the folder's headers.
function(elsewhen_ide_library name)
  file(GLOB_RECURSE headers CONFIGURE_DEPENDS *.h)
  elsewhen_library(ide_${name} ${ARGN} ${headers})
  set_target_properties(elsewhen_ide_${name} PROPERTIES AUTOMOC ON)
  # The engine has a method called emit.
  target_compile_definitions(elsewhen_ide_${name} PUBLIC QT_NO_KEYWORDS)
  # The sanitizers' builds optimise the engine, whose tests are long. Here that only costs time.
  target_compile_options(elsewhen_ide_${name} PRIVATE $<$<CONFIG:Debug>:-O0>)
  if(name STREQUAL style)
    target_precompile_headers(elsewhen_ide_style PRIVATE
      ${elsewhen_standard_headers} ${elsewhen_qt_headers} <ide/cursor.h>)
  elseif(NOT name STREQUAL session)
    target_precompile_headers(elsewhen_ide_${name} REUSE_FROM elsewhen_ide_style)
  endif()
endfunction()

add_subdirectory(session)
add_subdirectory(style)
add_subdirectory(sprites)
add_subdirectory(board)
add_subdirectory(timeline)
add_subdirectory(review)
add_subdirectory(query)
add_subdirectory(rules)
add_subdirectory(balance)
add_subdirectory(library)
add_subdirectory(window)

foreach(name balance library query review rules sprites window)
  elsewhen_optimise_lightly(elsewhen_ide_${name})
endforeach()

add_executable(elsewhen-ide main.cpp)
target_link_libraries(elsewhen-ide PRIVATE elsewhen::ide_window)
target_compile_definitions(elsewhen-ide PRIVATE ELSEWHEN_VERSION="${PROJECT_VERSION}")
elsewhen_strict(elsewhen-ide)
