elsewhen_tests(cli
  SOURCES
    acting_test.cpp
    bad_input_test.cpp
    balance_test.cpp
    boards_test.cpp
    command_fixture.cpp
    hosting_test.cpp
    library_test.cpp
    looking_test.cpp
    pricing_test.cpp
    review_test.cpp
    saved_input_test.cpp
    strangers_test.cpp
    streams_test.cpp
    viewer_test.cpp
  USES elsewhen_test_process elsewhen_test_sockets fmt::fmt SQLite::SQLite3)
