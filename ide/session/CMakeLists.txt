elsewhen_ide_library(session
  game_host.cpp
  lane.cpp
  problems.cpp
  save_export.cpp
  text.cpp
  cursor/cursor.cpp
  cursor/navigation.cpp
  cursor/offer.cpp
  cursor/review_run.cpp
  cursor/reviews.cpp
  cursor/reviews_commands.cpp
  cursor/seats.cpp
  cursor/viewing.cpp
  document/debugging.cpp
  document/document.cpp
  document/scorekeeper.cpp
  frames/frame.cpp
  frames/frame_source.cpp
  frames/read_game.cpp
  visit/admission.cpp
  visit/visit.cpp)

target_link_libraries(elsewhen_ide_session PUBLIC elsewhen::lab elsewhen::net Qt6::Core)
