elsewhen_library(match
  board.cpp
  branch_names.cpp
  branch_summary.cpp
  draft.cpp
  effect_view.cpp
  explain.cpp
  export.cpp
  export_json.cpp
  export_pgn.cpp
  extract.cpp
  gestures.cpp
  import.cpp
  look.cpp
  match.cpp
  match_play.cpp
  match_run.cpp
  pgn_hooks.cpp
  plain_sentence.cpp
  reenactment.cpp
  replay.cpp
  rule_shelf.cpp
  stat_text.cpp
  stretches.cpp
  unpack.cpp
  verify.cpp)

target_link_libraries(elsewhen_match PUBLIC elsewhen::rules elsewhen::storage elsewhen::formats)
