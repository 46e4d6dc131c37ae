elsewhen_ide_library(sprites
  art_names.cpp
  sheet_cutter.cpp
  sheet_grid.cpp
  sheet_view.cpp
  sprite_builder.cpp
  sprite_draft.cpp
  sprite_preview.cpp
  sprite_record.cpp)

target_link_libraries(elsewhen_ide_sprites PUBLIC elsewhen::ide_style)
