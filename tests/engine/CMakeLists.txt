elsewhen_tests(engine
  SOURCES
    error_test.cpp
    indexes_test.cpp
    networks_test.cpp
    paths_test.cpp
    text_file_test.cpp
    utf8_test.cpp
    value_test.cpp
    world_test.cpp
  USES elsewhen::engine)
