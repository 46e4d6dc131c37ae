elsewhen_library(match
  appearance.cpp
  board.cpp
  branch_check.cpp
  branch_names.cpp
  branch_summary.cpp
  changes_in_words.cpp
  continuation.cpp
  debug_move.cpp
  draft.cpp
  effect_blanks.cpp
  effect_view.cpp
  engine_sentence.cpp
  envelopes.cpp
  explain.cpp
  explain_facade.cpp
  export.cpp
  export_html.cpp
  export_json.cpp
  export_pgn.cpp
  export_sgf.cpp
  extract.cpp
  format_hooks.cpp
  game_on_map.cpp
  gestures.cpp
  import.cpp
  import_pgn.cpp
  import_sgf.cpp
  judge_gesture.cpp
  lineup.cpp
  look.cpp
  match.cpp
  match_archive.cpp
  match_moves.cpp
  match_play.cpp
  match_run.cpp
  modified.cpp
  onlooker.cpp
  outlook.cpp
  page_scenery.cpp
  pgn_hooks.cpp
  pile_clauses.cpp
  plain_sentence.cpp
  plan_sentence.cpp
  playthrough_replay.cpp
  playthrough_writer.cpp
  price.cpp
  public_view.cpp
  recover.cpp
  reenactment.cpp
  replay.cpp
  review_copies.cpp
  rule_shelf.cpp
  seen_step.cpp
  sgf_notes.cpp
  shared_check.cpp
  sight.cpp
  stand_ins.cpp
  stat_text.cpp
  stretches.cpp
  turn_check.cpp
  turn_watcher.cpp
  unpack.cpp
  verify.cpp
  viewpoint.cpp
  workbench.cpp)

target_link_libraries(elsewhen_match PUBLIC elsewhen::rules elsewhen::storage elsewhen::formats)

# The page of an exported replay is put together from its parts, and compiled in.
set(page_parts page/page.html page/page.css page/board.js page/replay.js)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page_parts})
file(READ page/page.html page)
file(READ page/page.css style)
file(READ page/board.js board)
file(READ page/replay.js replay)
set(script "${board}\n${replay}")
string(CONFIGURE "${page}" page @ONLY)
file(CONFIGURE OUTPUT generated/replay_page.h @ONLY CONTENT [[
#include <string_view>
inline constexpr std::string_view replay_page = R"page(@page@)page";
]])
set_source_files_properties(export_html.cpp PROPERTIES
  COMPILE_OPTIONS "-isystem;${CMAKE_CURRENT_BINARY_DIR}/generated")
