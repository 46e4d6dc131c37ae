elsewhen_tests(ide_sprites
  SOURCES sprite_test.cpp
  USES elsewhen::ide_sprites elsewhen_ide_test_support)
