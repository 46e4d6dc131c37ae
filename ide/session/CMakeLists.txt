elsewhen_ide_library(session
  admission.cpp
  cursor.cpp
  debugging.cpp
  document.cpp
  frame.cpp
  hosting.cpp
  lane.cpp
  navigation.cpp
  offer.cpp
  problems.cpp
  review_run.cpp
  reviews.cpp
  reviews_commands.cpp
  scorekeeper.cpp
  seats.cpp
  viewer.cpp
  viewing.cpp
  visit.cpp)

target_link_libraries(elsewhen_ide_session PUBLIC elsewhen::lab elsewhen::net Qt6::Core)
