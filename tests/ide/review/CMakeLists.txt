elsewhen_tests(ide_review
  SOURCES inspector_panel_test.cpp notes_test.cpp review_panel_test.cpp why_test.cpp
  USES elsewhen::ide_review elsewhen_ide_test_support)
