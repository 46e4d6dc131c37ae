elsewhen_tests(rules
  SOURCES
    dice_test.cpp
    events_test.cpp
    facades_test.cpp
    hypotheticals_test.cpp
    limits_test.cpp
    loading_test.cpp
    lua_values_test.cpp
    lua_world_test.cpp
    modifiers_test.cpp
    moves_test.cpp
    parameters_test.cpp
    players_test.cpp
    steps_test.cpp
    turn_test.cpp
  USES elsewhen::rules)
