# Language level and warnings for one of our own targets.
function(elsewhen_strict target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES
    CXX_EXTENSIONS OFF
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wsign-conversion -Wold-style-cast
    -Wnon-virtual-dtor -Woverloaded-virtual -Wimplicit-fallthrough
    # Designated initialisers leave fields to their defaults on purpose.
    -Wno-missing-field-initializers
    # A fused multiply-add rounds differently, and records must not depend on the processor.
    -ffp-contract=off
    # Calls into Lua's library are short and many, so the jump through a stub shows.
    -fno-plt
    # A name is written as two words. Reading it back as one vector stalls the processor.
    -fno-tree-slp-vectorize
    # clang finds fault with g++'s own std::stable_sort.
    $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>
    $<$<BOOL:${ELSEWHEN_WERROR}>:-Werror>)
endfunction()

# For code that only waits for people: it compiles a quarter faster.
function(elsewhen_optimise_lightly target)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
endfunction()

# With CMAKE_UNITY_BUILD, the sources of each folder are compiled as one, which halves a build. So
# names that are private to a file must differ within its folder.
function(elsewhen_unite_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  # g++ takes a source that is included for a header, in which private types would be a fault.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    string(MAKE_C_IDENTIFIER "folder_${folder}" group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# For code that runs at every move. g++ inlines less in a large file, which costs a playout a tenth
# of its speed, so a release compiles these sources one by one.
function(elsewhen_optimise_fully target)
  if(CMAKE_BUILD_TYPE STREQUAL Release)
    set_target_properties(${target} PROPERTIES UNITY_BUILD OFF)
  endif()
endfunction()

# Parsing these is over half the time of a build, so they are precompiled: once for the libraries,
# once for the IDE and once for the tests of each. The linter precompiles them for itself, from the
# lists in common_headers/.
set(elsewhen_standard_headers
  <algorithm> <array> <atomic> <chrono> <filesystem> <functional> <map> <memory> <optional> <set>
  <span> <stdexcept> <string> <unordered_map> <vector>)
set(elsewhen_qt_headers
  <QAbstractItemView> <QApplication> <QBoxLayout> <QKeyEvent> <QLabel> <QMenu> <QPainter>
  <QPainterPath> <QTimer>)
foreach(group standard qt)
  list(TRANSFORM elsewhen_${group}_headers PREPEND "#include " OUTPUT_VARIABLE lines)
  list(JOIN lines "\n" lines)
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/common_headers/${group}.h CONTENT "${lines}\n")
endforeach()

# elsewhen_library(NAME SOURCES…) makes elsewhen::NAME from the current folder. Only the folder's
# include/ is visible to others, so an include against the direction of dependency does not compile.
function(elsewhen_library name)
  add_library(elsewhen_${name} STATIC ${ARGN})
  add_library(elsewhen::${name} ALIAS elsewhen_${name})
  # A project that embeds the engine builds only the libraries that it links.
  set_target_properties(elsewhen_${name} PROPERTIES
    EXPORT_NAME ${name} EXCLUDE_FROM_ALL $<NOT:$<BOOL:${ELSEWHEN_PROGRAMS}>>)
  target_include_directories(elsewhen_${name} PUBLIC
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_include_directories(elsewhen_${name} PRIVATE .)
  target_link_libraries(elsewhen_${name} PRIVATE fmt::fmt)
  elsewhen_strict(elsewhen_${name})
  elsewhen_unite_by_folder(elsewhen_${name})
  if(name STREQUAL engine)
    target_precompile_headers(elsewhen_engine PRIVATE
      ${elsewhen_standard_headers} <fmt/core.h> <elsewhen/error.h> <elsewhen/journal.h>)
  elseif(NOT name MATCHES "^ide_")
    target_precompile_headers(elsewhen_${name} REUSE_FROM elsewhen_engine)
  endif()
endfunction()
