elsewhen_library(match
  branch_names.cpp
  continuation.cpp
  draft.cpp
  held_moves.cpp
  lineup.cpp
  match.cpp
  match_archive.cpp
  match_moves.cpp
  match_play.cpp
  match_run.cpp
  rule_shelf.cpp
  sitting.cpp
  explain/explain_facade.cpp
  explain/explain_modifier.cpp
  explain/explain_rule.cpp
  explain/explain_stat.cpp
  explain/modified.cpp
  explain/modifier_probe.cpp
  export/export.cpp
  export/export_html.cpp
  export/export_json.cpp
  export/export_pgn.cpp
  export/export_sgf.cpp
  export/page_scenery.cpp
  export/page_text.cpp
  export/transcriber.cpp
  formats/format_hooks.cpp
  formats/pgn_hooks.cpp
  formats/sgf_hooks.cpp
  formats/sgf_notes.cpp
  import/import.cpp
  import/import_pgn.cpp
  import/import_sgf.cpp
  import/importing.cpp
  lines/branch_summary.cpp
  lines/extract.cpp
  lines/review_copies.cpp
  lines/stretches.cpp
  look/appearance.cpp
  look/board.cpp
  look/gestures.cpp
  look/judge_gesture.cpp
  look/look.cpp
  look/price.cpp
  look/sprites.cpp
  look/words.cpp
  playthrough/playthrough_reader.cpp
  playthrough/playthrough_replay.cpp
  playthrough/playthrough_writer.cpp
  replay/debug_move.cpp
  replay/reenactment.cpp
  replay/replay.cpp
  sentences/changes_in_words.cpp
  sentences/effect_blanks.cpp
  sentences/effect_view.cpp
  sentences/engine_sentence.cpp
  sentences/narration.cpp
  sentences/pile_clauses.cpp
  sentences/plain_sentence.cpp
  sentences/plan_sentence.cpp
  sentences/stand_ins.cpp
  verify/branch_check.cpp
  verify/recover.cpp
  verify/shared_check.cpp
  verify/turn_check.cpp
  verify/verify.cpp
  views/onlooker.cpp
  views/outlook.cpp
  views/public_view.cpp
  views/seen_step.cpp
  views/sight.cpp
  views/turn_watcher.cpp
  views/viewpoint.cpp
  workbench/console.cpp
  workbench/game_on_map.cpp
  workbench/rule_versions.cpp
  workbench/saving.cpp
  workbench/schedule_journey.cpp
  workbench/stat_series.cpp
  workbench/stat_text.cpp
  workbench/unpack.cpp)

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
set_source_files_properties(export/export_html.cpp PROPERTIES
  COMPILE_OPTIONS "-isystem;${CMAKE_CURRENT_BINARY_DIR}/generated")
