elsewhen_tests(ide_query
  SOURCES console_panel_test.cpp problems_panel_test.cpp sql_examples_test.cpp sql_panel_test.cpp
  USES elsewhen::ide_query elsewhen_ide_test_support)
