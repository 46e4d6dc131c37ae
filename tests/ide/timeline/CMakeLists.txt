elsewhen_tests(ide_timeline
  SOURCES calendar_test.cpp chart_test.cpp timeline_test.cpp
  USES elsewhen::ide_timeline elsewhen_ide_test_support)
