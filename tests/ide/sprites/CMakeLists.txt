elsewhen_tests(ide_sprites
  SOURCES art_test.cpp game_folder_test.cpp sprite_builder_test.cpp
  USES elsewhen::ide_sprites elsewhen_ide_test_support)
