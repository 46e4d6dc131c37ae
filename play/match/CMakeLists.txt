elsewhen_library(match
  board.cpp
  branch_names.cpp
  draft.cpp
  explain.cpp
  extract.cpp
  match.cpp
  match_play.cpp
  match_run.cpp
  reenactment.cpp
  replay.cpp
  rule_shelf.cpp
  verify.cpp)

target_link_libraries(elsewhen_match PUBLIC elsewhen::rules elsewhen::storage elsewhen::formats)
