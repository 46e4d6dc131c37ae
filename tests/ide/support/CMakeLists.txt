# Object files, so that its main() is linked ahead of GoogleTest's own.
add_library(elsewhen_ide_test_support OBJECT desk.cpp main.cpp)
target_include_directories(elsewhen_ide_test_support PUBLIC include)
target_link_libraries(elsewhen_ide_test_support
  PUBLIC elsewhen_test_support elsewhen::ide_style Qt6::Test GTest::gmock)
target_compile_options(elsewhen_ide_test_support PRIVATE -O0)
set_target_properties(elsewhen_ide_test_support PROPERTIES CXX_EXTENSIONS OFF)
target_precompile_headers(elsewhen_ide_test_support PRIVATE
  ${elsewhen_standard_headers} ${elsewhen_qt_headers} <QTest> <gmock/gmock.h>)
