elsewhen_ide_library(session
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
  seats.cpp
  viewer.cpp
  viewing.cpp)

target_link_libraries(elsewhen_ide_session PUBLIC elsewhen::bots elsewhen::lab Qt6::Core)
