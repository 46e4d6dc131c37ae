elsewhen_library(match
  board.cpp
  branch_names.cpp
  draft.cpp
  explain.cpp
  export.cpp
  export_json.cpp
  export_pgn.cpp
  extract.cpp
  import.cpp
  match.cpp
  match_play.cpp
  match_run.cpp
  pgn_hooks.cpp
  reenactment.cpp
  replay.cpp
  rule_shelf.cpp
  stretches.cpp
  verify.cpp)

target_link_libraries(elsewhen_match PUBLIC elsewhen::rules elsewhen::storage elsewhen::formats)
