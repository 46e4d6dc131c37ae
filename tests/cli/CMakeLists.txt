elsewhen_tests(cli
  SOURCES
    acting_test.cpp
    bad_input_test.cpp
    balance_test.cpp
    boards_test.cpp
    command_fixture.cpp
    looking_test.cpp
    pricing_test.cpp
    process.cpp
    review_test.cpp
    saved_input_test.cpp
    strangers_test.cpp
    streams_test.cpp
    viewer_test.cpp
  USES SQLite::SQLite3)

add_dependencies(cli_tests elsewhen)
target_compile_definitions(cli_tests PRIVATE ELSEWHEN_PROGRAM="$<TARGET_FILE:elsewhen>")
