elsewhen_tests(ide_rules
  SOURCES code_debugging_test.cpp code_panel_test.cpp code_versions_test.cpp rules_panel_test.cpp
  USES elsewhen::ide_rules elsewhen_ide_test_support)
