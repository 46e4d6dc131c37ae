elsewhen_tests(ide_board
  SOURCES
    board_desk.cpp
    card_table_test.cpp
    compare_test.cpp
    hot_seat_test.cpp
    journeys_test.cpp
    lined_board_test.cpp
    map_editor_test.cpp
    moves_test.cpp
    sketch_test.cpp
    steps_test.cpp
    table_test.cpp
    tiled_test.cpp
    view_test.cpp
  USES elsewhen::ide_board elsewhen_ide_test_support elsewhen_test_process)
