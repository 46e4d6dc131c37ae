elsewhen_tests(examples
  SOURCES
    academy_bots_test.cpp
    chess_notation_test.cpp
    chess_rules_test.cpp
    definitions_test.cpp
    embedding_test.cpp
    go_test.cpp
    known_answers_test.cpp
    own_tests_test.cpp
    powerlines_bots_test.cpp
    random_play_test.cpp
  USES elsewhen::bots elsewhen::lab elsewhen_connect_four elsewhen_test_process)
