find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Test)

add_subdirectory(support)

foreach(folder sprites board timeline review query rules window)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt)
    add_subdirectory(${folder})
  endif()
endforeach()
