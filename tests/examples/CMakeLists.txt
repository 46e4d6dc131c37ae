elsewhen_tests(examples
  SOURCES
    known_answers_test.cpp
    random_play_test.cpp
  USES elsewhen::bots elsewhen::lab)
