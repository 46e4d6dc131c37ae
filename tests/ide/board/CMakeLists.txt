elsewhen_tests(ide_board
  SOURCES
    board_test.cpp
    compare_test.cpp
    maps_test.cpp
    secrets_test.cpp
    table_test.cpp
  USES elsewhen::ide_board elsewhen_ide_test_support elsewhen_test_process)
