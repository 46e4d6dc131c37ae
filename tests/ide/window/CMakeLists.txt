elsewhen_tests(ide_window
  SOURCES
    art_test.cpp
    bots_test.cpp
    debugging_test.cpp
    exchange_test.cpp
    hosting_test.cpp
    journeys_test.cpp
    library_test.cpp
    living_world_test.cpp
    reviews_test.cpp
    start_page_test.cpp
    views_test.cpp
    window_test.cpp
  USES elsewhen::ide_window elsewhen_ide_test_support elsewhen_test_process SQLiteCpp)

# No suite, but the program that the tests of faults kill.
elsewhen_test_program(busy_user
  SOURCES busy_user.cpp
  USES elsewhen::ide_window elsewhen_ide_test_support)
add_dependencies(faults_tests busy_user)
target_compile_definitions(faults_tests PRIVATE BUSY_USER="$<TARGET_FILE:busy_user>")
