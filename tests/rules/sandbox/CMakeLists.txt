elsewhen_tests(sandbox
  SOURCES confinement_test.cpp game.cpp hidden_state_test.cpp library_test.cpp
  USES elsewhen::sandbox)
