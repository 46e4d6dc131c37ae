find_path(QSCINTILLA_INCLUDE_DIR Qsci/qsciscintilla.h PATH_SUFFIXES qt6 REQUIRED)
find_library(QSCINTILLA_LIBRARY qscintilla2_qt6 REQUIRED)

elsewhen_ide_library(rules
  cards/card_art.cpp
  cards/card_back.cpp
  cards/card_faces.cpp
  code/card_template.cpp
  code/code_debugging.cpp
  code/code_panel.cpp
  code/code_versions.cpp
  code/conflict_notice.cpp
  code/file_pane.cpp
  code/notice.cpp
  code/replay_strip.cpp
  debugger/debug_pane.cpp
  debugger/debug_tree.cpp
  debugger/variable_tree.cpp
  decks/card_uses.cpp
  decks/rule_edits.cpp
  decks/rule_fields.cpp
  decks/rule_list.cpp
  decks/rule_words.cpp
  editor/code_editor.cpp
  editor/find_bar.cpp
  editor/line_marks.cpp
  editor/vocabulary.cpp
  files/card_code.cpp
  files/code_folder.cpp
  files/file_buffers.cpp
  files/game_files.cpp
  table/argument_form.cpp
  table/rule_commands.cpp
  table/rule_dialog.cpp
  table/rule_menus.cpp
  table/rules_panel.cpp
  table/rules_table.cpp
  table/rules_table_input.cpp
  table/table_layout.cpp
  table/table_painter.cpp
  table/table_scene.cpp)

target_include_directories(elsewhen_ide_rules SYSTEM PRIVATE ${QSCINTILLA_INCLUDE_DIR})
target_link_libraries(elsewhen_ide_rules PUBLIC elsewhen::ide_style PRIVATE ${QSCINTILLA_LIBRARY})
# QScintilla's headers say `signals` and `slots`.
set_source_files_properties(editor/code_editor.cpp editor/line_marks.cpp PROPERTIES
  SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS -UQT_NO_KEYWORDS)
