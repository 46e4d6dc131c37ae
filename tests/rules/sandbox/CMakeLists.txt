elsewhen_tests(sandbox
  SOURCES
    budgets_test.cpp
    calls_test.cpp
    confinement_test.cpp
    game.cpp
    hidden_state_test.cpp
    library_test.cpp
    lua_faults_test.cpp
    tables_test.cpp
  USES elsewhen::sandbox)
