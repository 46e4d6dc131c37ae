elsewhen_tests(play
  SOURCES
    data_test.cpp
    export_test.cpp
    game_folder_test.cpp
    game_tests_test.cpp
    import_test.cpp
    living_model_test.cpp
    living_test.cpp
    look_test.cpp
    model_test.cpp
    naive_match.cpp
    replay_test.cpp
    secrets_test.cpp
    seek_cost_test.cpp
    timeline_test.cpp
    workbench_test.cpp
  USES elsewhen::bots elsewhen::lab SQLiteCpp)
