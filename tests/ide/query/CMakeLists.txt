elsewhen_tests(ide_query
  SOURCES console_test.cpp sql_test.cpp
  USES elsewhen::ide_query elsewhen_ide_test_support)
